"""Random numbers, dice and draws.

Each seat's dice, the draws and the players' own choices have a stream each. So two games with one
seed throw the same dice for a seat even after they have gone different ways.
"""

from typing import Any

import numpy as np

from machikoro._arrays import codes
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.kernel import phases, turn
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet

DRAWS, CHOICES = MAX_PLAYERS, MAX_PLAYERS + 1

# The constants of the SplitMix64 generator (Steele, Lea and Flood, 2014).
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@compiled
def _mix(value: Any) -> Any:
    value = (value ^ value >> np.uint64(30)) * _FIRST
    value = (value ^ value >> np.uint64(27)) * _SECOND
    return value ^ value >> np.uint64(31)


@compiled
def seed_game(g: Board, seed: int, number: int) -> None:
    """Start the streams of one numbered game."""
    value = _mix(np.uint64(seed) + np.uint64(number) * _STEP)
    for stream in range(CHOICES + 1):
        value = _mix(value + _STEP)
        g.luck[stream] = value


@compiled
def below(g: Board, stream: int, count: int) -> int:
    """Return a random number from 0 up to `count`."""
    state: Any = g.luck[stream] + _STEP
    g.luck[stream] = state
    return int(np.int64(_mix(state) >> np.uint64(24)) * count >> 40)


@compiled
def is_chance(g: Board) -> bool:
    """Return whether dice or a draw come next."""
    return g.phase == phases.DICE or g.phase == phases.DRAW or g.phase == phases.EXTRA_DICE


@compiled
def sample(s: Sheet, g: Board) -> int:
    """Return the code of what chance does next."""
    if g.phase == phases.DRAW:
        return codes.code(codes.DRAW, 0, _drawn_card(s, g), 0)
    throw = below(g, g.active, 36)
    first, second = throw // 6 + 1, throw % 6 + 1
    if g.throwing == 1:
        return codes.code(codes.DICE, first, 0, 0)
    return codes.code(codes.DICE, min(first, second), max(first, second), 0)


@compiled
def _drawn_card(s: Sheet, g: Board) -> int:
    row = turn.short_row(s, g)
    ticket, passed = below(g, DRAWS, g.deck_size[row]), 0
    for place in range(s.row_length[row]):
        ticket -= g.deck[s.row_cards[row][place]]
        passed += ticket >= 0
    return s.row_cards[row][passed]
