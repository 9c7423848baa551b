"""The engine's working copy of a state.

A move copies the board, changes the copy and wraps it in a new `State`. The fields hold tuples,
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
    """How many copies of the card still have to be resolved."""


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

    # The fields that are compared to test two boards of the same rules for equality.
    FIELDS = (
        *("coins", "cities", "closed", "invested", "market", "deck", "active", "phase"),
        *("opening", "throwing", "dice", "total", "rerolled", "built", "again"),
        *("cursor", "tasks", "offered", "extra_total", "earned"),
    )
    __slots__ = (*FIELDS, "tables", "powers", "landmark_counts", "short_row", "events")

    events: list[Event]
    """The events of the move in progress. `seal` deletes this attribute when the move ends."""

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
        self.throwing = 0  # How many dice are being thrown and have not landed yet.
        self.dice: tuple[int, ...] = ()
        self.total = 0
        self.rerolled = False
        self.built = False
        self.again = False  # Whether an extra turn follows.

        # Where income has paused.
        self.cursor = 0  # The next step of the roll's agenda.
        self.tasks: tuple[Task, ...] = ()  # The last one is resolved next.
        self.offered: tuple[int, bool] | None = None  # A card, and whether the copy is closed.
        self.extra_total = 0  # The sum of the extra dice, once they are thrown.
        # Whether the roller has received a coin from this roll. It stays false unless some card's
        # condition reads it. Otherwise states that play the same would compare unequal.
        self.earned = False

        # Derived from the fields above, and cached because they are read often.
        self.powers: tuple[int, ...] = ()  # By seat, a bitmask of the landmarks that work for it.
        self.landmark_counts: tuple[int, ...] = ()  # Not counting starting landmarks.
        self.short_row: Row | None = None  # The first market row that needs a refill.
        self.events = []
        self._survey_landmarks()

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned, in order of leaving.

        They are stored in `Tables`, so that they add no cost to games in which nobody resigns.
        """
        return self.tables.resigned

    def copy(self) -> "Board":
        """Return a shallow copy with an empty list of events, for a move to change."""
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
        """Reset the current turn's dice, pending choices and flags, such as `built` and `again`."""
        self.dice, self.tasks, self.offered = (), (), None
        self.throwing = self.total = self.cursor = self.extra_total = 0
        self.rerolled = self.built = self.again = self.earned = False

    def pay(self, payer: int | None, payee: int | None, owed: int, card: str | None) -> int:
        """Settle one debt, record it, and return what was paid. A debt of 0 makes no event."""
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
            self.short_row = self.first_short(self.tables.rows_from[card.index][:1])

    def draw(self, card: IndexedCard) -> None:
        """Move one copy of a card from the deck to the market, and update `short_row`."""
        self.deck = added(self.deck, card.index, -1)
        self.market = added(self.market, card.index, 1)
        if self.market[card.index] == 1 or not self.deck[card.index]:
            self.short_row = self.first_short(self.tables.rows_from[card.index])

    def discard(self, card: IndexedCard) -> None:
        """Take every copy of a card out of the market and the deck."""
        self.market = added(self.market, card.index, -self.market[card.index])
        self.deck = added(self.deck, card.index, -self.deck[card.index])
        self.survey_market()

    def left_in_supply(self, card: IndexedCard) -> int:
        """Return a card's supply minus the copies in cities. It is negative if they hold more."""
        if not card.in_market:
            return 0
        supply = self.tables.supply[card.index]
        starting = self.tables.starting_city[card.index] * self.tables.players
        held = sum(city[card.index] for city in self.cities)
        return min(supply, supply + starting - held)  # Starting cards never join the supply.

    def survey_market(self) -> None:
        """Recompute `short_row`, the first market row that needs a refill."""
        self.short_row = self.first_short(self.tables.rows)

    def first_short(self, rows: tuple[Row, ...]) -> Row | None:
        """Return the first row that shows too few different cards and still has a deck."""
        for row in rows:
            if row.pick(self.market).count(0) > row.gaps and any(row.pick(self.deck)):
                return row
        return None

    def add_closed(self, seat: int, card: IndexedCard, change: int) -> None:
        """Add `change`, which may be negative, to a city's number of closed copies of a card."""
        self.closed = _added_in(self.closed, seat, card, change)

    def has(self, seat: int, card: IndexedCard) -> int:
        """Return nonzero if a seat owns a card, or it is a shared landmark that anyone built."""
        return self.cities[seat][card.index] or self.powers[seat] & card.bit

    def copies(self, seat: int, card: IndexedCard, *, closed: bool) -> int:
        """Return how many open, or closed, copies of a card a city has."""
        shut = self.closed[seat][card.index]
        return shut if closed else self.cities[seat][card.index] - shut

    def dice_to_land(self) -> int:
        """Return how many dice are about to land: 1 or 2, or 0 if none are being thrown."""
        return 2 if self.phase is EXTRA_DICE else self.throwing

    def has_won(self, seat: int) -> bool:
        """Return whether a seat has enough landmarks to win, or one that wins by itself."""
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
