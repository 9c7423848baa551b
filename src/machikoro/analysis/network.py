"""The evaluator's network in plain Python.

It has one hidden layer of ReLU units, which is applied to each seat in turn:

1. The inputs are binary; see `machikoro._arrays.inputs`. Each input that is on adds one row of
   weights to the units of its own seat, and another row to the units of every seat.
2. A seat's score is the sum of the first half of its units, minus the sum of the second half.
3. A softmax turns the scores into chances.

Lists of floats would be too slow for a look-ahead. So the weights are integers, and a whole row is
packed into one big integer, with a 24-bit *lane* for each unit. One addition then adds all the
lanes at once, as in SIMD. The sums for each city and market are memoized.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from machikoro._arrays import inputs
from machikoro._arrays.inputs import CARDS, Layout, city_levels, level_of
from machikoro.engine.board import Board
from machikoro.engine.tables import Counts

OUTPUT_WEIGHT = 1 / 8
ZERO = 0x8080
"""The offset of the stored 16-bit weights. A file has all the low bytes, then all the high."""

Chances = tuple[float, ...]

_LANE = 24
_SIGN = _LANE - 2  # This bit is added to every lane, and stays set unless the lane is negative.
_LANE_MASK = (1 << _LANE) - 1  # `x % _LANE_MASK` adds up the 24-bit lanes of x.
_EPSILON = 1e-6  # Keeps every estimate below 1, so that a certain win always ranks higher.


class Network:
    """The weights of an evaluator, packed for scoring the positions of one ruleset."""

    def __init__(self, layout: Layout, units: int, scale: float, weights: bytes) -> None:
        self._layout, self._scale, self._bits = layout, scale * OUTPUT_WEIGHT, units * _LANE
        self._ones = ((1 << self._bits) - 1) // _LANE_MASK
        self._signs = self._ones << _SIGN
        rows = list(self._packed(weights, 2 * units))
        # Prefix sums: `[slot][level]` is the sum of the weight rows that this level turns on.
        self._seat, self._table = (
            [[0, *accumulate(rows[first : first + top])] for first, top in zip(*slots, strict=True)]
            for slots in zip(layout.first, layout.top, strict=True)
        )
        self._city = lru_cache(maxsize=512)(self._sum_city)
        self._player = lru_cache(maxsize=512)(self._sum_player)
        self._market = lru_cache(maxsize=256)(self._sum_market)

    def chances(self, board: Board) -> Chances:
        """Return each seat's chance of winning, at the start of a turn."""
        players, signs, half = len(board.coins), self._signs, self._bits // 2
        places = [(seat - board.active) % players for seat in range(players)]
        seats = [
            *map(self._player, board.cities, board.closed, board.invested, board.coins, places)
        ]
        shared = self._market(board.market, board.opening, players)
        for _, for_all in seats:
            shared += for_all

        scores = []
        for own, _ in seats:
            units = own + shared
            on = units & signs
            units &= on - (on >> _SIGN)  # ReLU: clear the negative lanes, and all the sign bits.
            # The first half minus the second, plus an offset that keeps the result positive.
            scores.append((units - (units >> half << 1) + (1 << _LANE - 1)) % _LANE_MASK)
        best = max(scores)
        odds = [math.exp((score - best) * self._scale) for score in scores]
        share = (1 - _EPSILON) / sum(odds)
        return tuple([each * share + _EPSILON / players for each in odds])

    def _sum_player(
        self, city: Counts, closed: Counts, invested: int, coins: int, place: int
    ) -> tuple[int, int]:
        row, cost = self._city(city, closed, invested)
        row += self._seat[inputs.COINS][level_of(self._layout, coins)]
        row += self._seat[inputs.SHORTFALL][level_of(self._layout, cost - coins)]
        return self._halves(row + self._seat[inputs.PLACE][place])

    def _halves(self, row: int) -> tuple[int, int]:
        """Split a packed row of weights into the part for one seat and the part for all seats.

        The first part also gets the offset that keeps each packed value from going negative.
        """
        row += self._signs
        return row & (1 << self._bits) - 1, row >> self._bits

    def _sum_city(self, city: Counts, closed: Counts, invested: int) -> tuple[int, int]:
        levels = [0] * (CARDS + len(city))
        cost = city_levels(self._layout, city, levels)
        levels[inputs.INVESTED] = invested
        return _sum_rows(self._seat, (*levels, *closed)), cost

    def _sum_market(self, market: Counts, opening: int, players: int) -> int:
        levels = [0] * CARDS
        levels[inputs.PLAYERS], levels[inputs.OPENING] = players, opening
        return self._halves(_sum_rows(self._table, (*levels, *market)))[1]

    def _packed(self, weights: bytes, width: int) -> Iterable[int]:
        count, size = len(weights) // 2, width * 3
        lanes = bytearray(count * 3)
        lanes[0::3], lanes[1::3] = weights[:count], weights[count:]
        zero = ZERO * (self._ones << self._bits | self._ones)
        for start in range(0, len(lanes), size):
            yield int.from_bytes(lanes[start : start + size], "little") - zero


def _sum_rows(slots: list[list[int]], levels: Iterable[int]) -> int:
    """Return what some input features add to the hidden layer, packed into one integer.

    `levels` holds the features' values. ``slots[i][v]`` is what feature ``i`` adds when its value
    is ``v``. A value past the end of its list uses the last entry.
    """
    pairs = zip(slots, levels, strict=False)  # Rules in which nothing closes have no such slots.
    return sum([rows[level if level < len(rows) else -1] for rows, level in pairs if level])
