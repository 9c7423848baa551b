"""Self-play: a network plays games against itself, or against the compiled bots."""

from collections.abc import Sequence
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import Layout, layout_of
from machikoro._parallel import check_stop
from machikoro._players.appraisal import Notes
from machikoro.engine.state import State, board_of
from machikoro.fast.kernel.play import Options
from machikoro.fast.kernel.records import blank, fill
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.lineups import model_records, seat_records
from machikoro.fast.states import check_overflow, to_record
from machikoro.fast.training.episodes import FIRST_TURN, NOW, Episodes, play_episodes
from machikoro.fast.training.weights import Weights
from machikoro.rules.limits import MAX_TURNS


class SelfPlay:
    """Numbered games from one start, with a bot for each seat. `Episodes` explains `barred`."""

    def __init__(
        self, start: State, seed: int, barred: int = NO_CARD, bots: Sequence[object] = ()
    ) -> None:
        tables = board_of(start).tables
        size, layout, rows = len(tables.cards), layout_of(tables), tables.players + 1
        layouts, self._episodes = blank(Layout, size), blank(Episodes, size)
        fill(layouts, 0, attrs.asdict(layout, recurse=False))
        fill(self._episodes, 0, {"seed": seed, "barred": barred})
        self._games = to_record(start).repeat(2)
        self._setup = (
            *(rules_record(tables), to_record(start), model_records(tables)),
            seat_records(bots or ["greedy"] * tables.players, tables),
            *(self._games, blank(Options, size), blank(Notes, size), layouts, self._episodes),
        )
        self._levels = np.zeros((FIRST_TURN + MAX_TURNS + 1, rows, layout.slots), np.int8)
        self._values = np.zeros((len(self._levels), tables.players))
        self._costs = np.zeros(rows, np.int64)

    def play(self, weights: Weights, games: int, **hyperparameters: float) -> tuple[Weights, Any]:
        """Play the next games, and return the gradient and the `Episodes` with their results.

        `hyperparameters` sets fields of `Episodes`, for these games and later ones. If none has
        been set, the network plays its best in every seat.
        """
        check_stop()
        self._episodes["first"] += self._episodes["games"]
        results = dict.fromkeys(("wins", "unfinished", "turns", "built"), 0)
        fill(self._episodes, 0, {"games": games, **results, **hyperparameters})
        totals = np.zeros((len(weights) + 1, *weights.shape[1:]), np.float32)
        by_total = totals.copy()
        np.cumsum(weights, axis=0, out=totals[1:])
        self._levels[NOW] = 0
        sums = np.zeros((2, len(self._costs), weights.shape[2]), np.float32)
        play_episodes(*self._setup, totals, by_total, self._levels, self._values, sums, self._costs)
        check_overflow(self._games)
        return np.cumsum(by_total[:0:-1], axis=0)[::-1], self._episodes[0]

    def last_game(self) -> NDArray[np.int8]:
        """Return the levels after each turn of the game that was played last."""
        return self._levels[FIRST_TURN : FIRST_TURN + self._games["turns"][0]]
