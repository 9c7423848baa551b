"""A board as plain numbers, with the same field names as the compiled engine's `GameRecord`."""

from collections.abc import Sequence
from typing import Annotated

from machikoro._arrays.shapes import IntPerCard, IntPerSeat, IntPerSeatAndCard
from machikoro.engine.board import Board
from machikoro.engine.phases import Phase

PHASES = tuple(Phase)
NO_CARD = -1
# At most 2 cards wait for an answer at once: one that activates another card, and that other card.
MAX_TASKS = 2


class NumericBoard:
    """The fields of `Board` as integers, plus the derived fields `landmarks` and `works`."""

    active: int
    phase: int
    opening: int
    throwing: int
    dice_count: int
    dice: Annotated[list[int], "i8", 2]
    total: int
    rerolled: int
    built: int
    again: int
    cursor: int
    task_count: int
    tasks: Annotated[Sequence[list[int]], "i8", MAX_TASKS, 3]
    """The stack of cards that wait for a choice or extra dice, as (seat, card, copies left)."""
    offered: int
    offered_closed: int
    extra_total: int
    earned: int
    coins: IntPerSeat
    invested: IntPerSeat
    cities: IntPerSeatAndCard
    closed: IntPerSeatAndCard
    market: IntPerCard
    deck: IntPerCard

    landmarks: IntPerSeat
    """How many landmarks each seat has built."""
    works: IntPerSeatAndCard
    """By seat and landmark, whether the seat gets its effect, as owner or because all seats do."""

    def __init__(self, board: Board) -> None:
        tables = board.tables
        vars(self).update({name: getattr(board, name) for name in Board.FIELDS})
        self.phase = PHASES.index(board.phase)
        self.dice_count, self.task_count = len(board.dice), len(board.tasks)
        self.offered, self.offered_closed = board.offered or (NO_CARD, False)
        self.landmarks = list(board.landmark_counts)
        self.works = [[bit & own > 0 for bit in tables.bits] for own in board.powers]
