"""What the API reference adds to autodoc: the overview, and two more ways to resolve a name."""

import inspect
import re
from importlib import import_module

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective

# What autodoc calls some classes of the standard library, and what Python's manual calls them.
_STANDARD = {
    "Fraction": "fractions.Fraction",
    "Random": "random.Random",
    "concurrent.futures._base.Executor": "concurrent.futures.Executor",
}


class Overview(SphinxDirective):
    """A table of some names of a module, each with the first line of its docstring.

    A constant or a type alias has no docstring at run time, so its line is ``NAME: A sentence.``
    """

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        """Make the table."""
        (module,) = self.arguments
        lines = [".. list-table::", "   :class: overview", "   :widths: 1 3", ""]
        for line in filter(None, self.content):
            name, _, summary = line.partition(": ")
            lines.append(f"   * - :py:obj:`~{module}.{name}`")
            lines.append(f"     - {summary or self.summary(module, name)}")
        return self.parse_text_to_nodes("\n".join(lines))

    def summary(self, module: str, name: str) -> str:
        """Return the first line of a docstring, with its references as plain code."""
        value = getattr(import_module(module), name)
        if not ((inspect.isclass(value) or inspect.isfunction(value)) and value.__doc__):
            raise self.error(f"{module}.{name} has no docstring; write '{name}: A sentence.'")
        self.env.note_dependency(inspect.getfile(value))
        first = inspect.cleandoc(value.__doc__).splitlines()[0]
        return re.sub(r"(?::\w+:)?(`+)(.+?)\1", r"``\2``", first)


def resolve(
    app: Sphinx, env: BuildEnvironment, node: addnodes.pending_xref, text: nodes.Element
) -> nodes.Element | None:
    """Let a docstring name an argument of its own function, and any name of ``machikoro``."""
    if node["refdomain"] != "py":
        return None
    target, described = node["reftarget"], node.parent
    while described is not None and not isinstance(described, addnodes.desc):
        described = described.parent
    node["reftarget"] = _STANDARD.get(target, target)
    for parameter in described[0].findall(addnodes.desc_parameter) if described else ():
        if re.match(r"\**(\w*)", parameter.astext())[1] == target:
            return text
    return env.get_domain("py").resolve_xref(
        env, node.get("refdoc", ""), app.builder, "obj", f"machikoro.{target}", node, text
    )


def setup(app: Sphinx) -> None:
    """Register the directive and the resolver."""
    app.add_directive("overview", Overview)
    app.connect("missing-reference", resolve, priority=400)  # Before intersphinx.
