"""Games in progress, and who sits at them."""

import random
import secrets
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import machikoro as mk
from machikoro import bots, display

MAX_TABLES = 100
MAX_LOG = 200


@dataclass(frozen=True)
class Seat:
    """A person or, if `bot` names one, a bot. An empty name stands for "Player 1" and so on."""

    name: str
    bot: str | None


class Moment(NamedTuple):
    """All that players may know of a game. The seed is not here, so no view can leak it."""

    state: mk.State
    step: int
    log: tuple[mk.Event, ...]
    latest: tuple[mk.Event, ...]


class Table:
    """One game, which several threads may use at once."""

    def __init__(self, game: mk.Game, seats: Sequence[Seat]) -> None:
        self.id = secrets.token_hex(16)
        self.seats = tuple(seats)
        self.now = Moment(game.state, game.step, (), ())
        self._game = game
        self._log: deque[mk.Event] = deque(maxlen=MAX_LOG)
        self._rng = random.Random()
        self._lock = threading.RLock()

    def names(self, lang: str) -> list[str]:
        """Return the players' names, by seat."""
        typed = [seat.name for seat in self.seats]
        return [
            display.player_name(seat, lang, typed if name else None)
            for seat, name in enumerate(typed)
        ]

    def play(self, action: mk.Action | str, seat: int, step: int) -> None:
        """Play an action, or raise `mk.IllegalActionError` if it is illegal or stale."""
        with self._lock:
            events = self._game.play(action, seat=seat, step=step)
            self._log.extend(events)
            self.now = Moment(self._game.state, self._game.step, tuple(self._log), events)

    def play_bot(self, step: int) -> None:
        """Play one action for the bot whose turn it is. Do nothing if no bot is to act."""
        state, current, *_ = self.now
        bot = self.seats[state.active].bot
        if bot and step == current and not state.is_over:
            action = bots.get(bot)(state, self._rng)  # Outside the lock, as it may take long.
            with self._lock:
                if step == self.now.step:  # A reloaded page may have asked again meanwhile.
                    self.play(action, state.active, step)


class Hall:
    """The tables, by id. When it is full, the one left alone the longest is cleared away."""

    def __init__(self, new_game: Callable[[int], mk.Game] = mk.Game) -> None:
        self._new_game = new_game
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._lock = threading.Lock()

    def open(self, seats: Sequence[Seat]) -> Table:
        """Start a game, or raise `mk.MachiKoroError` if there are too few or too many seats."""
        table = Table(self._new_game(len(seats)), seats)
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
