"""A game in progress: a state, with seeded dice, a history and undo."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from operator import attrgetter
from typing import NamedTuple

from machikoro._checks import as_integer, shown
from machikoro.engine import chance
from machikoro.engine.actions import Action, Dice, Draw, End
from machikoro.engine.events import Adjusted, Event
from machikoro.engine.host import adjusting, leaving, steps
from machikoro.engine.phases import Phase
from machikoro.engine.play import apply, as_action, legal_actions
from machikoro.engine.positions import new_game
from machikoro.engine.state import State, Transition, board_of
from machikoro.engine.summary import CardSummary, summarize
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal
from machikoro.rules.ruleset import Rules

_SEED_BITS = 512
STEP_UNIT = 1_000_000  # `Game.step` is the number of actions times this, plus a checksum.


class _Moment(NamedTuple):
    """A snapshot of a game's state and counters. Undo restores an earlier snapshot."""

    state: State
    length: int = 0
    """The number of actions in the history at this snapshot."""
    checksum: int = 0
    """A checksum of the seed and of the string form of every action in the history."""
    turns: int = 0
    draws: int = 0
    """How many cards have been drawn in this turn."""
    throws: int = 0
    """How many times dice have been thrown in this turn."""

    @property
    def step(self) -> int:
        return self.length * STEP_UNIT + self.checksum % STEP_UNIT


class Game:
    """A game in progress. It rolls dice and draws cards for you, keeps a history, and can undo.

    Args:
        players: How many players there are, from 2 to 5.
        rules: The rules, or a bundled ruleset's id.
        seed: Decides every die and draw, the same way on every platform and version. By default
            it is 128 secret random bits. Anyone who knows it can foresee the dice.
        manual_chance: Leave dice and draws to the caller, who plays them like any other action.

    Raises:
        MachiKoroError: The number of players is out of range, the seed is not a whole number of
            under 512 bits, or `manual_chance` is not a boolean.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> game = mk.Game(players=3, seed=7)
    >>> game.play("roll 1")[0]
    Rolled(seat=0, dice=(3,), card=None)
    >>> [str(action) for action in game.history]
    ['roll 1', 'dice 3']
    >>> game.undo()
    >>> game.state == mk.new_game(3)
    True
    """

    tags: dict[str, str]
    """Your own notes, such as the players' names. They are kept in a save and affect nothing."""

    def __init__(
        self,
        players: int = 2,
        rules: Rules | str = "online",
        seed: int | None = None,
        *,
        manual_chance: bool = False,
    ) -> None:
        self._begin(new_game(players, rules), seed, manual_chance=manual_chance)

    @classmethod
    def from_state(
        cls, state: State, seed: int | None = None, *, manual_chance: bool = False
    ) -> "Game":
        """Return a game that starts from any state, such as a `position`.

        The other arguments are those of `Game`.

        .. warning::
           A seed's dice are counted from the start of a game, so ``from_state(game.state,
           game.seed)`` throws the dice of that game's first turns again, which its players have
           seen. To go on with a game, use `adjust` or a save, or leave the seed out.

        Raises:
            MachiKoroError: The first argument is not a state, or `Game` would refuse another.

        >>> game = mk.Game.from_state(mk.position([9, 0], [["mine"], []]), manual_chance=True)
        >>> _ = game.play("roll 1")
        >>> game.play("dice 4")
        (Rolled(seat=0, dice=(4,), card=None),)
        """
        board_of(state)
        game = cls.__new__(cls)
        game._begin(state, seed, manual_chance=manual_chance)
        return game

    def _begin(self, state: State, seed: int | None, *, manual_chance: bool) -> None:
        if not isinstance(manual_chance, bool):
            raise MachiKoroError(f"manual_chance must be True or False, not {shown(manual_chance)}")
        self._seed = checked_seed(seed)
        self._manual = manual_chance
        self._start = state
        self.tags = {}
        self._now = _Moment(state, checksum=derive(self._seed, "step") % 2**32)
        self._history: list[Action] = []
        self._before: list[_Moment] = []
        self._play_chance()

    @property
    def state(self) -> State:
        """The current state. It awaits a dice result or card draw only with `manual_chance`."""
        return self._now.state

    @property
    def start(self) -> State:
        """The state that `history` starts from."""
        return self._start

    @property
    def seed(self) -> int:
        """The number that decides the dice. Keep it from the players, who could foresee them."""
        return self._seed

    @property
    def manual_chance(self) -> bool:
        """Whether dice and draws are left to the caller."""
        return self._manual

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self._start.rules

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The active player's choices, as from :func:`legal_actions`.

        Raises:
            MachiKoroError: Dice or a draw come next, in a game with `manual_chance`.
        """
        return legal_actions(self._now.state)

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, including dice results and card draws.

        A call of `resign` or `adjust` is here too, as an action with that word for its ``verb``.
        `play` and `apply` refuse those, so go through a history with `replay`.
        """
        return tuple(self._history)

    @property
    def turns(self) -> int:
        """How many turns have been ended, by ``end`` or by the active player resigning."""
        return self._now.turns

    @property
    def step(self) -> int:
        """An opaque version number of the history. Pass it to `play` to reject outdated moves.

        It survives a save and is safe to show. Compare it only for equality.
        """
        return self._now.step

    def play(
        self, action: Action | str, *, seat: int | None = None, step: int | None = None
    ) -> tuple[Event, ...]:
        """Play an action and any dice or card draws that follow it, and return what happened.

        .. warning::
           With ``seat=None``, anyone's action is played for the active player. So
           ``seat=seats.get(user)`` lets a spectator move: turn strangers away before this call.

        Args:
            action: An action or its string form, such as ``"roll 1"``.
            seat: The seat of the player who is acting. If given, it must be the active seat.
            step: The `step` that they were looking at. If given, it must be the current one,
                which stops a stale button and a double click.

        Raises:
            IllegalActionError: The action is refused, and the game is as it was.
            MachiKoroError: `seat` or `step` is not a whole number.

        >>> game = mk.Game(players=2, seed=7)
        >>> game.play("roll 1", seat=1)
        Traceback (most recent call last):
        machikoro.errors.IllegalActionError: it is the turn of seat 0, not of seat 1
        """
        active = self.state.active
        if step is not None and _integer(step, "the step") != self.step:
            raise IllegalActionError(Refusal(Reason.STALE, "the game has moved on since then"))
        if seat is not None and _integer(seat, "the seat") != active and not self.state.is_over:
            message = f"it is the turn of seat {active}, not of seat {shown(seat)}"
            raise IllegalActionError(Refusal(Reason.NOT_YOUR_TURN, message, active))

        action = as_action(action)
        return self._decide(action, apply(self.state, action))

    def resign(self, seat: int) -> tuple[Event, ...]:
        """Take a player out of the game, as :func:`resign` does, and return what happened.

        It is saved, replayed and undone like a move. Check yourself who is asking for it.

        >>> game = mk.Game(players=2)
        >>> game.resign(0)[-1], str(game.history[-1])
        (Won(seat=1), 'resign 0')
        """
        transition = leaving.resign(self.state, seat)
        return self._decide(steps.Resign(int(seat)), transition)

    def adjust(
        self,
        seat: int,
        coins: int = 0,
        add: Iterable[str] | Mapping[str, int] = (),
        remove: Iterable[str] | Mapping[str, int] = (),
    ) -> tuple[Event, ...]:
        """Correct a player's coins and cards, as :func:`adjust` does, and return what happened.

        It is saved, replayed and undone like a move, and does not change the dice to come.

        >>> game = mk.Game(players=2)
        >>> _ = game.adjust(1, coins=3)
        >>> game.state.coins
        (2, 5)
        """
        transition = adjusting.adjust(self.state, seat, coins, add, remove)
        done = transition.events[0]
        assert isinstance(done, Adjusted)
        step = steps.Adjust(done.seat, int(coins), done.added, done.removed)
        return self._decide(step, transition)

    def undo(self) -> None:
        """Take back the last `play`, `resign` or `adjust`.

        Rolling again then gives the same dice. With ``manual_chance``, a throw or a draw is a
        `play` of its own, so a typo can be undone.

        Raises:
            MachiKoroError: Nothing has been played.
        """
        if not self._before:
            raise MachiKoroError("there is nothing to undo")
        self._now = self._before.pop()
        del self._history[self._now.length :]

    def replay(self, *, since: int | None = None) -> Iterator[tuple[Action, Transition]]:
        """Yield each action of `history` with the state and events that it led to.

        Args:
            since: A `step` that the game has been at. Only what came after it is replayed, which is
                what a client has missed if that was the last step that it saw.

        Raises:
            IllegalActionError: The step is not in this game's past, as after an `undo`. The reason
                is `Reason.STALE`, and the client needs the whole state again.
            MachiKoroError: `since` is not a whole number.

        >>> game = mk.Game(players=2, seed=7)
        >>> _ = game.play("roll 1")
        >>> seen = game.step
        >>> _ = game.play("end"), game.play("roll 1")
        >>> [action.verb for action, _ in game.replay(since=seen)]
        ['end', 'roll', 'dice']
        """
        moment = _Moment(self._start) if since is None else self._moment_at(since)
        return _redo(moment.state, self._history[moment.length :])

    def summary(self) -> tuple[Mapping[str | None, CardSummary], ...]:
        """Return each seat's earnings and payments so far, as a mapping keyed by card id.

        Coins that no card moved, such as those of `adjust`, are under ``None``. So a seat's coins
        are those that it started with, plus all that it earned, less all that it paid.

        >>> game = mk.Game(players=2, seed=7)
        >>> _ = game.play("roll 1"), game.play("build bakery")
        >>> game.summary()[0]["bakery"]
        CardSummary(earned=1, paid=1, forgiven=0, built=1)
        """
        events = (event for _, transition in self.replay() for event in transition.events)
        return summarize(events, self._start.players)

    def __repr__(self) -> str:
        return f"<Game after {len(self._history)} actions: {self.state!r}>"

    def __copy__(self) -> "Game":
        twin = object.__new__(type(self))
        vars(twin).update(
            vars(self), tags={**self.tags}, _history=[*self._history], _before=[*self._before]
        )
        return twin

    def _moment_at(self, step: object) -> _Moment:
        number = _integer(step, "the step")
        place = bisect_left(self._before, number, key=attrgetter("step"))
        moment = self._before[place] if place < len(self._before) else self._now
        if moment.step != number:
            message = (
                f"the step {shown(number)} is not in this game's past; it may have been undone"
            )
            raise IllegalActionError(Refusal(Reason.STALE, message))
        return moment

    def _decide(self, action: Action, transition: Transition) -> tuple[Event, ...]:
        """Record an action as one undo step, then play any dice and draws that follow it."""
        self._before.append(self._now)
        try:
            return self._advance(action, transition) + self._play_chance()
        except BaseException:  # The dice activated a custom effect, and it raised.
            self.undo()
            raise

    def _advance(self, action: Action, transition: Transition) -> tuple[Event, ...]:
        before, length, checksum, turns, draws, throws = self._now
        state, events = transition
        kind = type(action)
        if kind is End or (kind is steps.Resign and before.active in state.resigned):
            turns, draws, throws = turns + 1, 0, 0
        elif kind is Draw:
            draws += 1
        elif kind is Dice:
            throws += 1
        checksum = zlib.crc32(str(action).encode(), checksum)
        self._now = _Moment(state, length + 1, checksum, turns, draws, throws)
        self._history.append(action)
        return events

    def _play_chance(self) -> tuple[Event, ...]:
        events: list[Event] = []
        while self.state.is_chance and not self._manual:
            # Dice are keyed by turn and throw, so undoing a purchase does not change them.
            now = self._now
            place = f"draw {now.draws}" if now.state.phase is Phase.DRAW else f"dice {now.throws}"
            luck = (derive(self._seed, f"turn {now.turns} {place}") >> 75) / 2**53
            outcome = chance.outcome(board_of(now.state), luck)
            events += self._advance(outcome, apply(now.state, outcome))
        return tuple(events)


def _redo(state: State, history: list[Action]) -> Iterator[tuple[Action, Transition]]:
    for action in history:
        transition = steps.redo(state, action)
        state = transition.state
        yield action, transition


def past_steps(game: Game) -> dict[int, int]:
    """Return every past and current `Game.step`, keyed by the length of the history at the time."""
    return {moment.length: moment.step for moment in (*game._before, game._now)}


def _integer(value: object, what: str) -> int:
    number = as_integer(value)
    if number is None:
        raise MachiKoroError(f"{what} must be a whole number, not {shown(value)}")
    return number


def checked_seed(seed: object) -> int:
    """Validate a ``seed`` argument and return it. For ``None``, return 128 secret random bits."""
    if seed is None:
        import secrets  # Slow to import.

        return secrets.randbits(128)
    number = as_integer(seed)
    if number is None or number.bit_length() >= _SEED_BITS:
        raise MachiKoroError(
            f"the seed must be a whole number of under {_SEED_BITS} bits, not {shown(seed)}"
        )
    return number


def derive(seed: int, purpose: str) -> int:
    """Derive a 128-bit seed from `seed` and a label such as "game 3", by a one-way keyed hash."""
    key = seed.to_bytes(_SEED_BITS // 8, "big", signed=True)
    return int.from_bytes(blake2b(purpose.encode(), key=key, digest_size=16).digest(), "big")
