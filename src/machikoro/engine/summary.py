"""What each card did for each player over a game."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import frozen

from machikoro.engine.events import Built, Event, Payment


@frozen
class CardSummary:
    """What one card meant to one player, as `Game.summary` adds it up."""

    earned: int = 0
    """The coins that the player received through the card."""
    paid: int = 0
    """The coins that they paid for building it, or because of it, whoever owned it."""
    forgiven: int = 0
    """The coins that they owed because of it, and could not pay."""
    built: int = 0
    """How many times they built it."""


def summarize(events: Iterable[Event], players: int) -> tuple[dict[str | None, CardSummary], ...]:
    """Add up some events by seat, and then by card."""
    sums: defaultdict[tuple[int | None, str | None], Counter[str]] = defaultdict(Counter)
    for event in events:
        if isinstance(event, Built):
            sums[event.seat, event.card].update(built=1)
        elif isinstance(event, Payment):
            sums[event.payer, event.card].update(paid=event.paid, forgiven=event.forgiven)
            sums[event.payee, event.card].update(earned=event.paid)
    return tuple(
        {card: CardSummary(**figures) for (whose, card), figures in sums.items() if whose == seat}
        for seat in range(players)
    )
