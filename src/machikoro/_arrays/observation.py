"""What a learning agent sees, and is paid. The layout is in the docs, and has a version."""

from typing import Any

from machikoro._arrays.board import NO_CARD, PHASES, Flat

VERSION = 1
# The largest whole number below which a float32 holds every one exactly.
CEILING = 2**24

_PHASE_COUNT = len(PHASES)
_TURN_FIGURES = 12


def length(players: int, cards: int) -> int:
    """Return how many numbers an observation has."""
    return players * (3 + 2 * cards) + 4 * cards + _PHASE_COUNT + _TURN_FIGURES


def observe(g: Flat, players: int, cards: int, viewer: int, out: Any) -> None:
    """Write what a seat sees into an array of zeros."""
    at = 0
    for distance in range(players):
        seat = (viewer + distance) % players
        out[at] = seat == g.active
        out[at + 1] = min(g.coins[seat], CEILING)
        out[at + 2] = min(g.invested[seat], CEILING)
        at = _copy(g.cities[seat], cards, out, at + 3)
        at = _copy(g.closed[seat], cards, out, at)
    at = _copy(g.market, cards, out, at)
    at = _copy(g.deck, cards, out, at)

    copies_left = 0
    if g.task_count:
        out[at + g.tasks[g.task_count - 1][1]] = 1
        copies_left = g.tasks[g.task_count - 1][2]
    if g.offered != NO_CARD:
        out[at + cards + g.offered] = 1
    out[at + 2 * cards + g.phase] = 1
    at += 2 * cards + _PHASE_COUNT

    _copy(g.dice, g.dice_count, out, at)
    turn = (g.total, g.throwing, g.rerolled, g.built, g.again, g.opening)
    pause = (copies_left, g.offered_closed, g.extra_total, g.earned)
    _copy(pause, len(pause), out, _copy(turn, len(turn), out, at + 2))


def _copy(values: Any, count: int, out: Any, at: int) -> int:
    for place in range(count):
        out[at + place] = values[place]
    return at + count


def reward(players: int, winner: int, seat: int) -> float:
    """Return a seat's reward at the win. The rewards add up to 0."""
    return 1.0 if seat == winner else -1.0 / (players - 1)
