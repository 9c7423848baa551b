"""What chance can do next, and how likely each outcome is."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from itertools import accumulate
from math import floor
from typing import TYPE_CHECKING, Any

from machikoro._checks import shown
from machikoro.engine.actions import Action
from machikoro.engine.board import Board
from machikoro.engine.dice import THROWS, WAYS
from machikoro.engine.phases import CHANCE, DRAW
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError

if TYPE_CHECKING:  # Both are slow to import.
    from fractions import Fraction
    from random import Random


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Return what chance can do next, each with its exact probability. They add up to 1.

    Raises:
        MachiKoroError: Chance is not next; see `State.is_chance`.

    >>> state = mk.apply(mk.position([0, 0], [["train_station"], []]), "roll 2").state
    >>> outcomes = mk.chance_outcomes(state)
    >>> len(outcomes), outcomes[:2]
    (21, ((Dice(faces=(1, 1)), Fraction(1, 36)), (Dice(faces=(1, 2)), Fraction(1, 18))))
    """
    from fractions import Fraction

    board = board_of(state)
    if board.phase not in CHANCE:
        raise _not_chance(state)
    ways: Counter[Any]
    if row := board.phase is DRAW and board.short_row:
        ways = Counter({card.draw: board.deck[card.index] for card in row.cards})
    else:
        ways = WAYS[board.dice_to_land()]
    total = ways.total()
    return tuple((action, Fraction(count, total)) for action, count in ways.items() if count)


def sample_chance(state: State, rng: Random) -> Action:
    """Return one of `chance_outcomes`, correctly weighted, using one ``rng.random()``.

    Raises:
        MachiKoroError: Chance is not next; see `State.is_chance`.

    >>> import random
    >>> mk.sample_chance(mk.apply(mk.new_game(2), "roll 1").state, random.Random(1))
    Dice(faces=(1,))
    """
    board = board_of(state)
    if board.phase not in CHANCE:
        raise _not_chance(state)
    try:
        luck = rng.random()
    except (AttributeError, TypeError):
        raise MachiKoroError(f"expected a random.Random, not {shown(rng)}") from None
    return outcome(board, luck)


def outcome(board: Board, luck: float) -> Action:
    """Return the dice or the draw selected by `luck`, a uniform random number in [0, 1)."""
    if row := board.phase is DRAW and board.short_row:
        bounds = [*accumulate(row.pick(board.deck))]
        return row.cards[bisect_right(bounds, floor(luck * bounds[-1]))].draw
    throws = THROWS[board.dice_to_land()]
    return throws[floor(luck * len(throws))]


def _not_chance(state: State) -> MachiKoroError:
    now = "the game is over" if state.is_over else f"seat {state.active} is to decide"
    return MachiKoroError(f"chance is not next: {now}")
