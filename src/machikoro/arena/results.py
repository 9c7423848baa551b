"""The outcome of a match."""

import math
from collections.abc import Mapping

from attrs import field, frozen

from machikoro._checks import Z_95


@frozen
class MatchResult:
    """What `match` returns. Bots are in the order in which they were given."""

    names: tuple[str, ...]
    """The bots' names."""
    games: int
    """How many games were played."""
    wins: tuple[int, ...]
    """How many games each bot won."""
    unfinished: int
    """How many games reached the turn limit."""
    lengths: Mapping[int, int] = field(repr=False)
    """A histogram of the finished games, from the number of turns to the number of games."""
    built: Mapping[str, int] = field(repr=False)
    """For each card id, how many times it was built."""
    earned: Mapping[str, int] = field(repr=False)
    """For each card id, the coins that players received through it.

    Starting cards earn too, and a landmark's bonus counts for the card that it adds to.
    """
    wins_by_seat: tuple[int, ...] = field(default=(), repr=False)
    """How many games were won from each seat, by whichever bot sat there. Seat 0 moves first."""

    @property
    def win_rates(self) -> tuple[float, ...]:
        """The share of all the games, unfinished ones included, that each bot won."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """The 95% Wilson confidence interval of each win rate, as its lower and upper end."""
        return tuple(wilson(wins, self.games) for wins in self.wins)

    @property
    def mean_turns(self) -> float | None:
        """The mean length of a finished game, or ``None`` if none finished."""
        finished = self.games - self.unfinished
        turns = sum(length * games for length, games in self.lengths.items())
        return turns / finished if finished else None


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Return the 95% Wilson confidence interval of a share of games."""
    prior = Z_95**2
    middle = (wins + prior / 2) / (games + prior)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + prior / 4) / (games + prior)
    return (middle - reach if wins else 0.0), (middle + reach if wins < games else 1.0)
