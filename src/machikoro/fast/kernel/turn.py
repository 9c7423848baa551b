"""The frame of a turn; compare `machikoro.engine.turn`."""

from machikoro._arrays.board import NO_CARD
from machikoro.fast.kernel import phases, tables
from machikoro.fast.kernel.board import Board, grant, stock
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet

NO_ROW = -1


@compiled
def short_row(s: Sheet, g: Board) -> int:
    """Return the first row that shows too few different cards and still has a deck."""
    for row in range(s.rows):
        if g.piles[row] < s.row_piles[row] and g.deck_size[row]:
            return row
    return NO_ROW


@compiled
def _begin(s: Sheet, g: Board) -> None:
    if short_row(s, g) != NO_ROW:
        g.phase = phases.DRAW
    else:
        g.phase = phases.BUILD if g.opening else phases.ROLL


@compiled
def draw(s: Sheet, g: Board, card: int) -> None:
    """Turn one card from the deck onto the market."""
    g.deck[card] -= 1
    g.deck_size[s.row[card]] -= 1
    stock(s, g, card, 1)
    _begin(s, g)


@compiled
def begin_building(s: Sheet, g: Board) -> None:
    """Start the build step, with a free coin for a player who has none and is due one."""
    seat, card = g.active, g.free_coin_card[g.active]
    g.phase = phases.BUILD
    if g.coins[seat] == 0:
        g.coins[seat] = s.free_coin
    if g.coins[seat] == 0 and card != NO_CARD:
        grant(g, seat, s.amount[card], card)


@compiled
def end(s: Sheet, g: Board) -> None:
    """End the turn and start the next."""
    seat = g.active
    if g.idle_income[seat] and not g.built:
        for card in range(s.establishments, s.cards):
            if s.kind[card] == tables.IDLE_INCOME and g.works[seat][card]:
                grant(g, seat, s.amount[card], card)
    if not g.again:
        g.active = seat + 1 if seat + 1 < s.players else 0
        g.opening = max(g.opening - 1, 0)
    g.dice_count = g.total = g.built = g.again = 0
    g.turns += 1
    _begin(s, g)
