"""Many games, stepped together by the caller's actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from machikoro._arrays import codes, observation
from machikoro._checks import shown, whole
from machikoro.engine.actions import Action
from machikoro.engine.lookups import all_actions, seen_from
from machikoro.engine.play import why_not
from machikoro.engine.positions import check_same_game, new_game
from machikoro.engine.state import State, board_of
from machikoro.errors import IllegalActionError, MachiKoroError
from machikoro.fast.kernel import stepping
from machikoro.fast.kernel.play import Options
from machikoro.fast.kernel.records import blank
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.simulation import stream_key
from machikoro.fast.states import to_record, to_state
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules

if TYPE_CHECKING:  # Or the manual would spell the alias out in full.
    from numpy.typing import ArrayLike


class Step(NamedTuple):
    """Where a batch stands. Each array has a row for each game, and is the caller's to keep."""

    observations: NDArray[np.float32]
    """What the active seat sees, as in the other environments."""
    masks: NDArray[np.bool_]
    """Which of `Batch.actions` are legal. None are, in a game that has ended."""
    active: NDArray[np.int8]
    """The seat that is to act."""
    rewards: NDArray[np.float32]
    """By seat, what the last step paid. A win pays 1, and the losers share -1."""
    terminated: NDArray[np.bool_]
    """Whether somebody has won."""
    truncated: NDArray[np.bool_]
    """Whether the turn limit has been reached instead."""


class Batch:
    """Games that each wait for a decision. Dice and draws are played for the caller.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: 2 to 5.
        games: How many games to hold.
        seed: Decides the dice and draws of every game, including those after a `reset`.
        max_turns: After so many turns, a game is truncated.

    >>> from machikoro import fast
    >>> batch = fast.Batch("online", players=2, games=256)
    >>> step = batch.observe()
    >>> step = batch.step(step.masks.argmax(axis=1))
    >>> step.observations.shape, batch.state(0).phase is mk.Phase.BUILD
    ((256, 290), True)
    """

    def __init__(
        self,
        rules: Rules | str,
        players: int,
        games: int,
        seed: int = 0,
        *,
        max_turns: int = MAX_TURNS,
    ) -> None:
        start = new_game(players, rules)
        self._tables = tables = board_of(start).tables
        self._actions = all_actions(rules, players)
        self._codes = np.array([codes.encode(action, tables) for action in self._actions])
        self._max_turns = whole(max_turns, "max_turns", 1, 10**9)
        self._rules, self._start = rules_record(tables), to_record(start)
        self._games = self._start.repeat(whole(games, "the number of games", 1))
        self._options = blank(Options, len(tables.cards))
        self._seed, self._started = stream_key(seed), 0
        self._begin(np.arange(len(self)))

    def __len__(self) -> int:
        return len(self._games)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action of each index. Seats are counted from the active one, which is 0."""
        return self._actions

    def observe(self) -> Step:
        """Return where the games stand, without playing."""
        return self._step(np.zeros((len(self), self._tables.players), np.float32))

    def step(self, actions: ArrayLike) -> Step:
        """Play one index of `actions` in each game. A game that has ended ignores its index.

        Raises:
            IllegalActionError: An action is not legal. No game has changed.
            MachiKoroError: There is not one index in range for each game.
        """
        chosen = _integers(actions, "the actions")
        if chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} actions, not an array of {chosen.shape}")
        rewards = np.zeros((len(self), self._tables.players), np.float32)
        refused = stepping.step(
            self._rules, self._games, self._options, self._codes, self._max_turns, chosen, rewards
        )
        if refused >= 0:
            self._refuse(refused, int(chosen[refused]))
        return self._step(rewards)

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Start new games: all of them, or those where an array of booleans is true."""
        chosen = np.ones(len(self), np.bool_) if where is None else _array(where, "where")
        if chosen.dtype != np.bool_ or chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} booleans, not {shown(where)}")
        self._games[chosen] = self._start[0]
        self._begin(np.flatnonzero(chosen))
        return self.observe()

    def state(self, game: int) -> State:
        """Return one game as a state of the core."""
        return to_state(self._games, whole(game, "the game", 0, len(self) - 1), self._tables)

    def set_state(self, game: int, state: State) -> None:
        """Replace one game, and count its turns afresh. If chance is next, it is played."""
        index = whole(game, "the game", 0, len(self) - 1)
        check_same_game(state, self._tables)
        self._games[index] = to_record(state)[0]
        self._begin(np.array([index]))

    def _begin(self, games: NDArray[np.intp]) -> None:
        stepping.begin(self._rules, self._games, games, self._seed, self._started)
        self._started += len(games)

    def _step(self, rewards: NDArray[np.float32]) -> Step:
        games, tables = len(self), self._tables
        step = Step(
            np.zeros((games, observation.length(tables.players, len(tables.cards))), np.float32),
            np.zeros((games, len(self._actions)), np.bool_),
            self._games["active"].astype(np.int8),
            rewards,
            np.zeros(games, np.bool_),
            np.zeros(games, np.bool_),
        )
        stepping.look(
            *(self._rules, self._games, self._options, self._codes, self._max_turns),
            *(step.observations, step.masks, step.terminated, step.truncated),
        )
        return step

    def _refuse(self, game: int, index: int) -> None:
        whole(index, f"the action of game {game}", 0, len(self._actions) - 1)
        state = self.state(game)
        refusal = why_not(state, seen_from(self._actions[index], -state.active, state.players))
        assert refusal is not None
        raise IllegalActionError(evolve(refusal, message=f"game {game}: {refusal}"))


def _array(values: ArrayLike, what: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise MachiKoroError(f"{what} must be an array, not {shown(values)}") from None


def _integers(values: ArrayLike, what: str) -> NDArray[np.int64]:
    array = _array(values, what)
    if array.dtype.kind not in "iu":
        raise MachiKoroError(f"{what} must be whole numbers, not {array.dtype}")
    return array.astype(np.int64)
