"""Where rules come from: bundled editions, files and text, however they were typed and saved."""

import json
import os
import re
import subprocess
import sys
import tracemalloc
from importlib.resources import files

import pytest
from hypothesis import given, strategies as st

import machikoro as mk
from tests.rules.samples import HOUSE, ONLINE, TRUCK


def test_the_bundled_rulesets_have_their_sets():
    sizes = {name: mk.load_rules(name) for name in mk.RULESETS}
    assert {name: (len(r.establishments), len(r.landmarks)) for name, r in sizes.items()} == {
        "online": (25, 7),
        "base": (15, 4),
        "harbor": (25, 7),
        "millionaires_row": (29, 4),
        "deluxe": (39, 7),
        "machi_koro_2": (20, 20),
    }
    assert mk.load_rules() is mk.load_rules(mk.RULESETS[0]) is mk.load_rules("online")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"red"', '"Red"'),
        ('"cup"', '" CUP "'),
        ('"income"', '"Income"'),
        ('"online"', '"Online"'),
        ("[4, 5]", '"4-5"'),
        ("[4, 5]", '"4 – 5"'),
        ("[4, 5]", '"4, 5"'),
        ("[4, 5]", '[5, "4", 5]'),
        ("cards.sushi_bar", 'cards."Суси-бар"'),
        ("cards.sushi_bar", 'cards."Sushi Bar"'),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("extends", "\ufeffextends"),
    ],
)
def test_rules_as_people_type_them_are_the_same_rules(clean, typed):
    assert mk.parse_rules(HOUSE.replace(clean, typed)) == mk.parse_rules(HOUSE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["\ufeff", ""])
def test_a_file_in_any_form_of_unicode_is_the_same_rules(tmp_path, encoding, mark):
    path = tmp_path / "мои правила.toml"
    path.write_bytes((mark + HOUSE.replace("\n", "\r\n")).encode(encoding))
    assert mk.load_rules(path) == mk.load_rules(str(path)) == mk.parse_rules(HOUSE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HOUSE.encode("cp1251"), "line 9 is not UTF-8 text; .*Windows-1251"),
        ("extends = “online”".encode(), "there is a left double quotation mark"),
        ("[cards.кафе]".encode(), "; 'к' is not in a-z, so it cannot be in an id, .* quotes$"),
        ("rolls = 2–3".encode(), "there is an en dash"),
        (
            b"\n# \xff",
            "line 2 is not UTF-8 text; if the file is in a code page such as Windows-1251, "
            "save it again as UTF-8$",
        ),
        (b"\0", r"not valid TOML: .* in '\\x00'"),
        ("extends = \ue000".encode(), r"there is an unnamed character \(U\+E000\)"),
        (
            b"extends = online",
            r"\(at line 1, column 11\) in 'extends = online'; text and .* need commas$",
        ),
        (b"extends = online", r"not valid TOML: .*line 1"),
        (b"# one\nrolls = 2-3\n# three", r"\(at line 2, column 10\) in 'rolls = 2-3'; "),
        (b"rolls = [2,", r"not valid TOML: .* \(at end of document\)$"),
        (b"#" * 1_000_001, "larger than the limit of 1 MB"),
        (b"a = " + b"[" * 100_000, "nested more than 8 deep"),
        (b"a" + b".a" * 400_000 + b" = 1", "nested more than 8 deep"),
        (b"starting_coins = " + b"9" * 5000, "far too many digits"),
        (b"", 'needs a line such as extends = "online", or its own landmarks$'),
        (b"[cards.cafe]\ncost = 3", "needs a line such as extends"),
        (b'```toml\nextends = "online"\n```', "remove the lines of ```"),
        (b"[landmarks]", "landmarks: nobody can win"),
        (b'extends = "house.toml"', "extends: expected one of online, base"),
        (
            b'extends = ["online", "machi_koro_2"]',
            "cards.sushi_bar: the extended rulesets disagree",
        ),
        (b'extend = "online"', "extend: unknown key; did you mean 'extends'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    path = tmp_path / "house.toml"
    path.write_bytes(content)
    with pytest.raises(mk.RulesError, match=f"^{re.escape(str(path))}: .*{message}"):
        mk.load_rules(path)


def test_brackets_in_strings_and_comments_are_not_nesting():
    deep = "[" * 20
    for name in (f'"{deep}"', f"'{deep}'", f'"""\n{deep}"""', f"'''{deep}''' # {deep}"):
        assert mk.parse_rules(f'extends = "base"\nname = {name}').name == deep


def test_a_multiline_string_hides_its_brackets_on_every_line():
    deep = "[" * 20
    assert mk.parse_rules(f"extends = 'base'\nname = '''\n{deep}'''").name == deep


@pytest.mark.parametrize(
    "nested",
    [
        lambda depth: "X = " + "[" * depth + "]" * depth,
        lambda depth: "X" + ".a" * depth + " = 1",
        lambda depth: "\nX" + ".a" * depth + " = 1",
    ],
    ids=["brackets", "dots", "dots on a later line"],
)
def test_nesting_is_refused_from_the_ninth_level(nested):
    with pytest.raises(mk.RulesError, match=r"^<rules>: X: unknown key"):
        mk.parse_rules(nested(8))
    with pytest.raises(mk.RulesError, match=r"^<rules>: nested more than 8 deep"):
        mk.parse_rules(nested(9))


def test_a_text_is_limited_by_its_bytes_and_not_its_letters():
    with pytest.raises(mk.RulesError, match=r"^<rules>: larger than the limit of 1 MB$"):
        mk.parse_rules("#" + "я" * 500_000)


def test_a_huge_file_is_refused_without_being_read_whole(tmp_path):
    path = tmp_path / "film.toml"
    path.touch()
    os.truncate(path, 20_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(mk.RulesError, match="larger than the limit"):
            mk.load_rules(path)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_the_bundled_rulesets_load_in_another_process_whose_locale_is_ascii():
    env = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    script = "import machikoro as mk; print(ascii(mk.load_rules().find('cafe').name))"
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == rb"'Caf\xe9'"


def test_the_limits_themselves_are_allowed():
    assert mk.parse_rules(HOUSE + "#" * (1_000_000 - len(HOUSE.encode()))).starting_coins == 4
    rules = ONLINE.replace(starting_coins=1_000_000, cards={f"c{n}": TRUCK for n in range(468)})
    assert len(mk.new_game(2, rules).market) == 493


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("onlin", "unknown ruleset 'onlin'; did you mean 'online'"),
        ("DELUXE", "unknown ruleset 'DELUXE'; did you mean 'deluxe'"),
        ("zzz", "expected one of online, base, harbor, millionaires_row, deluxe, machi_koro_2, or"),
        ("missing.toml", "missing.toml: cannot be read: No such file"),
        (".", "cannot be read"),
        ("a\0.toml", "cannot be read"),
        (3, "expected a ruleset's id or a path, not 3"),
    ],
)
def test_a_wrong_source_is_named(source, message):
    with pytest.raises(mk.RulesError, match=message):
        mk.load_rules(source)


def test_a_file_can_remove_a_card():
    assert mk.parse_rules('extends = "online"\nremove = ["mine"]') == ONLINE.replace(remove="mine")


def test_parse_rules_takes_only_text():
    with pytest.raises(mk.RulesError, match="expected the text of a rules file, not b'extends"):
        mk.parse_rules(HOUSE.encode())


SAMPLES = [HOUSE] + [
    files("machikoro.rules").joinpath("data", f"{name}.toml").read_text(encoding="utf-8")
    for name in ("millionaires_row", "machi_koro_2")
]
TOKEN = re.compile(r'"[^"\n]*"|\w+|\W')
JUNK = ["[]", "{}", "[[]]", "-1", "0", "1.5", "nan", "true", '""', "1979-05-27", "9" * 30, "\n"]


@st.composite
def damaged_files(draw):
    tokens = TOKEN.findall(draw(st.sampled_from(SAMPLES)))
    words = [index for index, token in enumerate(tokens) if len(token) > 1 or token.isdigit()]
    others = st.sampled_from([tokens[index] for index in words])
    for index in draw(st.lists(st.sampled_from(words), min_size=1, max_size=3)):
        tokens[index] = draw(others | st.sampled_from(JUNK))
    content = "".join(tokens).encode()
    if draw(st.integers(0, 4)) == 0:
        content = content[: draw(st.integers(0, len(content)))] + draw(st.binary(max_size=4))
    return content


@given(damaged_files())
def test_a_damaged_file_gives_playable_rules_or_a_rules_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "damaged.toml"
    path.write_bytes(content)
    try:
        rules = mk.load_rules(path)
    except mk.RulesError as error:
        assert str(error).startswith(f"{path}: ")  # noqa: PT017
    else:
        assert mk.Game(5, rules, seed=0).legal_actions


@pytest.mark.skipif(os.name == "nt", reason="Windows forbids control characters in a file's name")
@pytest.mark.parametrize(
    "content", [None, b"\xff", b"\0", b"=", b"", b'extends = "base"\n"\\u001b[2J\\u202e" = 1']
)
def test_a_files_name_and_keys_cannot_control_the_terminal(tmp_path, content):
    path = tmp_path / "a\x1b[2J\u202e.toml"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(mk.RulesError, match=r"a\ufffd\[2J\ufffd\.toml: ") as caught:
        mk.load_rules(path)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("indent", [None, 2])
def test_a_save_is_not_taken_for_broken_toml(indent):
    save = json.dumps(json.loads(mk.dumps(mk.Game())), indent=indent)
    with pytest.raises(mk.RulesError, match="this is a saved game, not a rules file"):
        mk.parse_rules(save)
