"""Resignations and adjustments, as entries in a game's history.

They are actions only so that a history can hold them. `apply` and `parse_action` do not know them,
which is what keeps a player's string from ever resigning or adjusting.
"""

from attrs import frozen

from machikoro.engine.actions import Action
from machikoro.engine.host.adjusting import adjust
from machikoro.engine.host.leaving import resign
from machikoro.engine.play import apply
from machikoro.engine.state import State, Transition


@frozen
class Resign(Action):
    """A call of `resign`."""

    verb = "resign"
    seat: int


@frozen
class Adjust(Action):
    """A call of `adjust`, with each copy spelled out by its id."""

    verb = "adjust"
    seat: int
    coins: int
    add: tuple[str, ...]
    remove: tuple[str, ...]

    def __str__(self) -> str:
        changes = [*(f"-{card}" for card in self.remove), *(f"+{card}" for card in self.add)]
        return " ".join([self.verb, str(self.seat), f"{self.coins:+}", *changes])


def redo(state: State, step: Action) -> Transition:
    """Play any step of a history: a player's, chance's or the host's."""
    match step:
        case Resign(seat):
            return resign(state, seat)
        case Adjust(seat, coins, add, remove):
            return adjust(state, seat, coins, add, remove)
        case _:
            return apply(state, step)
