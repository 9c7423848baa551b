"""The manual leaves out no public name, field or key.

The source is read rather than imported, so that the parts that need an extra are checked too.
"""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

import machikoro as mk
from machikoro.rules.loader.reading import KINDS, keys_of

DOCS = Path(__file__).parents[1] / "docs"
PACKAGE = Path(mk.__file__).parent


@pytest.fixture(scope="module")
def modules():
    """Return the statements of every module, by its name."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        found[name.removesuffix(".__init__")] = ast.parse(path.read_text("utf-8")).body
    return found


@pytest.fixture(scope="module")
def public(modules):
    """Return the ``__all__`` of every public module, by its name."""
    found = {
        name: set(ast.literal_eval(statement.value))
        for name, statements in modules.items()
        for statement in statements
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets) == "__all__"
        if name.count(".") <= 1 and "._" not in name and name != "machikoro.saves"
    }
    assert {"machikoro", "machikoro.odds", "machikoro.fast"} <= set(found)
    return found


def test_the_overview_has_a_line_for_every_public_name(public):
    # Each line is a link, so the docs build fails if the name has no entry to link to.
    page, listed = (DOCS / "api" / "index.rst").read_text("utf-8"), defaultdict(set)
    for module, lines in re.findall(r"^\.\. overview:: (\S+)\n\n((?:   .+\n)+)", page, re.M):
        listed[module].update(re.findall(r"^   (\w+)", lines, re.M))
    assert listed == public


def test_every_field_of_a_public_class_has_a_docstring(modules, public):
    names = set().union(*public.values())
    classes = [node for body in modules.values() for node in body if isinstance(node, ast.ClassDef)]
    names |= {ast.unparse(base) for node in classes if node.name in names for base in node.bases}
    bare = [
        f"{node.name}.{field.target.id}"
        for node in classes
        if node.name in names
        for field, after in zip(node.body, [*node.body[1:], None], strict=True)
        if isinstance(field, ast.AnnAssign) and not isinstance(after, ast.Expr)
        if not field.target.id.startswith("_") and "ClassVar" not in ast.unparse(field.annotation)
    ]
    assert bare == []


def test_every_effect_is_shown_on_a_card_that_has_it():
    page = (DOCS / "api" / "effects.rst").read_text("utf-8")
    shown = re.findall(r"autoclass:: (\w+)\n\n   \.\. card-example:: (\w+) (\w+)", page)
    kinds = {
        name
        for name, edition, card in shown
        if type(mk.load_rules(edition).cards[card].effect).__name__ == name
    }
    printed = [card for name in mk.RULESETS for card in mk.load_rules(name).cards.values()]
    assert kinds == {type(card.effect).__name__ for card in printed}


def test_the_rules_file_reference_has_every_key_and_kind():
    page = (DOCS / "rules-file.rst").read_text("utf-8")
    for kind in (mk.Rules, mk.Establishment, mk.Landmark, mk.effects.Per, mk.effects.Condition):
        assert [key for key in keys_of(kind) if f"* - ``{key}``" not in page] == []
    for effect in KINDS.values():
        assert f"* - ``{effect.kind}``" in page
        assert effect.__name__ in mk.effects.__all__
        (row,) = re.findall(rf"\* - ``{effect.kind}``\n     - (?:``.*``|none)\n", page)
        assert set(re.findall("``(.+?)``", row)) == {effect.kind, *keys_of(effect)} - {"when"}
    assert [icon for icon in mk.Icon if f"``{icon}``" not in page] == []


@pytest.mark.parametrize("page", ["architecture", "contributing"])
def test_the_files_that_a_page_names_exist(page):
    paths = re.findall(r"``([\w/]+(?:\.py|/))``", (DOCS / f"{page}.rst").read_text("utf-8"))
    assert paths
    assert [p for p in paths if not ((PACKAGE / p).exists() or (DOCS.parent / p).exists())] == []


def test_the_internal_types_are_where_the_architecture_page_says():
    page = (DOCS / "architecture.rst").read_text("utf-8")
    rows = re.findall(r"\* - ``(\w+)``\n +- ``(\S+\.py)``", page)
    assert rows
    for name, path in rows:
        assert re.search(rf"^(class )?{name}\b", (PACKAGE / path).read_text("utf-8"), re.M), name
