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
    """A history entry that records a player's resignation; see `resign`."""

    verb = "resign"
    seat: int


@frozen
class Adjust(Action):
    """A history entry that records a correction to a player's coins and cards; see `adjust`."""

    verb = "adjust"
    seat: int
    coins: int
    add: tuple[str, ...]
    remove: tuple[str, ...]

    def __str__(self) -> str:
        changes = [*(f"-{card}" for card in self.remove), *(f"+{card}" for card in self.add)]
        return " ".join([self.verb, str(self.seat), f"{self.coins:+}", *changes])


def redo(state: State, step: Action) -> Transition:
    """Replay one history entry: a move, a chance outcome, a resignation or an adjustment."""
    match step:
        case Resign(seat):
            return resign(state, seat)
        case Adjust(seat, coins, add, remove):
            return adjust(state, seat, coins, add, remove)
        case _:
            return apply(state, step)
