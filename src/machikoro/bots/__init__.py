"""Computer players (bots).

A bot is any function from a state and a `random.Random` to a legal action. It is asked only when
a decision is next, and must take all its randomness from the generator that it is given.

>>> import random
>>> from machikoro import bots
>>> bots.get("greedy")(mk.new_game(2), random.Random(0))
Roll(count=1)
"""

import random
from collections.abc import Callable
from importlib.util import find_spec
from typing import TypeAlias

from machikoro._checks import hint, shown
from machikoro._players.buy_lists import BuyList
from machikoro._players.simple import greedy, random_bot
from machikoro.bots.expert import Expert
from machikoro.bots.search import Search
from machikoro.engine.actions import Action
from machikoro.engine.state import State
from machikoro.errors import MachiKoroError

__all__ = ["Bot", "BuyList", "Expert", "Search", "available", "get"]

Bot: TypeAlias = Callable[[State, random.Random], Action]
"""A function that takes a state and a random generator, and returns a legal action."""

_MAKERS: dict[str, Callable[[], Bot]] = {
    "random": lambda: random_bot,
    "greedy": lambda: greedy,
    "search": Search,
    "expert": Expert,
}


def get(name: str) -> Bot:
    """Return the bot ``"random"``, ``"greedy"``, ``"search"`` or ``"expert"``.

    Raises:
        MachiKoroError: There is no such bot.
        MissingExtraError: ``search`` needs the ``fast`` extra.
    """
    if not isinstance(name, str) or name not in _MAKERS:
        advice = hint(name, list(_MAKERS)) or f"; expected one of {', '.join(_MAKERS)}"
        if isinstance(name, str) and "," in name:
            advice = "; for a buy list, use BuyList.parse"
        raise MachiKoroError(f"unknown bot {shown(name)}{advice}")
    return _MAKERS[name]()


def available() -> tuple[str, ...]:
    """Return the names that `get` accepts with the extras that are installed."""
    return tuple(name for name in _MAKERS if name != "search" or find_spec("numba"))
