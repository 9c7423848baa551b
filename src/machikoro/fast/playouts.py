"""Scoring options by playing them out with greedy players, for the search bot."""

import math
from collections.abc import Sequence

import numpy as np

from machikoro._arrays import codes
from machikoro._players.appraisal import Notes
from machikoro.engine.actions import Action
from machikoro.engine.state import State, board_of
from machikoro.fast.kernel.games import _score
from machikoro.fast.kernel.play import Options
from machikoro.fast.kernel.records import Records, blank
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.simulation import model_records, seat_records
from machikoro.fast.states import to_record


class Playouts:
    """The scores of some options in one state. Every option meets the same dice."""

    def __init__(self, state: State, seed: int) -> None:
        self._tables = tables = board_of(state).tables
        start, size = to_record(state), len(tables.cards)
        self._setup = (
            *(rules_record(tables), start, model_records(tables)),
            seat_records(["greedy"] * tables.players, tables),
            *(start.copy(), blank(Options, size), blank(Notes, size), seed),
        )
        self._scores: dict[Action, Records] = {}

    def run(self, options: Sequence[Action], games: int) -> None:
        """Play each option out so many more times."""
        for option in options:
            before, scores = self._scores.get(option, np.empty(0)), np.empty(games)
            _score(*self._setup, len(before), codes.encode(option, self._tables), scores)
            self._scores[option] = np.concatenate([before, scores])

    def lead(self, option: Action, other: Action, caution: float) -> float:
        """Return an option's mean lead over another, less so many standard errors."""
        games = min(len(self._scores[option]), len(self._scores[other]))
        if games < 2:
            return 0.0
        leads = self._scores[option][:games] - self._scores[other][:games]
        return float(leads.mean() - caution * leads.std() / math.sqrt(games - 1))
