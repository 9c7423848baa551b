"""Every version of Python reads a rules file as TOML 1.1."""

import pytest

import machikoro as mk
from machikoro.rules.loader.toml_text import parse_toml


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a = { b = 1, }", {"b": 1}),
        ("a = {\n}", {}),
        ('a = { # }, "\n  b = 1, # one\n\n  c = 2\n  , # last\n}', {"b": 1, "c": 2}),
        ("a = [{\nb = { c = [\n1,\n], },\n},\n]", [{"b": {"c": [1]}}]),
        ('a = { b = """x,\n}""",\n}', {"b": "x,\n}"}),
        (r'a = "caf\xe9\e"', "café\x1b"),
        (r'a = { "\x62" = """\x41""" }', {"b": "A"}),
        (r'a = "\\xe9\\e"', r"\xe9\e"),
        (r"a = '\xe9 {,}'", r"\xe9 {,}"),
    ],
)
def test_toml_1_1_is_read(text, value):
    assert parse_toml(text, "") == {"a": value}


@pytest.mark.parametrize(
    "value",
    [
        "{,}",
        "{ b = 1,, }",
        "{ b = 1\nc = 2 }",
        "{ b\n= 1 }",
        "{ b =\n1 }",
        "{ b = ,\n}",
        r'"\x4"',
        "{ b = 'x\n}' }",
    ],
)
def test_what_toml_1_1_forbids_is_refused(value):
    with pytest.raises(mk.RulesError, match="not valid TOML"):
        parse_toml(f"a = {value}", "")


def test_an_error_gives_its_place_in_the_file_as_written():
    text = 'a = {\n  b = "\\x41\\e", # note\n  c = "\\x41", d = oops,\n}'
    with pytest.raises(mk.RulesError, match=r"\(at line 3, column 19\) in '  c = .*d = oops,'"):
        parse_toml(text, "")
