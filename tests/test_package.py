"""The package as a whole: what it exports, imports and documents."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import machikoro as mk
from tests import surface


@pytest.mark.parametrize("part", surface.CORE)
def test_the_public_api_is_as_recorded(part):
    assert surface.describe(part) == surface.recorded(part)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)


def test_importing_loads_no_extra_and_no_optional_part():
    loaded = python("import sys, machikoro; print(*sys.modules)").stdout.split()
    assert "machikoro.engine" in loaded
    assert not {"numpy", "numba", "hypothesis", "machikoro.display", "machikoro.bots"} & set(loaded)


@pytest.mark.parametrize(
    ("use", "extra"),
    [
        ("import machikoro.fast", "fast"),
        ("mk.bots.get('search')", "fast"),
        ("import machikoro.testing", "testing"),
        ("mk.envs.pettingzoo_env()", "rl"),
        ("mk.envs.gymnasium_env()", "rl"),
        ("mk.envs.openspiel_game()", "openspiel"),
    ],
)
def test_a_missing_extra_is_named_in_one_line(use, extra):
    absent = ["numpy", "numba", "hypothesis", "gymnasium", "pettingzoo", "pyspiel"]
    prelude = f"import sys; sys.modules.update(dict.fromkeys({absent})); import machikoro as mk"
    last = python(f"{prelude}; {use}").stderr.splitlines()[-1]
    assert re.fullmatch(rf"machikoro.errors.MissingExtraError: .* machikoro\[{extra}\]", last)


def test_the_engines_and_bots_name_no_card_or_edition():
    rulesets = [mk.load_rules(name) for name in mk.RULESETS]
    ids = {card for rules in rulesets for card in (*rules.establishments, *rules.landmarks)}
    for part in ("engine", "fast", "_arrays", "_players"):
        paths = list(Path(mk.__file__).with_name(part).rglob("*.py"))
        assert paths, f"{part} has moved"
        for path in paths:
            code = re.sub(r'""".*?"""', "", path.read_text("utf-8"), flags=re.DOTALL)
            assert not set(re.findall(r'"(\w+)"', code)) & (ids | set(mk.RULESETS[1:])), path


def test_the_bundled_languages_are_the_language_files():
    files = Path(mk.display.__file__).with_name("languages").glob("*.toml")
    assert sorted(file.stem for file in files) == list(mk.display.LANGUAGES)
