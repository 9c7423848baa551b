"""Refilling the market from its decks."""

from machikoro.engine.board import Board
from machikoro.engine.tables import Row


def short_row(board: Board) -> Row | None:
    """Return the first row that shows too few different cards and still has a deck."""
    for row in board.tables.rows:
        offered = row.pick(board.market)
        if len(offered) - offered.count(0) < row.piles and any(row.pick(board.deck)):
            return row
    return None
