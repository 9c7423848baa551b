"""The evaluator's network, for training; compare `machikoro.analysis.network`.

`sums` holds the hidden units' pre-activations: a row for each seat, and then one that all share. It
is updated incrementally, only for the slots whose level changes. `totals` holds the cumulative sums
of the weights over the inputs, so a change of any number of levels takes one subtraction.
"""

import math

import numpy as np

from machikoro._arrays import inputs
from machikoro._arrays.inputs import CARDS, Layout, city_levels, level_of
from machikoro._checks import MAX_PLAYERS
from machikoro.analysis.network import OUTPUT_WEIGHT
from machikoro.fast.jit import compiled, not_inlined, vectorized
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.records import Records

EVERYBODY = -1
_ZERO = np.float32(0)


@not_inlined
def encode(
    layout: Layout, game: GameRecord, players: int, levels: Records, costs: Records, only: int
) -> None:
    """Write a game's input features to `levels`, and each seat's unbuilt landmark cost to `costs`.

    `only` is the one seat whose city has changed since the last call, or `EVERYBODY` to encode all
    cities again.
    """
    for seat in range(players):
        row = levels[seat]
        if only < 0 or seat == only:
            costs[seat] = city_levels(layout, game.cities[seat], row)
            for card in range(layout.slots - CARDS - layout.cards):
                slot = CARDS + layout.cards + card
                row[slot] = min(game.closed[seat][card], layout.top[0][slot])
        row[inputs.COINS] = level_of(layout, game.coins[seat])
        row[inputs.SHORTFALL] = level_of(layout, costs[seat] - game.coins[seat])
        row[inputs.INVESTED] = min(game.invested[seat], layout.top[0][inputs.INVESTED])
        row[inputs.PLACE] = seat - game.active + players * (seat < game.active)
    row = levels[players]
    row[inputs.PLAYERS] = players
    row[inputs.OPENING] = min(game.opening, layout.top[1][inputs.OPENING])
    for card in range(layout.cards):
        row[CARDS + card] = min(game.market[card], layout.top[1][CARDS + card])


@vectorized
def shift(
    layout: Layout, totals: Records, sums: Records, now: Records, to: Records, only: int
) -> None:
    """Incrementally update the hidden layer's pre-activations (`sums`) for a new position.

    `now` holds the old input features, and is overwritten with the new ones, `to`. `totals` holds
    the prefix sums of the weights. `only` is the one seat whose city may have changed, or
    `EVERYBODY`.
    """
    table = len(now) - 1
    for seat in range(table + 1):
        old, new, first = now[seat], to[seat], layout.first[int(seat == table)]
        same_city = only >= 0 and only != seat != table
        for slot in range(CARDS if same_city else layout.slots):
            if old[slot] != new[slot]:
                before, after = totals[first[slot] + old[slot]], totals[first[slot] + new[slot]]
                if seat != table:
                    _add_difference(sums[seat], after[0], before[0])
                _add_difference(sums[table], after[1], before[1])
                old[slot] = new[slot]


@vectorized
def shift_back(
    layout: Layout, gradient: Records, errors: Records, now: Records, to: Records
) -> None:
    """Backpropagate `shift`: copy `to` to `now`, and update the gradient of each changed input.

    `errors` is a cumulative sum over the turns. It is subtracted when a level starts and added when
    it ends, which leaves the errors of the turns that had that level.
    """
    table = len(now) - 1
    for seat in range(table + 1):
        old, new, first = now[seat], to[seat], layout.first[int(seat == table)]
        for slot in range(layout.slots):
            if old[slot] != new[slot]:
                before, after = gradient[first[slot] + old[slot]], gradient[first[slot] + new[slot]]
                if seat != table:
                    _pass_on(errors[seat], before[0], after[0])
                _pass_on(errors[table], before[1], after[1])
                old[slot] = new[slot]


# These loops take their length from an array. Given a constant, LLVM unrolls them instead of
# using vector instructions.
@vectorized
def _add_difference(total: Records, plus: Records, minus: Records) -> None:
    for unit in range(len(total)):
        total[unit] += plus[unit] - minus[unit]


@vectorized
def _pass_on(amount: Records, plus: Records, minus: Records) -> None:
    for unit in range(len(amount)):
        plus[unit] += amount[unit]
        minus[unit] -= amount[unit]


@vectorized
def _relu_sum(own: Records, shared: Records) -> np.float32:
    total = _ZERO
    for unit in range(len(own)):
        total += max(own[unit] + shared[unit], _ZERO)
    return total


@not_inlined
def chances(sums: Records, out: list[float]) -> None:
    """Write each seat's win chance to `out`, by applying ReLU and softmax to `sums`."""
    players, half, total = len(sums) - 1, sums.shape[1] // 2, 0.0
    shared = sums[players]
    for seat in range(players):
        score = _relu_sum(sums[seat, :half], shared[:half])
        score -= _relu_sum(sums[seat, half:], shared[half:])
        out[seat] = math.exp(min(max(float(score) * OUTPUT_WEIGHT, -200.0), 200.0))
        total += out[seat]
    for seat in range(players):
        out[seat] /= total


@compiled
def copy_chances(source: list[float], target: list[float]) -> None:
    """Copy each seat's win chance. A loop compiles much faster than a slice assignment."""
    for seat in range(MAX_PLAYERS):
        target[seat] = source[seat]


@vectorized
def add_errors(sums: Records, errors: Records, seat: int, error: float) -> None:
    """Backpropagate the error in a seat's win chance to the ReLU units that are active."""
    table, units = len(sums) - 1, sums.shape[1]
    own, shared, size = sums[seat], sums[table], np.float32(error * OUTPUT_WEIGHT)
    for row in (errors[seat], errors[table]):
        for unit in range(units):
            signed = size if 2 * unit < units else -size
            row[unit] += signed if own[unit] + shared[unit] > _ZERO else _ZERO
