"""Random numbers, dice and draws.

Each seat's dice, the draws and the players' own choices have a stream each. So two games with one
seed throw the same dice for a seat even after the players' actions have diverged.
"""

from typing import Any

import numpy as np

from machikoro._arrays import codes
from machikoro._checks import MAX_PLAYERS
from machikoro.engine.dice import WAYS
from machikoro.fast.jit import compiled
from machikoro.fast.kernel import phases, turn
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.tables import RulesRecord

DRAWS, CHOICES = MAX_PLAYERS, MAX_PLAYERS + 1

# The different throws of one die and then of two, each as its code and with its chance.
THROWS = np.array([codes.of_dice(dice) for ways in WAYS.values() for dice in ways])
CHANCES = np.array([n / ways.total() for ways in WAYS.values() for n in ways.values()])
_OF_ONE_DIE = len(WAYS[1])

# The constants of the SplitMix64 generator (Steele, Lea and Flood, 2014).
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@compiled
def _mix(value: Any) -> Any:
    value = (value ^ value >> np.uint64(30)) * _FIRST
    value = (value ^ value >> np.uint64(27)) * _SECOND
    return value ^ value >> np.uint64(31)


@compiled
def seed_game(game: GameRecord, seed: int, number: int) -> None:
    """Seed all of a game's random streams from `seed` and the game's number."""
    value = _mix(np.uint64(seed) + np.uint64(number) * _STEP)
    for stream in range(CHOICES + 1):
        value = _mix(value + _STEP)
        game.streams[stream] = value


@compiled
def below(game: GameRecord, stream: int, count: int) -> int:
    """Return a random number from 0 to `count` - 1, from one of the game's streams."""
    state: Any = game.streams[stream] + _STEP
    game.streams[stream] = state
    return int(np.int64(_mix(state) >> np.uint64(24)) * count >> 40)


@compiled
def is_chance(game: GameRecord) -> bool:
    """Return whether dice or a draw come next."""
    return game.phase == phases.DICE or game.phase == phases.DRAW or game.phase == phases.EXTRA_DICE


@compiled
def throws(dice_count: int) -> range:
    """Return the indexes in `THROWS` of the throws of one die, or of two."""
    return range(_OF_ONE_DIE) if dice_count == 1 else range(_OF_ONE_DIE, len(THROWS))


@compiled
def sample(rules: RulesRecord, game: GameRecord) -> int:
    """Sample the next throw or draw, and return its action code."""
    if game.phase == phases.DRAW:
        return codes.code(codes.DRAW, 0, _drawn_card(rules, game), 0)
    throw = below(game, game.active, 36)
    first, second = throw // 6 + 1, throw % 6 + 1
    if game.throwing == 1:
        return codes.code(codes.DICE, first, 0, 0)
    return codes.code(codes.DICE, min(first, second), max(first, second), 0)


@compiled
def _drawn_card(rules: RulesRecord, game: GameRecord) -> int:
    row = turn.short_row(rules, game)
    ticket, passed = below(game, DRAWS, game.deck_size[row]), 0
    for place in range(rules.row_length[row]):
        ticket -= game.deck[rules.row_cards[row][place]]
        passed += ticket >= 0
    return rules.row_cards[row][passed]
