"""Letting cards, cities and states draw themselves in a notebook.

The method is attached from here because those classes lie below `display` and cannot import it.
"""

from machikoro.engine.state import City, State
from machikoro.rules.cards import Card, Establishment, Landmark


def _repr_svg_(self: Card | City | State) -> str:
    from machikoro import display  # Not until a notebook asks.

    return str(display.svg(self))


for _kind in (Establishment, Landmark, City, State):
    setattr(_kind, "_repr_svg_", _repr_svg_)  # noqa: B010
