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
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "sphinx_argparse_cli",
    "card_tables",
    "reference",
]
default_role = "py:obj"
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = "machikoro"
html_static_path = ["_static"]
html_css_files = ["manual.css"]

# Every reference must resolve. The build needs no network, so it cannot look up the names of other
# libraries, and only those are let off.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(collections|concurrent|fractions|os|pathlib|random)\..+"),
    ("py:.*", r"(gymnasium|hypothesis|np|numpy|pettingzoo|pyspiel)\..+"),
    ("py:class", r"ArrayLike|Fraction|NDArray|Random"),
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
doctest_global_setup = "import machikoro as mk\nfrom machikoro import display"


def _hide_private_constructors(_app: Sphinx, _what: str, name: str, *_: object) -> object:
    is_private = name in ("machikoro.analysis.Advice", "machikoro.analysis.Evaluator")
    return ("", None) if is_private else None


def setup(app: Sphinx) -> None:
    """Show no signature for the classes that only the library makes."""
    app.connect("autodoc-process-signature", _hide_private_constructors)
