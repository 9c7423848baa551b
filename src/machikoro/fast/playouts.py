"""Scoring options by playing them out with greedy players, for the search bot."""

import math
from collections.abc import Sequence

import numpy as np

from machikoro._arrays import codes
from machikoro.engine.actions import Action
from machikoro.engine.state import State
from machikoro.fast.kernel.records import Records
from machikoro.fast.lineups import Lineup

_MAX_TURNS = 300
# A playout scores 1 for a win, plus 1 for each 50 coins of lead (limited to -3 to 3). The lead is
# included because it has less variance than the win alone.
_MARGIN, _MAX_MARGINS = 50.0, 3.0


class Playouts:
    """Playout scores for the options in one state. All use the same dice, to reduce variance."""

    def __init__(self, state: State, seed: int) -> None:
        self._lineup = Lineup(state, ["greedy"] * state.players)
        self._seed, self._seat = seed, state.active
        self._scores: dict[Action, Records] = {}

    def run(self, options: Sequence[Action], games: int) -> None:
        """Play each option out to the end in `games` more games."""
        for option in options:
            before = self._scores.get(option, np.empty(0))
            numbers = range(len(before), len(before) + games)
            action = codes.encode(option, self._lineup.tables)
            outcomes = self._lineup.play(self._seed, numbers, _MAX_TURNS, action=action)
            margins = np.clip(outcomes["lead"] / _MARGIN, -_MAX_MARGINS, _MAX_MARGINS)
            scores = margins + (outcomes["winner"] == self._seat)
            self._scores[option] = np.concatenate([before, scores])

    def lead(self, option: Action, other: Action, caution: float) -> float:
        """Return the mean score lead of `option` over `other`, minus `caution` standard errors."""
        games = min(len(self._scores[option]), len(self._scores[other]))
        if games < 2:
            return 0.0
        leads = self._scores[option][:games] - self._scores[other][:games]
        return float(leads.mean() - caution * leads.std() / math.sqrt(games - 1))
