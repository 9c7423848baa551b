"""Many games, stepped together by the caller's actions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Self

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
from machikoro.fast.kernel import phases, stepping
from machikoro.fast.kernel.play import NO_ACTION, Options
from machikoro.fast.kernel.records import Records, blank
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.simulation import stream_key
from machikoro.fast.states import check_overflow, room_for, to_record, to_state
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules

if TYPE_CHECKING:  # Or the manual would spell the alias out in full.
    from numpy.typing import ArrayLike


class Step(NamedTuple):
    """Where a batch stands. Each array has a row for each game, and is the caller's to keep."""

    observations: NDArray[np.float32]
    """What the active seat sees, laid out as in `machikoro.envs`."""
    masks: NDArray[np.bool_]
    """Which of `Batch.actions` are legal. None are, in a game that has ended."""
    active: NDArray[np.int8]
    """The seat that is to act or, in a game that has been won, the winner."""
    rewards: NDArray[np.float32]
    """By seat, what the last step paid. A win pays 1, and the losers share -1."""
    terminated: NDArray[np.bool_]
    """Whether somebody has won."""
    truncated: NDArray[np.bool_]
    """Whether the game has reached the turn limit with no winner."""


class Batch:
    """Games that each wait for a decision. Dice and draws are played for the caller.

    A copy, shallow or deep, has games of its own, which go on with the same dice.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: How many players each game has, from 2 to 5.
        games: How many games to hold.
        seed: Decides the dice and draws of every game, including those after a `reset`.
        max_turns: After so many turns, a game is truncated.

    Raises:
        MachiKoroError: An argument is bad, or so many games do not fit in memory. If a seat's
            coins or a card's earnings pass 10**18 in a game, every method that reads that game
            raises this too, until the game is reset or replaced.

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
        self._codes = np.array([codes.encode(each, tables) for each in self._actions], np.int64)
        self._max_turns = whole(max_turns, "max_turns", 1, 10**9)
        self._rules, self._start = rules_record(tables), to_record(start)
        self._options = blank(Options, len(tables.cards))
        self._seed, self._started = stream_key(seed), 0
        games = whole(games, "the number of games", 1)
        with room_for(games):
            self._games = self._start.repeat(games)
        self._masks: NDArray[np.bool_] | None = None  # Those of the games as they stand, if known.
        self._begin(self._games, np.ones(games, np.bool_))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _games=self._games.copy(), _options=self._options.copy())
        return twin

    def __len__(self) -> int:
        return len(self._games)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action of each index. Seats are counted from the active one, which is 0."""
        return self._actions

    def observe(self) -> Step:
        """Return where the games stand, without playing. The rewards are all 0."""
        check_overflow(self._games)
        games, players, cards = len(self), self._tables.players, len(self._tables.cards)
        with room_for(games):
            observations = np.zeros((games, observation.length(players, cards)), np.float32)
            masks = np.zeros((games, len(self._actions)), np.bool_)
        terminated, truncated = self._ended()
        running = ~(terminated | truncated)
        stepping.look(
            self._rules, self._games, self._options, self._codes, running, observations, masks
        )
        self._masks = masks.copy()
        active, rewards = self._games["active"].astype(np.int8), np.zeros((games, players), "f4")
        return Step(observations, masks, active, rewards, terminated, truncated)

    def step(self, actions: ArrayLike) -> Step:
        """Play one index of `actions` in each game. A game that has ended ignores its index.

        Raises:
            IllegalActionError: An action is not legal. No game has changed.
            MachiKoroError: There is not one index in range for each game.
        """
        chosen = _integers(actions, "the actions")
        if chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} actions, not an array of {chosen.shape}")
        masks = self.observe().masks if self._masks is None else self._masks
        terminated, truncated = self._ended()
        running, indexes = ~(terminated | truncated), chosen.clip(0, len(self._actions) - 1)
        refused = running & ((indexes != chosen) | ~masks[np.arange(len(self)), indexes])
        if refused.any():
            self._refuse(int(refused.argmax()), int(chosen[refused.argmax()]))

        self._masks, played = None, np.where(running, self._codes[indexes], NO_ACTION)
        stepping.advance(self._rules, self._games, played, self._seed, self._started)
        step = self.observe()
        seats = range(self._tables.players)
        for game in np.flatnonzero(running & step.terminated):
            winner = int(step.active[game])
            step.rewards[game] = [observation.reward(len(seats), winner, seat) for seat in seats]
        return step

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Start new games: all of them, or those where an array of booleans is true.

        Raises:
            MachiKoroError: `where` is not one boolean for each game.
        """
        chosen = np.ones(len(self), np.bool_) if where is None else _array(where, "where")
        if chosen.dtype != np.bool_ or chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} booleans, not {shown(where)}")
        self._games[chosen] = self._start[0]
        self._begin(self._games, chosen)
        return self.observe()

    def state(self, game: int) -> State:
        """Return the game with this index as a state of the core.

        Raises:
            MachiKoroError: There is no such game.
        """
        index = whole(game, "the game", 0, len(self) - 1)
        check_overflow(self._games[index : index + 1])
        return to_state(self._games, index, self._tables)

    def set_state(self, game: int, state: State) -> None:
        """Replace one game, and count its turns afresh. If chance is next, it is played.

        Raises:
            MachiKoroError: There is no such game, or the state is of other rules or players, or
                it gives a seat more than 10**12 coins.
        """
        index = whole(game, "the game", 0, len(self) - 1)
        check_same_game(state, self._tables)
        self._games[index] = to_record(state)[0]
        self._begin(self._games[index : index + 1], np.ones(1, np.bool_))

    def _begin(self, games: Records, which: NDArray[np.bool_]) -> None:
        self._masks, actions = None, np.where(which, stepping.BEGIN, NO_ACTION).astype(np.int64)
        stepping.advance(self._rules, games, actions, self._seed, self._started)
        self._started += int(which.sum())

    def _ended(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Return which games have been won, and which have reached the turn limit instead."""
        won = self._games["phase"] == phases.OVER
        return won, ~won & (self._games["turns"] >= self._max_turns)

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
