import ast
import pickle
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import machikoro as mk
from machikoro import display
from machikoro.display.language import WORD_LISTS, as_language
from machikoro.display.sheets import sheets
from tests.examples.loading import EXAMPLES

BUNDLED = Path(display.__file__).with_name("languages")
GERMAN = display.load_language(EXAMPLES / "reef_de.toml")
SAYS = ("say", "self.say")
BUILDING = mk.position([30, 0], [[], []], phase="build")


@pytest.fixture
def load(tmp_path):
    def load(text, code='code = "de"\n', **saving):
        (path := tmp_path / "mine.toml").write_text(code + text, **{"encoding": "utf-8", **saving})
        return display.load_language(path)

    return load


def test_a_file_gives_its_phrases_and_takes_the_rest_from_the_language_that_it_extends(load):
    assert display.label("build cafe", lang=GERMAN) == "Muschelbar bauen"
    assert display.label("offer mine", lang=GERMAN) == "Offer Mine"
    assert display.label("offer mine", lang=load('extends = "ru"')) == "Предложить: Шахта"


def test_a_cards_own_name_in_the_language_comes_first():
    card = mk.load_rules(cards={"cafe": {"name": {"de": "Kneipe"}}}).cards["cafe"]
    assert display.card_name(card, GERMAN) == display.card_name(card, "de") == "Kneipe"


def test_a_theme_in_a_bundled_language_renames_cards_icons_and_colors(load):
    theme = load(
        'cards.Ranch = "Reef"\nicon.animal = "fish"\ncolor_adjective.blue = "teal"', 'code = "en"\n'
    )
    ranch = mk.load_rules().cards["ranch"]
    assert display.describe(ranch, lang=theme).startswith("Reef [2] (teal, fish, costs 1)")
    assert display.parse("buy the reef", BUILDING, theme) == mk.Build("ranch")
    assert display.describe(mk.Color.BLUE, lang=GERMAN) == "Meeresfarmen"


@pytest.mark.parametrize(("n", "form"), [(1, "a"), (21, "c"), (2, "b"), (12, "c"), (102, "b")])
def test_an_exact_number_comes_before_the_longest_ending(load, n, form):
    forms = 'exactly_1 = "a"\nends_in_2 = "b"\nends_in_12 = "c"\nother = "c"'
    polish = load(f'extends = "ru"\n[event]\nto_bank = "{{paid}}"\n[coins]\n{forms}')
    assert display.describe(mk.Payment(0, None, None, n, n), lang=polish) == form


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("Ich kaufe die Muschelbar", "build cafe"),  # In English, "die" fits only a roll.
        ("seetangbackerei bauen", "build bakery"),
        ("Zug beenden", "end"),
        ("buy a Muschelbar", "build cafe"),
        ("купить пекарню", "build bakery"),
    ],
)
def test_typed_moves_are_read_in_the_language_and_in_the_bundled_ones(text, action):
    assert str(display.parse(text, BUILDING, GERMAN)) == action


def test_a_loaded_language_changes_no_other():
    display.parse("kaufe Muschelbar", BUILDING, GERMAN)
    for text, lang in (("kaufe Muschelbar", "en"), ("kaufe keine Muschelbar", GERMAN)):
        with pytest.raises(mk.IllegalActionError):
            display.parse(text, BUILDING, lang)
    assert display.LANGUAGES == ("en", "ru")


@pytest.mark.parametrize("code", display.LANGUAGES)
def test_a_copy_of_a_bundled_file_loads_as_that_language(code):
    assert display.load_language(BUNDLED / f"{code}.toml") == as_language(code)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_a_file_as_windows_saves_it_is_the_same_language(load, encoding):
    text = (EXAMPLES / "reef_de.toml").read_text("utf-8")
    assert load(text, "", encoding=encoding, newline="\r\n") == GERMAN


def test_a_language_can_be_pickled():
    assert {pickle.loads(pickle.dumps(GERMAN))} == {GERMAN}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[icons]\nwheat = "x"', "mine.toml: icons: unknown key; did you mean 'icon'"),
        ('icon.weat = "x"', "icon.weat: unknown key; did you mean 'wheat'"),
        ("icon.wheat = 1", "icon.wheat: expected text in quotes, not 1"),
        ('icon = "x"', "icon: expected a table"),
        ('extends = "fr"', "extends: expected one of en, ru"),
        ('cards.wheat_field = "x"', "cards.wheat_field: .* did you mean 'Wheat Field'"),
        ('coins.one = "x"', "coins.one: unknown key"),
        ('coins.other = "{count}"', "coins.other: unknown placeholder '{count}'; .* use {n}$"),
        ('name_endings.y = "ies"', "name_endings.y: expected a key with one hyphen"),
        ('event.won = "{card}"', "event.won: unknown placeholder '{card}'; .* use {player}$"),
        ('event.won = "{player.__class__}"', "unknown placeholder '{player.__class__}'"),
        ('event.won = "{player[0]}"', "unknown placeholder"),
        ('event.won = "{player!r}"', "unknown placeholder '{player!r}'"),
        ('event.won = "{player:>999999999}"', "unknown placeholder"),
        ('event.won = "{}"', "unknown placeholder '{}'"),
        ('event.won = "{player"', "event.won: a brace has no partner"),
        ('typed_words = { build = "mach", end = "Mach" }', "end: 'mach' is also in build"),
        (f'typed_words.build = "{"(a|b)" * 60}"', "typed_words: .* larger than 1 MB"),
        ('typed_words.build = "compr(o|ar"', "typed_words.build: every .* must be in a form"),
        ("[icon", "not valid TOML"),
    ],
)
def test_a_mistake_is_refused_on_loading_by_its_name(load, text, message):
    with pytest.raises(mk.MachiKoroError, match=message) as caught:
        load(text)
    assert not isinstance(caught.value, mk.RulesError)


@pytest.mark.parametrize(("code", "message"), [("", "needs a line"), ("code = '\"><b>'", "code:")])
def test_a_file_needs_a_plain_code(load, code, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        load("", code)


def test_a_string_never_names_a_file():
    with pytest.raises(mk.MachiKoroError, match="or a file read by load_language"):
        display.label("end", lang=str(EXAMPLES / "reef_de.toml"))


def test_every_phrase_stays_text(load):
    nasty = '<script>&\\"\\u001b\\n{{'
    lines = [
        f'{section}.{key} = "{nasty}"'
        for section, phrases in as_language("en")._sections.items()
        for key in (phrases if section not in WORD_LISTS else ())
    ]
    lang = load("\n".join([*lines, f'cards.Ranch = "{nasty}"']))
    ranch = BUILDING.rules.cards["ranch"]
    assert display.card_name(ranch, lang) == '<script>&"\ufffd {'
    for thing in (BUILDING, BUILDING.cities[0], ranch, mk.Icon.CUP):
        picture = ElementTree.fromstring(display.svg(thing, lang=lang))
        assert not [node for node in picture.iter() if "script" in node.tag]
    assert "<script" not in sheets([ranch], BUILDING.rules, lang)


def test_a_long_name_on_the_table_is_wrapped_at_a_size_that_can_be_read():
    picture = ElementTree.fromstring(display.svg(BUILDING.cities[0], lang=GERMAN))
    (name,) = (g for g in picture.iter() if len(g) and (g[0].text or "").endswith("-"))
    assert "".join(name.itertext()).replace("-", "") == "Unterwasservergnügungspark"
    assert float(name.get("font-size")) >= 8


def test_every_phrase_that_the_code_names_exists_and_is_given_its_placeholders():
    english, calls = as_language("en")._sections, []
    for path in Path(mk.__file__).parent.rglob("*.py"):
        if path.name == "console.py":  # Its own `say` prints.
            continue
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        calls += [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in SAYS]
    checked = 0
    for call in calls:
        first = call.args[0] if call.args else None
        for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
            if isinstance(key, ast.Constant):
                section, name = key.value.split(".")
                given = {keyword.arg for keyword in call.keywords}
                needed = set(re.findall(r"{(\w+)}", english[section][name]))
                assert None in given or needed <= given, key.value
                checked += 1
    assert checked > 100


def test_a_theme_in_a_bundled_language_extends_that_language(load):
    assert display.label("end", lang=load("", code='code = "ru"')) == "Закончить ход"
