"""What each card did for each player over a game."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import frozen

from machikoro.engine.events import Built, Event, Payment


@frozen
class CardSummary:
    """One player's earnings and spending from one card over a game; see `Game.summary`."""

    earned: int = 0
    """The coins that the player received through the card."""
    paid: int = 0
    """The coins that the player paid to build the card, or because of anyone's copy of it."""
    forgiven: int = 0
    """The coins that the player owed because of the card, and could not pay."""
    built: int = 0
    """How many times the player built the card."""


def summarize(events: Iterable[Event], players: int) -> tuple[dict[str | None, CardSummary], ...]:
    """Return each seat's coin and build totals from `events`, as a `CardSummary` per card id."""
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
