"""Counts over many games, for matches and simulations."""

from collections import Counter
from collections.abc import Iterable

from attrs import field, frozen

from machikoro.engine.events import Built, Event, Payment


@frozen
class Tally:
    """The counts from some games. Tallies can be added up in any order, and cannot overflow."""

    wins: Counter[int] = field(factory=Counter)
    """How many games each bot won, with the unfinished games under -1."""
    wins_by_seat: Counter[int] = field(factory=Counter)
    """How many games were won from each seat."""
    lengths: Counter[int] = field(factory=Counter)
    """How many finished games took each number of turns."""
    built: Counter[str] = field(factory=Counter)
    """How many times each card was built."""
    earned: Counter[str] = field(factory=Counter)
    """The coins that players received through each card."""

    def add(self, other: "Tally") -> None:
        """Add the counts of another tally to this one."""
        self.wins.update(other.wins)
        self.wins_by_seat.update(other.wins_by_seat)
        self.lengths.update(other.lengths)
        self.built.update(other.built)
        self.earned.update(other.earned)

    def count_cards(self, events: Iterable[Event]) -> None:
        """Update the `built` and `earned` counts from the builds and payments in `events`."""
        for event in events:
            if isinstance(event, Built):
                self.built[event.card] += 1
            elif isinstance(event, Payment) and event.card and event.payee is not None:
                self.earned[event.card] += event.paid
