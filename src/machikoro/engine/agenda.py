"""The order in which a roll activates cards. In the online game it is red, purple, blue, green."""

from collections.abc import Iterator

from machikoro.engine.board import Board
from machikoro.engine.debts import seats_from
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Tables, per_tables
from machikoro.rules.enums import Color, Direction, Trigger
from machikoro.rules.limits import MAX_TOTAL

Agenda = tuple[tuple[int, IndexedCard], ...]
"""The (seat, card) pairs to check on a roll, in order. The seat may not own the card."""


def agenda_of(board: Board) -> Agenda:
    """Return the (seat, card) pairs that the current roll can activate, in order of resolution."""
    return agendas(board.tables)[board.active][board.total]


def _in_order(tables: Tables, roller: int, total: int) -> Iterator[tuple[int, IndexedCard]]:
    """Yield the (seat, card) pairs a roll activates, by color, seat and index; landmarks last."""
    rules, players = tables.rules, tables.players
    hit = [card for card in rules.establishments.values() if total in card.rolls]
    upkeep = [tables.by_id[card.id] for card in hit if card.upkeep]
    others = [tables.by_id[card.id] for card in hit if not card.upkeep]
    owners = {
        Color.RED: seats_from(roller, players, rules.direction),
        Color.PURPLE: (roller,),
        Color.BLUE: (roller, *seats_from(roller, players, Direction.CLOCKWISE)),
        Color.GREEN: (roller,),
    }
    first_to_earn = min(Color.BLUE, Color.GREEN, key=rules.income_order.index)

    for color in rules.income_order:
        if color is first_to_earn:
            yield from ((roller, card) for card in upkeep)
        for owner in owners[color]:
            yield from ((owner, card) for card in others if card.color is color)

    yield from ((roller, card) for card in tables.landmarks if card.trigger is Trigger.ROLL)


@per_tables
def agendas(tables: Tables) -> list[list[Agenda]]:
    """Return the (seat, card) pairs to check on a roll, in order, by ``[roller][dice total]``.

    Seats that have resigned are included.
    """
    return [
        [tuple(_in_order(tables, roller, total)) for total in range(MAX_TOTAL + 1)]
        for roller in range(tables.players)
    ]
