"""Make the page for PyPI from the README, which is written for someone who has a clone."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface

NO_DOCS = "- The docs are not hosted. The `nox` command builds them into `docs/_build/html`.\n"
# A picture or a link with a relative address. It is not code such as ``cards[0](x)``.
RELATIVE = r"(?<![\w)\]])(!?)\[([^\[\]]+)\]\(([\w./-]+)(#[\w-]*)?\)"


class DescriptionHook(MetadataHookInterface):
    """Sets the description of the wheel and the sdist."""

    def update(self, metadata: dict[str, Any]) -> None:
        """Fill in the dynamic field ``readme``."""
        readme = Path(self.root, "README.md").read_text("utf-8")
        text = description(readme, metadata.get("urls", {}), self._tag())
        metadata["readme"] = {"content-type": "text/markdown", "text": text}

    def _tag(self) -> str:
        source = Path(self.root, "src", "machikoro", "__init__.py").read_text("utf-8")
        return "v" + re.findall(r'__version__ = "(.+)"', source)[0]


def description(readme: str, urls: Mapping[str, str], tag: str) -> str:
    """Return the README with the install commands for PyPI, and with no relative address."""
    urls = {label.lower(): url for label, url in urls.items()}
    labels = ("repository", "source", "source code")
    repository = next((urls[label] for label in labels if label in urls), "")
    repository = repository.removesuffix("/").removesuffix(".git")

    def absolute(found: re.Match[str]) -> str:
        picture, text, path, anchor = found.groups("")
        if not repository:
            return "" if picture else f"{text} (`{path}`)"
        return (
            f"{picture}[{text}]({repository}/{'raw' if picture else 'blob'}/{tag}/{path}{anchor})"
        )

    text = readme.replace("In a clone, with Python", "With Python")
    text = text.replace("pip install . ", "pip install machikoro ")
    text = text.replace("- It is not on PyPI yet.\n", "")
    if "documentation" in urls:
        text = text.replace(NO_DOCS, "")
    note = "\nThe paths on this page are those of files in the source distribution.\n"
    return re.sub(RELATIVE, absolute, text) + ("" if repository else note)
