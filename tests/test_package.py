"""The package as a whole: what it exports, imports and documents."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import machikoro as mk
from machikoro.rules.loader.reading import keys_of
from tests import surface

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("part", surface.CORE)
def test_the_public_api_is_as_recorded(part):
    assert surface.describe(part) == surface.recorded(part)


@pytest.mark.parametrize("part", surface.CORE)
def test_every_public_name_has_a_docstring_and_is_in_the_reference(part):
    module = import_module(f"machikoro{part}")
    pages = "".join(page.read_text("utf-8") for page in ROOT.glob("docs/api/*.rst"))
    for name in module.__all__:
        value = getattr(module, name)
        assert value.__doc__ or not (inspect.isclass(value) or inspect.isfunction(value))
        documented = value.__name__ if inspect.ismodule(value) else part and module.__name__
        whole_module = documented and f"automodule:: {documented}\n   :members:" in pages
        assert whole_module or re.search(rf":: (\S+\.)?{name}(\(\))?$", pages, re.MULTILINE), name


def test_the_rules_file_reference_has_every_key_and_kind():
    page = (ROOT / "docs" / "rules-file.rst").read_text("utf-8")
    for kind in (mk.Rules, mk.Establishment, mk.Landmark, mk.effects.Per, mk.effects.Condition):
        assert [key for key in keys_of(kind) if f"* - ``{key}``" not in page] == []
    for effect in get_args(mk.effects.Effect):
        assert f"* - ``{effect.kind}``" in page
        assert effect.__name__ in mk.effects.__all__
        (row,) = re.findall(rf"\* - ``{effect.kind}``\n     - (?:``.*``|none)\n", page)
        assert set(re.findall("``(.+?)``", row)) == {effect.kind, *keys_of(effect)} - {"when"}
    assert [icon for icon in mk.Icon if f"``{icon}``" not in page] == []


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
