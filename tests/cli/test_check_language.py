from pathlib import Path

import pytest

import machikoro as mk
from tests.examples.loading import EXAMPLES


def listed(output):
    lines = (line[1:].split("] ") for line in output.splitlines()[1:])
    return {section: keys.split(", ") for section, keys in lines}


def test_a_language_file_is_checked_and_its_untranslated_keys_are_listed(run):
    output = run("check", str(EXAMPLES / "reef_de.toml"))
    missing = listed(output)
    assert f"untranslated: {sum(map(len, missing.values()))}." in output
    assert "coins" not in missing
    for section, done, left in [
        ("icon", "wheat", "boat"),
        ("cards", "Bakery", "Mine"),
        ("typed_words", "build", "end"),
    ]:
        assert (done in missing[section], left in missing[section]) == (False, True)


def test_a_phrase_that_is_still_a_copy_of_the_english_is_untranslated(run):
    english = Path(mk.display.__file__).with_name("languages") / "en.toml"
    text = english.read_text("utf-8").replace('code = "en"', 'code = "de"')
    Path("de.toml").write_text(text.replace('"End turn"', '"Zug beenden"'), "utf-8")
    missing = listed(run("check", "de.toml"))
    assert ("end" in missing["action"], "build" in missing["action"]) == (False, True)
    assert "same_name" not in missing["word"], "it has no word to translate"


def test_a_mistake_in_a_language_file_is_named(run):
    Path("de.toml").write_text('code = "de"\naction.ned = "Ende"')
    assert "did you mean 'end'" in run("check", "de.toml", status=2)
    Path("de.toml").write_text('extends = "en"')
    assert 'needs a line such as code = "de"' in run("check", "de.toml", status=2)


@pytest.mark.parametrize(
    "text", ['[coins]\nother = "{n} Münzen"', 'action.end = "Ende"', '[cards]\nMine = "Bergwerk"']
)
def test_a_language_file_without_its_code_is_told_which_line_it_needs(run, text):
    Path("de.toml").write_text(text, "utf-8")
    assert 'needs a line such as code = "de"' in run("check", "de.toml", status=2)


@pytest.mark.parametrize(
    "text", ["coins = 3", "[card.mine]\ncost = 3", 'extends = "base"\n[cards]\nmine = "cheap"']
)
def test_a_mistake_in_a_rules_file_is_not_taken_for_a_language(run, text):
    Path("house.toml").write_text(text)
    assert "code" not in run("check", "house.toml", status=2)
