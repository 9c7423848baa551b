"""Sphinx settings."""

import doctest
import sys
from pathlib import Path

from sphinx.application import Sphinx

import machikoro

sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "machikoro"
copyright = "2026, the machikoro developers"  # noqa: A001
release = machikoro.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.intersphinx",
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "sphinx_argparse_cli",
    "sphinx_copybutton",
    "card_tables",
    "reference",
]
default_role = "py:obj"
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = "machikoro"
html_static_path = ["_static"]
html_css_files = ["manual.css"]

# The build needs no network, so the names that link to Python's manual are listed in a local file.
intersphinx_mapping = {"python": ("https://docs.python.org/3", "python-inventory.txt")}

# Copy the code of an example without its prompts and its output.
copybutton_exclude = ".linenos, .gp, .go"

# Every reference must resolve, except to the names of other libraries.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(gymnasium|hypothesis|np|numpy|pettingzoo|pyspiel)\..+"),
    ("py:class", r"ArrayLike|NDArray"),
    # What the functions of `envs` return is private, and used through its framework's interface.
    ("py:class", r"GymnasiumEnv|OpenSpielGame|PettingZooEnv"),
]

autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
add_module_names = False
python_use_unqualified_type_names = True
python_maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

# Unlike the default, this compares error messages.
doctest_default_flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
doctest_global_setup = f"""
import machikoro as mk
from machikoro import display
examples = {str(Path(__file__).parents[1] / "examples")!r}
"""


def _hide_private_constructors(_app: Sphinx, _what: str, name: str, *_: object) -> object:
    is_private = name.rpartition(".")[2] in ("Advice", "Evaluator", "Language", "Rollout")
    return ("", None) if is_private else None


def setup(app: Sphinx) -> None:
    """Show no signature for the classes that only the library makes."""
    app.connect("autodoc-process-signature", _hide_private_constructors)
