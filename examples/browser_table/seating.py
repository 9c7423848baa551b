"""Games in progress, and who sits at them."""

import random
import secrets
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import machikoro as mk
from machikoro import analysis, bots, display, effects

MAX_TABLES = 100
MAX_LOG = 200  # How many of the latest lines go with every answer. A table keeps them all.


@dataclass(frozen=True)
class Seat:
    """A person or, if `bot` names one, a bot. An empty name stands for "Player 1" and so on."""

    name: str
    bot: str | None


class Moment(NamedTuple):
    """All that players may know of a game. The seed is not here, so no view can leak it."""

    state: mk.State
    step: int
    log: tuple[mk.Event | mk.Reroll, ...]
    latest: tuple[mk.Event, ...]


class Table:
    """One game, which several threads may use at once."""

    def __init__(self, game: mk.Game, seats: Sequence[Seat]) -> None:
        self.id = secrets.token_hex(16)
        self.seats = tuple(seats)
        self.rules = game.rules
        self.now = Moment(game.state, game.step, (), ())
        self.requests: deque[str] = deque(maxlen=MAX_LOG)
        """The latest requests that were played, to recognize one that is sent again."""
        self._game = game
        self._review: analysis.Review | None = None
        self._rng = random.Random()
        self._lock = threading.RLock()

    def names(self, lang: str) -> list[str]:
        """Return the players' names, by seat."""
        typed = [seat.name for seat in self.seats]
        return [
            display.player_name(seat, lang, typed if name else None)
            for seat, name in enumerate(typed)
        ]

    @property
    def can_retract(self) -> bool:
        """Whether an offer of a card is waiting for its swap. Taking it back reveals nothing."""
        with self._lock:
            is_waiting = self._game.state.phase is mk.Phase.SWAP
            return is_waiting and any(isinstance(step, mk.Offer) for step in self._game.history)

    def play(self, action: mk.Action | str, seat: int, step: int) -> None:
        """Play an action, or raise `mk.IllegalActionError` if it is illegal or stale."""
        with self._lock:
            played = len(self._game.history)
            events = self._game.play(action, seat=seat, step=step)
            move = self._game.history[played]
            # No event says that a reroll voids the first roll, so the action is logged too.
            self._record(events, *([move] if isinstance(move, mk.Reroll) else []))

    def play_bot(self, step: int) -> None:
        """Play one action for the bot whose turn it is. Do nothing if no bot is to act."""
        state, current, *_ = self.now
        bot = self.seats[state.active].bot
        if bot and step == current and not state.is_over:
            try:
                action = bots.get(bot)(state, self._rng)  # Outside the lock, as it may take long.
            except mk.MachiKoroError:  # The expert has no evaluator for house rules.
                action = bots.get("greedy")(state, self._rng)
            with self._lock:
                if step == self.now.step:  # A reloaded page may have asked again meanwhile.
                    self.play(action, state.active, step)

    def retract(self, seat: int, step: int) -> None:
        """Take back a seat's offer of a card, or raise `mk.MachiKoroError`."""
        with self._lock:
            self._check(step)
            if not self.can_retract or seat != self.now.state.active:
                raise mk.MachiKoroError("that seat has no offer to take back")
            while self._game.state.phase is mk.Phase.SWAP:  # Resignations may follow the offer.
                self._game.undo()
            for leaver in self.now.state.resigned[len(self._game.state.resigned) :]:
                self._game.resign(leaver)
            self._record(())

    def resign(self, seat: int, step: int) -> None:
        """Take a seat out of the game, or raise `mk.MachiKoroError`."""
        with self._lock:
            self._check(step)
            self._record(self._game.resign(seat))

    def review(self) -> analysis.Review:
        """Return the review. Raise `mk.MachiKoroError` before the end, or with no evaluator."""
        with self._lock:
            if not self.now.state.is_over:
                raise mk.MachiKoroError("the game is not over")
            self._review = self._review or analysis.review(self._game)
            return self._review

    def _check(self, step: int) -> None:
        if step != self.now.step:
            raise mk.IllegalActionError(mk.Refusal(mk.Reason.STALE, "the game has moved on"))

    def _record(self, events: tuple[mk.Event, ...], *rerolls: mk.Reroll) -> None:
        log = (*self.now.log, *rerolls, *events)
        self.now = Moment(self._game.state, self._game.step, log, events)


class Hall:
    """The tables, by id. When it is full, the one left alone the longest is cleared away."""

    def __init__(self, new_game: Callable[[int], mk.Game] = mk.Game) -> None:
        self._new_game = new_game
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, seats: Sequence[Seat]) -> Table:
        """Start a game, or raise `mk.MachiKoroError` for the number of seats or for the rules."""
        table = Table(self._new_game(len(seats)), seats)
        if parts := ", ".join(sorted(set(_unshowable(table.rules)))):
            raise mk.MachiKoroError(f"this page cannot show {parts}, which these rules have")
        with self._lock:
            self._tables[table.id] = table
            if len(self._tables) > MAX_TABLES:
                self._tables.popitem(last=False)
        return table

    def find(self, table_id: str) -> Table | None:
        """Return a table, if it is still here."""
        with self._lock:
            if table_id in self._tables:
                self._tables.move_to_end(table_id)
            return self._tables.get(table_id)


def _unshowable(rules: mk.Rules) -> Iterator[str]:
    """Yield each part of some rules that the page has no place for."""
    if rules.landmarks_in_market:
        yield "landmarks in the market"
    for card in rules.cards.values():
        match card, card.effect:
            case (mk.Landmark(costs=(_, _, *_)), _) | (_, effects.Discount()):
                yield "prices that change"
            case mk.Landmark(shared=True), _:
                yield "shared landmarks"
            case _, effects.Income(closes=True) | effects.Renovate():
                yield "closed cards"
            case _, effects.Dividend():
                yield "investments"
