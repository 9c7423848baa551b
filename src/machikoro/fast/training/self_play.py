"""Self-play: a network plays games against itself, or against the compiled bots."""

from collections.abc import Sequence
from typing import Any, NamedTuple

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
from machikoro.fast.training.episodes import play_episodes
from machikoro.fast.training.job import FIRST_TURN, NOW, Buffers, SelfPlayJob
from machikoro.fast.training.throws import ThrowTable
from machikoro.fast.training.weights import Weights
from machikoro.rules.limits import MAX_TURNS


class Played(NamedTuple):
    """The gradient and the game results of one batch of self-play games."""

    gradient: Weights
    counts: Any
    """The `SelfPlayJob`, with its counts of wins, turns and so on."""
    results: NDArray[np.float64]
    """By game and seat, 1 for a win or else 0, corrected for luck and exploration (`episodes`)."""


class SelfPlay:
    """Plays batches of self-play games from one start state.

    `bots` has the compiled bot of each seat, which is greedy by default. `barred` is a card that
    only the learner may build; see `SelfPlayJob`.
    """

    def __init__(
        self, start: State, seed: int, barred: int = NO_CARD, bots: Sequence[object] = ()
    ) -> None:
        tables = board_of(start).tables
        size, layout, players = len(tables.cards), layout_of(tables), tables.players
        layouts, self._job = blank(Layout, size), blank(SelfPlayJob, size)
        fill(layouts, 0, attrs.asdict(layout, recurse=False))
        fill(self._job, 0, {"seed": seed, "barred": barred})
        seats = seat_records(bots or ["greedy"] * players, tables)
        self._games = to_record(start).repeat(3)  # The game, and two copies to try moves on.
        self._setup = (
            *(rules_record(tables), to_record(start), layouts, self._job),
            (model_records(tables), seats, blank(Options, size), blank(Notes, size)),
            *(self._games, blank(ThrowTable, size)),
        )
        self._levels = np.zeros((FIRST_TURN + MAX_TURNS, players + 1, layout.slots), np.int8)
        self._corrections = np.zeros((MAX_TURNS + 1, players))

    def play(self, weights: Weights, games: int, **settings: float) -> Played:
        """Play `games` more games with these weights, and return the gradient and the results.

        `settings` sets fields of `SelfPlayJob`, for these games and later ones. If none has been
        set, the network makes its best purchases in every seat.
        """
        check_stop()
        self._job["first"] += self._job["games"]
        counts = dict.fromkeys(("wins", "unfinished", "turns", "built"), 0)
        fill(self._job, 0, {"games": games, **counts, **settings})
        totals = np.zeros((len(weights) + 1, *weights.shape[1:]), np.float32)
        by_total, rows = np.zeros_like(totals), self._levels.shape[1]
        np.cumsum(weights, axis=0, out=totals[1:])
        self._levels[NOW] = 0
        sums, errors = np.zeros((2, rows, weights.shape[2]), np.float32)
        buffers = Buffers(totals, self._levels, sums, np.zeros(rows, np.int64))
        results = np.zeros((games, rows - 1))
        play_episodes(*self._setup, buffers, self._corrections, errors, by_total, results)
        check_overflow(self._games[:1])
        return Played(np.cumsum(by_total[:0:-1], axis=0)[::-1], self._job[0], results)

    def last_game(self) -> NDArray[np.int8]:
        """Return the encoded position after each turn of the last game that was learned from."""
        return self._levels[FIRST_TURN : FIRST_TURN + self._games["turns"][0]]
