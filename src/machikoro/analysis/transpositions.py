"""Finding equivalent throws and positions (transpositions), so that each is searched once."""

from collections import defaultdict
from functools import cache

from machikoro.engine.actions import Dice
from machikoro.engine.board import Board
from machikoro.engine.dice import THROWS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD
from machikoro.engine.tables import Tables, per_tables


def cache_key(board: Board) -> object:
    """Return a key for memoizing. Throws that lead to the same coins and cities share one."""
    table = board.coins, board.cities, board.closed, board.invested, board.market, board.again
    if board.phase is BUILD:
        return table
    throw = board.total, len(board.dice), len(set(board.dice)), board.throwing, board.rerolled
    pause = board.cursor, board.tasks, board.offered, board.extra_total, board.earned
    return table, board.phase, board.built, throw, pause


def distinct_throws(board: Board) -> list[tuple[Dice, float]]:
    """Return one throw for each total, with the probability of that total.

    Doubles are listed separately if any seat has a card that depends on doubles.
    """
    return _throws(board.dice_to_land(), _doubles_matter(board))


def _doubles_matter(board: Board) -> bool:
    return any(
        board.has(seat, card)
        for card in _about_doubles(board.tables)
        for seat in board.tables.seated
    )


@per_tables
def _about_doubles(tables: Tables) -> list[IndexedCard]:
    return [card for card in tables.cards if "doubles" in card.clauses]


@cache
def _throws(count: int, doubles_matter: bool) -> list[tuple[Dice, float]]:
    groups = defaultdict(list)
    for dice in THROWS[count]:
        groups[sum(dice.faces), doubles_matter and dice.faces[0] == dice.faces[-1]].append(dice)
    return [(group[0], len(group) / 6**count) for group in groups.values()]
