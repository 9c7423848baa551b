"""Players that a program can seat. A bot is any function ``(state, rng) -> action``."""

import random
from collections.abc import Callable

from machikoro.engine.actions import Action
from machikoro.engine.play import legal_actions
from machikoro.engine.state import State


def _random(state: State, rng: random.Random) -> Action:
    return rng.choice(legal_actions(state))


def available() -> tuple[str, ...]:
    """Return the names that `get` accepts with the extras that are installed."""
    return ("random",)


def get(name: str) -> Callable[[State, random.Random], Action]:
    """Return a bot by name."""
    return {"random": _random}[name]
