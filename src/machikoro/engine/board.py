"""The engine's working copy of a state.

A move copies the board, changes the copy and seals it in a new `State`. The fields hold tuples,
which are replaced and never altered, so successive states share all that did not change.
"""

from functools import reduce
from itertools import compress
from operator import or_
from typing import NamedTuple

from machikoro.engine import debts
from machikoro.engine.events import Event
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import EXTRA_DICE, ROLL, Phase
from machikoro.engine.tables import Counts, Row, Tables

_new = object.__new__


class Task(NamedTuple):
    """An activated card that is waiting for a choice or for dice."""

    seat: int
    card: int
    copies: int
    """How many copies have yet to act."""


def added(counts: Counts, index: int, change: int) -> Counts:
    """Return `counts` with one count changed."""
    items = [*counts]
    items[index] += change
    return tuple(items)


def _added_in(
    cities: tuple[Counts, ...], seat: int, card: IndexedCard, change: int
) -> tuple[Counts, ...]:
    items = [*cities]
    items[seat] = added(items[seat], card.index, change)
    return tuple(items)


class Board:
    """Everything about a game at one moment. Cards are numbered as in `Tables.cards`."""

    # What makes two boards the same, given the same rules.
    FIELDS = (
        *("coins", "cities", "closed", "invested", "market", "deck", "active", "phase"),
        *("opening", "throwing", "dice", "total", "rerolled", "built", "again"),
        *("cursor", "tasks", "offered", "extra_total", "earned"),
    )
    __slots__ = (*FIELDS, "tables", "powers", "landmark_counts", "short_row", "events")

    events: list[Event]
    """What the move in progress has done. Sealing the move takes the list away."""

    def __init__(self, tables: Tables, coins: tuple[int, ...], cities: tuple[Counts, ...]) -> None:
        self.tables = tables
        self.coins = coins
        self.cities = cities  # Landmarks and closed copies included.
        self.closed: tuple[Counts, ...] = (tables.nothing,) * tables.players
        self.invested: tuple[int, ...] = (0,) * tables.players
        self.market = tables.nothing
        self.deck = tables.nothing
        self.active = 0
        self.phase: Phase = ROLL
        self.opening = 0  # How many opening turns are left, this one included.

        # The turn so far.
        self.throwing = 0  # How many dice are in the air.
        self.dice: tuple[int, ...] = ()
        self.total = 0
        self.rerolled = False
        self.built = False
        self.again = False  # Whether an extra turn follows.

        # Where income has paused.
        self.cursor = 0  # The next step of the roll's agenda.
        self.tasks: tuple[Task, ...] = ()  # The last is the one that is asking.
        self.offered: tuple[int, bool] | None = None  # A card, and whether the copy is closed.
        self.extra_total = 0  # The sum of the extra dice, once they are thrown.
        # Whether the roller has received a coin from this roll. It stays false unless some card's
        # condition asks, or it would tell apart states that play the same.
        self.earned = False

        # What follows from the fields above, kept because it is asked for often.
        self.powers: tuple[int, ...] = ()  # By seat, a bitmask of the landmarks that work for it.
        self.landmark_counts: tuple[int, ...] = ()  # Not counting starting landmarks.
        self.short_row: Row | None = None  # The row that a refill would draw for.
        self.events = []
        self._survey_landmarks()

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have left. The tables hold them, so ordinary games pay nothing for it."""
        return self.tables.resigned

    def copy(self) -> "Board":
        """Return a board for a move to change."""
        # Spelled out because a loop over the slots takes five times as long.
        new = _new(Board)
        new.tables = self.tables
        new.coins = self.coins
        new.cities = self.cities
        new.closed = self.closed
        new.invested = self.invested
        new.market = self.market
        new.deck = self.deck
        new.active = self.active
        new.phase = self.phase
        new.opening = self.opening
        new.throwing = self.throwing
        new.dice = self.dice
        new.total = self.total
        new.rerolled = self.rerolled
        new.built = self.built
        new.again = self.again
        new.cursor = self.cursor
        new.tasks = self.tasks
        new.offered = self.offered
        new.extra_total = self.extra_total
        new.earned = self.earned
        new.powers = self.powers
        new.landmark_counts = self.landmark_counts
        new.short_row = self.short_row
        new.events = []
        return new

    def clear_turn(self) -> None:
        """Forget all that the turn in progress has rolled, built and asked."""
        self.dice, self.tasks, self.offered = (), (), None
        self.throwing = self.total = self.cursor = self.extra_total = 0
        self.rerolled = self.built = self.again = self.earned = False

    def pay(self, payer: int | None, payee: int | None, owed: int, card: str | None) -> int:
        """Settle one debt, record it, and return what was paid. Owing nothing is no event."""
        if not owed:
            return 0
        self.coins, payment = debts.pay(self.coins, payer, payee, owed, card)
        self.events.append(payment)
        return payment.paid

    def add_card(self, seat: int, card: IndexedCard, change: int) -> None:
        """Put copies of a card into a city, or take them out."""
        self.cities = _added_in(self.cities, seat, card, change)
        if card.is_landmark:
            self._survey_landmarks()

    def move_card(self, card: IndexedCard, giver: int, taker: int, *, closed: bool) -> None:
        """Move one copy of an establishment between two cities. A closed one stays closed."""
        for seat, change in ((giver, -1), (taker, 1)):
            self.add_card(seat, card, change)
            if closed:
                self.add_closed(seat, card, change)

    def stock(self, card: IndexedCard, change: int) -> None:
        """Put a copy of a card on the market, or take one off."""
        self.market = added(self.market, card.index, change)
        if self.short_row:
            self.survey_market()
        elif not self.market[card.index]:  # Only its own row can have become short.
            self.short_row = self._first_short(self.tables.rows_from[card.index][:1])

    def draw(self, card: IndexedCard) -> None:
        """Turn a copy of a card from the short row's deck onto the market."""
        self.deck = added(self.deck, card.index, -1)
        self.market = added(self.market, card.index, 1)
        if self.market[card.index] == 1 or not self.deck[card.index]:
            self.short_row = self._first_short(self.tables.rows_from[card.index])

    def discard(self, card: IndexedCard) -> None:
        """Take every copy of a card out of the market and the deck."""
        self.market = added(self.market, card.index, -self.market[card.index])
        self.deck = added(self.deck, card.index, -self.deck[card.index])
        self.survey_market()

    def left_in_supply(self, card: IndexedCard) -> int:
        """Return the copies that the cities leave, which is below 0 if they hold too many."""
        if not card.in_market:
            return 0
        supply = self.tables.supply[card.index]
        starting = self.tables.starting_city[card.index] * self.tables.players
        held = sum(city[card.index] for city in self.cities)
        return min(supply, supply + starting - held)  # Starting cards never join the supply.

    def survey_market(self) -> None:
        """Find the row that a refill would draw for."""
        self.short_row = self._first_short(self.tables.rows)

    def _first_short(self, rows: tuple[Row, ...]) -> Row | None:
        """Return the first row that shows too few different cards and still has a deck."""
        for row in rows:
            if row.pick(self.market).count(0) > row.gaps and any(row.pick(self.deck)):
                return row
        return None

    def add_closed(self, seat: int, card: IndexedCard, change: int) -> None:
        """Count more, or fewer, of a city's copies as closed."""
        self.closed = _added_in(self.closed, seat, card, change)

    def has(self, seat: int, card: IndexedCard) -> int:
        """Return nonzero if a card works for a seat: its own, or a landmark that all share."""
        return self.cities[seat][card.index] or self.powers[seat] & card.bit

    def copies(self, seat: int, card: IndexedCard, *, closed: bool) -> int:
        """Return how many open, or closed, copies of a card a city has."""
        shut = self.closed[seat][card.index]
        return shut if closed else self.cities[seat][card.index] - shut

    def dice_to_land(self) -> int:
        """Return how many dice chance is about to decide."""
        return 2 if self.phase is EXTRA_DICE else self.throwing

    def has_won(self, seat: int) -> bool:
        """Return whether a city has what it takes to win."""
        tables = self.tables
        return self.landmark_counts[seat] >= tables.to_win or bool(
            self.powers[seat] & tables.perks.wins
        )

    def _survey_landmarks(self) -> None:
        tables = self.tables
        own = [sum(compress(tables.bits, city)) for city in self.cities]
        shared = reduce(or_, own) & tables.shared
        self.powers = tuple([bits | shared for bits in own])
        self.landmark_counts = tuple([(bits & tables.buildable).bit_count() for bits in own])
