"""Observations and rewards for reinforcement learning. The docs give the versioned layout."""

from itertools import accumulate
from typing import Any

from machikoro._arrays.board import NO_CARD, PHASES, NumericBoard
from machikoro._frozen import FrozenMap

VERSION = 1
# A float32 represents every integer up to 2**24 exactly.
CEILING = 2**24

_PHASE_COUNT = len(PHASES)
_TURN_FIGURES = (
    *("total", "throwing", "rerolled", "built", "again", "opening"),
    *("copies_left", "offered_closed", "extra_total", "earned"),
)


def slices(players: int, cards: int) -> FrozenMap[str, slice]:
    """Return where each part of an observation lies, in the order that `observe` writes them."""
    seat = {"active": 1, "coins": 1, "invested": 1, "city": cards, "closed": cards}
    sizes = {f"{name}_{place}": size for place in range(players) for name, size in seat.items()}
    sizes |= dict.fromkeys(("market", "deck", "asking", "offered"), cards)
    sizes |= {"phase": _PHASE_COUNT, "dice": 2} | dict.fromkeys(_TURN_FIGURES, 1)
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return FrozenMap((name, slice(end - size, end)) for (name, size), end in ends)


def length(players: int, cards: int) -> int:
    """Return how many numbers an observation has."""
    return sum(part.stop - part.start for part in slices(players, cards).values())


def observe(game: NumericBoard, players: int, cards: int, viewer: int, out: Any) -> None:
    """Write the observation of the seat `viewer` into `out`, which must be all zeros."""
    at = 0
    for distance in range(players):
        seat = (viewer + distance) % players
        out[at] = seat == game.active
        out[at + 1] = min(game.coins[seat], CEILING)
        out[at + 2] = min(game.invested[seat], CEILING)
        at = _copy(game.cities[seat], cards, out, at + 3)
        at = _copy(game.closed[seat], cards, out, at)
    at = _copy(game.market, cards, out, at)
    at = _copy(game.deck, cards, out, at)

    copies_left = 0
    if game.task_count:
        out[at + game.tasks[game.task_count - 1][1]] = 1
        copies_left = game.tasks[game.task_count - 1][2]
    if game.offered != NO_CARD:
        out[at + cards + game.offered] = 1
    out[at + 2 * cards + game.phase] = 1
    at += 2 * cards + _PHASE_COUNT

    _copy(game.dice, game.dice_count, out, at)
    turn = (game.total, game.throwing, game.rerolled, game.built, game.again, game.opening)
    pause = (copies_left, game.offered_closed, game.extra_total, game.earned)
    _copy(pause, len(pause), out, _copy(turn, len(turn), out, at + 2))


def _copy(values: Any, count: int, out: Any, at: int) -> int:
    at &= 0xFFFFFF  # Tells the compiler that no index is negative, so that it can use SIMD.
    for place in range(count):
        out[at + place] = values[place]
    return at + count


def reward(players: int, winner: int, seat: int) -> float:
    """Return a seat's final reward: 1 for the winner, and -1 / (players - 1) for each loser."""
    return 1.0 if seat == winner else -1.0 / (players - 1)
