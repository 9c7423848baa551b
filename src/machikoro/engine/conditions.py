"""Evaluating the condition (the ``when`` field) under which a card's effect applies."""

from typing import Any, assert_never

from machikoro.engine import payouts
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.rules.effects import Custom
from machikoro.rules.parts import ConditionKey


def unmet(board: Board, owner: int, card: IndexedCard) -> ConditionKey | None:
    """Return the first key of a card's condition that does not hold, if there is one."""
    for key, value in card.clauses.items():
        if not _holds(board, owner, card, key, value):
            return key
    return None


def _holds(board: Board, owner: int, card: IndexedCard, key: ConditionKey, value: Any) -> object:
    match key:
        case "doubles":
            return (len(board.dice) == 2 and board.dice[0] == board.dice[1]) is value
        case "two_dice":
            return (len(board.dice) == 2) is value
        case "total":
            return board.total == value
        case "no_income":
            return board.earned is not value
        case "owner_has":
            return board.has(owner, board.tables.by_id[value])
        case "owner_landmarks_from":
            return board.landmark_counts[owner] >= value
        case "owner_landmarks_below":
            return board.landmark_counts[owner] < value
        case "roller_landmarks_from":
            return board.landmark_counts[board.active] >= value
        case "debtor_landmarks_from":  # `payouts.collect` skips the debtors who have too few.
            # Only the function of a custom effect knows who would pay.
            debtors = (board.landmark_counts[seat] for seat in payouts.debtors(board, owner, card))
            return isinstance(card.effect, Custom) or max(debtors) >= value
        case _:
            assert_never(key)
