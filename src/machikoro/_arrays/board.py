"""A board as plain numbers, under the names that a game of the compiled engine uses."""

from collections.abc import Sequence
from typing import Annotated

from machikoro._arrays.shapes import IntPerCard, IntPerSeat, IntPerSeatAndCard
from machikoro.engine.board import Board
from machikoro.engine.phases import Phase

PHASES = tuple(Phase)
NO_CARD = -1
# A card that activates another has at most that one's question open above its own.
MAX_TASKS = 2


class NumericBoard:
    """The fields of `Board`, and two that follow from them."""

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
    """Each is a seat, a card and a number of copies."""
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
    """How many each seat has built."""
    works: IntPerSeatAndCard
    """Whether a landmark works for a seat, be it their own or a shared one."""

    def __init__(self, board: Board) -> None:
        tables = board.tables
        vars(self).update({name: getattr(board, name) for name in Board.FIELDS})
        self.phase = PHASES.index(board.phase)
        self.dice_count, self.task_count = len(board.dice), len(board.tasks)
        self.offered, self.offered_closed = board.offered or (NO_CARD, False)
        self.landmarks = list(board.landmark_counts)
        self.works = [[bit & own > 0 for bit in tables.bits] for own in board.powers]
