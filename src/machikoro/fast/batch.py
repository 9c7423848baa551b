"""Many games, stepped together by the caller's actions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from machikoro._arrays import codes, observation
from machikoro._checks import shown, whole
from machikoro._players.appraisal import Notes
from machikoro.engine.actions import Action
from machikoro.engine.lookups import all_actions, seen_from
from machikoro.engine.play import why_not
from machikoro.engine.positions import check_same_game, new_game
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables
from machikoro.errors import IllegalActionError, MachiKoroError
from machikoro.fast.kernel import stepping
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.play import Options
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.kernel.winning import search_buffers
from machikoro.fast.lineups import model_records, seat_records
from machikoro.fast.simulation import stream_key
from machikoro.fast.states import allocating, check_overflow, to_record, to_state
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules

if TYPE_CHECKING:  # Otherwise the docs would expand the alias in full.
    from numpy.typing import ArrayLike


class Step(NamedTuple):
    """A batch's observations and results. Each array is a new one, with a row for each game."""

    observations: NDArray[np.float32]
    """What the active seat sees, laid out as in `machikoro.envs`."""
    masks: NDArray[np.bool_]
    """Which of `Batch.actions` are legal. None are, in a game that has ended."""
    active: NDArray[np.int8]
    """The seat that is to act or, in a game that has been won, the winner."""
    rewards: NDArray[np.float32]
    """By game and seat, the last step's reward. A win pays 1, and the losers share -1."""
    terminated: NDArray[np.bool_]
    """Whether somebody has won."""
    truncated: NDArray[np.bool_]
    """Whether the game has reached the turn limit with no winner."""


class Batch:
    """A vectorized environment: many games, each waiting for a decision.

    Dice and draws are played for the caller.

    A batch that is copied or pickled has games of its own, which go on with the same dice.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: How many players each game has, from 2 to 5.
        games: How many games to hold.
        seed: Decides the dice and draws of every game, including those after a `reset`.
        max_turns: The turn limit, at which a game is truncated.
        auto_reset: Whether `step` replaces a game that ends with a new one. It then reports the
            rewards and flags of the old game, and the observation, mask and seat of the new one.
        skip_forced: Whether every decision that has one legal action is played for the caller.

    Raises:
        MachiKoroError: An argument is bad, or the games do not fit in memory. If a seat's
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
        auto_reset: bool = False,
        skip_forced: bool = False,
    ) -> None:
        self._new_game = new_game(players, rules)
        tables, cards = self._tables, len(self._tables.cards)
        self._codes = np.array([codes.encode(each, tables) for each in self.actions], np.int64)
        parts = np.array([codes.parts(code) for code in self._codes]).T
        self._places = np.zeros(parts.max(axis=1) + 1, np.int32)
        self._places[*parts] = range(len(self._codes))
        self._length = observation.length(tables.players, cards)
        self._settings = blank(stepping.Settings, cards)
        settings = {
            "max_turns": whole(max_turns, "max_turns", 1, 10**9),
            "seed": stream_key(seed),
            "auto_reset": _flag(auto_reset, "auto_reset"),
            "skip_forced": _flag(skip_forced, "skip_forced"),
        }
        fill(self._settings, 0, settings)
        self._start = to_record(self._new_game)
        self._options = blank(Options, cards)
        games = whole(games, "the number of games", 1)
        with allocating(games):
            self._games = self._start.repeat(games)
            self._masks = np.zeros((games, len(self._codes)), np.bool_)
        self._advance(stepping.BEGIN, np.ones(games, np.int64))

    def __copy__(self) -> Self:
        return self.copy()

    def __len__(self) -> int:
        return len(self._games)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action of each index. Seats are counted from the active one, which is 0."""
        return all_actions(self._new_game.rules, self._new_game.players)

    @property
    def observation_slices(self) -> Mapping[str, slice]:
        """Where each part of an observation lies, by the names in :doc:`/environments`."""
        return observation.slices(self._tables.players, len(self._tables.cards))

    def observe(self) -> Step:
        """Return the games' current observations and masks, without playing. All rewards are 0."""
        return self._checked(*self._advance(stepping.BEGIN, np.zeros(len(self), np.int64)))

    def step(self, actions: ArrayLike) -> Step:
        """Play one index of `actions` in each game. A game that has ended ignores its index.

        Raises:
            IllegalActionError: An action is not legal. No game has changed.
            MachiKoroError: There is not one index in range for each game.
        """
        chosen = _integers(actions, "the actions")
        if chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} actions, not an array of {chosen.shape}")
        result, step = self._advance(stepping.PLAY, chosen)
        if result >= 0:
            self._refuse(result, int(chosen[result]))
        return self._checked(result, step)

    def reset(self, where: ArrayLike | None = None) -> Step:
        """Start new games: all of them, or those where an array of booleans is true.

        Raises:
            MachiKoroError: `where` is not one boolean for each game.
        """
        chosen = np.ones(len(self), np.bool_) if where is None else _array(where, "where")
        if chosen.dtype != np.bool_ or chosen.shape != (len(self),):
            raise MachiKoroError(f"expected {len(self)} booleans, not {shown(where)}")
        _bytes(self._games)[chosen] = _bytes(self._start)
        return self._checked(*self._advance(stepping.BEGIN, chosen.astype(np.int64)))

    def look_ahead(self) -> NDArray[np.float32]:
        """Return the observation after each legal action of each game, without playing any.

        There is a row for each true entry of the masks, in the order of ``masks.nonzero()``. It is
        what the seat that acted sees after that one action, before any dice, draw or forced move.

        >>> from machikoro import fast
        >>> batch = fast.Batch("base", players=2, games=1)
        >>> batch.set_state(0, mk.resolve_roll(mk.position([1, 1], [[], []], "base"), [6]).state)
        >>> [str(batch.actions[index]) for index in batch.observe().masks.nonzero()[1]]
        ['build wheat_field', 'build ranch', 'build bakery', 'end']
        >>> batch.look_ahead()[:, batch.observation_slices["coins_0"]].tolist()
        [[0.0], [0.0], [0.0], [1.0]]
        """
        check_overflow(self._games)
        with allocating(len(self)):
            games, indexes = np.divmod(np.flatnonzero(self._masks), len(self._codes))
            observations = np.zeros((len(games), self._length), np.float32)
        trial = blank(GameRecord, len(self._tables.cards))
        stepping.look_ahead(
            self._rules, self._codes, self._games, games, indexes, trial, observations
        )
        return observations

    def bot_actions(
        self, bot: str | Callable[[State, Random], Action] = "greedy"
    ) -> NDArray[np.int64]:
        """Return the index that a bot chooses in each game, or 0 in a game that has ended.

        Nothing is played, and the dice to come do not change.

        Args:
            bot: ``"random"``, ``"greedy"`` or a `~machikoro.bots.BuyList`.

        Raises:
            MachiKoroError: The bot is not one of those.

        >>> from machikoro import fast
        >>> batch = fast.Batch("base", players=2, games=3)
        >>> batch.step(batch.bot_actions("greedy")).active.tolist()
        [0, 0, 0]
        """
        check_overflow(self._games)
        tables, indexes = self._tables, np.zeros(len(self), np.int64)
        player = model_records(tables), seat_records([bot], tables)
        room = blank(Notes, len(tables.cards)), *search_buffers(len(tables.cards))
        stepping.ask_player(
            self._rules, self._settings, self._places, self._games, *player, *room, indexes
        )
        return indexes

    def copy(self, games: ArrayLike | None = None, *, seed: int | None = None) -> Self:
        """Return an independent batch with the same options, and copies of some or all games.

        Args:
            games: The indexes of the games to copy, which may repeat. The default is all of them.
            seed: Gives each copy dice and draws of its own. Without it, a copy goes on with those
                of its original, so a search should pass one or it will see the future.

        Raises:
            MachiKoroError: `games` is not a list of at least one index in range, or the seed is
                not a whole number.

        >>> from machikoro import fast
        >>> len(fast.Batch("base", players=2, games=3).copy([2] * 100, seed=1))
        100
        """
        chosen = np.arange(len(self)) if games is None else self._indexes(games)
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._settings, twin._options = self._settings.copy(), self._options.copy()
        with allocating(len(chosen)):
            twin._games = _bytes(self._games).take(chosen, axis=0).view(self._games.dtype)[:, 0]
            twin._masks = self._masks[chosen]
        if seed is not None:
            fill(twin._settings, 0, {"seed": stream_key(seed), "started": 0})
            twin._advance(stepping.BEGIN, np.ones(len(chosen), np.int64))
        return twin

    def state(self, game: int) -> State:
        """Return the game with this index as an ordinary `~machikoro.State`.

        Raises:
            MachiKoroError: There is no such game.
        """
        index = whole(game, "the game", 0, len(self) - 1)
        check_overflow(self._games[index : index + 1])
        return to_state(self._games, index, self._tables)

    def set_state(self, game: int, state: State) -> None:
        """Replace one game with `state`, and reset its turn count.

        Any dice or draws that come next are played. So are forced moves, with ``skip_forced``.

        Raises:
            MachiKoroError: There is no such game, or the state is of other rules or players, or
                it gives a seat more than 10**12 coins.
        """
        index = whole(game, "the game", 0, len(self) - 1)
        check_same_game(state, self._tables)
        self._games[index] = to_record(state)[0]
        self._advance(stepping.BEGIN, np.ones(1, np.int64), slice(index, index + 1))

    # These two are properties, not attributes, so that `pickle` and `deepcopy` do not copy them.
    @property
    def _tables(self) -> Tables:
        return board_of(self._new_game).tables

    @property
    def _rules(self) -> Records:
        return rules_record(self._tables)

    def _advance(
        self, job: int, orders: NDArray[np.int64], which: slice = slice(None)
    ) -> tuple[int, Step]:
        """Run `stepping.advance` on the games in `which`. Return its result and their `Step`."""
        count, masks = len(orders), self._masks[which]
        with allocating(count):
            observations = np.zeros((count, self._length), np.float32)
        active, rewards = np.zeros(count, np.int8), np.zeros((count, self._tables.players), "f4")
        report = active, rewards, np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        setup = self._rules, self._start, self._settings, self._options, self._codes, self._places
        games = self._games[which]
        result = stepping.advance(*setup, job, games, orders, masks, observations, *report)
        return result, Step(observations, masks.copy(), *report)

    def _checked(self, result: int, step: Step) -> Step:
        if result == stepping.OVERFLOWED:
            check_overflow(self._games)
        return step

    def _indexes(self, games: ArrayLike) -> NDArray[np.int64]:
        array = _array(games, "the games")
        if array.ndim != 1 or not array.size:
            raise MachiKoroError(f"expected a list of at least one game, not {shown(games)}")
        indexes = _integers(array, "the games")
        for index in (indexes.min(), indexes.max()):
            whole(int(index), "the game", 0, len(self) - 1)
        return indexes

    def _refuse(self, game: int, index: int) -> None:
        whole(index, f"the action of game {game}", 0, len(self._codes) - 1)
        state = self.state(game)
        refusal = why_not(state, seen_from(self.actions[index], -state.active, state.players))
        assert refusal is not None
        raise IllegalActionError(evolve(refusal, message=f"game {game}: {refusal}"))


def _bytes(records: Records) -> NDArray[np.uint8]:
    """Return records as rows of bytes, which NumPy copies whole and not field by field."""
    return records.view(np.uint8).reshape(len(records), -1)


def _flag(value: object, what: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise MachiKoroError(f"{what} must be True or False, not {shown(value)}")
    return bool(value)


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
