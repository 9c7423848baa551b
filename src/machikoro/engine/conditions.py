"""Whether the ``when`` of a card holds."""

from typing import Any, assert_never

from machikoro.engine.board import Board
from machikoro.engine.tables import IndexedCard
from machikoro.rules.parts import ConditionKey


def unmet(board: Board, owner: int, card: IndexedCard) -> ConditionKey | None:
    """Return the first key of a card's condition that does not hold, if there is one."""
    for key, value in card.clauses:
        if not _holds(board, owner, key, value):
            return key
    return None


def _holds(board: Board, owner: int, key: ConditionKey, value: Any) -> object:
    match key:
        case "doubles":
            return len(board.dice) == 2 and board.dice[0] == board.dice[1]
        case "two_dice":
            return len(board.dice) == 2
        case "total":
            return board.total == value
        case "no_income":
            return not board.earned
        case "owner_has":
            return board.has(owner, board.tables.by_id[value])
        case "owner_landmarks_below":
            return board.landmark_counts[owner] < value
        case "roller_landmarks_from":
            return board.landmark_counts[board.active] >= value
        case _:
            assert_never(key)
