"""The names and flags of the examples, which people import and copy."""

import ast
import re
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples"


def names_and_flags(folder=FOLDER):
    for path in sorted(folder.rglob("*.py")):
        source, file = path.read_text("utf-8"), path.relative_to(folder).as_posix()
        yield from (f"{file} {name}" for name in _public(ast.parse(source).body))
        yield from (f"{file} {flag}" for flag in re.findall(r'add_argument\(\s*"(-.*?)"', source))


def _public(statements, prefix=""):
    for node in statements:
        if not getattr(node, "name", "_").startswith("_"):  # Only definitions have a name.
            yield prefix + node.name
            if isinstance(node, ast.ClassDef):
                yield from _public(node.body, f"{node.name}.")
