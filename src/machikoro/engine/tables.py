"""What the engine looks up while it plays, worked out once for each ruleset."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import wraps
from operator import itemgetter
from typing import Any, TypeVar

from attrs import field, frozen

from machikoro._checks import MAX_PLAYERS
from machikoro.engine.debts import seats_from
from machikoro.engine.indexed import IndexedCard, index_cards
from machikoro.engine.perks import Perks, perks_of
from machikoro.rules import effects
from machikoro.rules.enums import Color, Direction, Market
from machikoro.rules.ruleset import Rules, kept_with, usual_piles

T = TypeVar("T")

Counts = tuple[int, ...]
"""The number of copies of each card, by `IndexedCard.index`."""


@frozen(eq=False)
class Row:
    """A part of the market with a deck of its own, drawn until `piles` different cards show."""

    cards: tuple[IndexedCard, ...]
    piles: int
    gaps: int = field(init=False)
    """How many of `cards` are not on offer when the row is full: ``len(cards) - piles``."""
    pick: Callable[[Counts], Counts] = field(init=False)
    """A function that selects this row's entries from a tuple of counts for all cards."""

    @gaps.default
    def _gaps(self) -> int:
        return len(self.cards) - self.piles

    @pick.default
    def _picker(self) -> Callable[[Counts], Counts]:
        indexes = [card.index for card in self.cards]
        if len(indexes) > 1:
            return itemgetter(*indexes)
        return lambda counts: tuple(counts[index] for index in indexes)


class Tables:
    """Precomputed lookup tables of cards, market rows and seats, for a ruleset and player count.

    The order of income is not here but in `agenda`, which keeps its own table with `per_tables`.
    """

    rules: Rules
    players: int

    # The cards.
    cards: tuple[IndexedCard, ...]
    """Every card, in the order of `Rules.cards`: establishments, then landmarks."""
    establishments: tuple[IndexedCard, ...]
    landmarks: tuple[IndexedCard, ...]
    by_id: dict[str, IndexedCard]
    ventures: tuple[IndexedCard, ...]
    """The cards whose owner may invest, such as the Tech Startup."""
    asks_if_earned: bool
    """Whether any card has a ``no_income`` condition, so that `Board.earned` must be tracked."""

    # Where the copies start.
    nothing: Counts
    """A count of 0 for every card."""
    starting_city: Counts
    supply: Counts
    """The copies of each card that start in the market and the deck together."""
    spares: tuple[IndexedCard, ...]
    """The purple cards that are discarded once every player owns one; see `Rules.spare_purples`."""
    rows: tuple[Row, ...]
    """The market's rows, in the order of refilling. An open market has none."""
    rows_from: tuple[tuple[Row, ...], ...]
    """By card index, the card's market row and the rows that are refilled after that one."""

    # The landmarks. A set of them is a bitmask.
    bits: tuple[int, ...]
    """By card index, the card's bit in bitmasks of landmarks, or 0 for an establishment."""
    buildable: int
    """A bitmask of the landmarks that a city does not start with."""
    shared: int
    """A bitmask of the landmarks that work for everyone once anyone has built them."""
    perks: Perks
    to_win: int
    """How many of the `buildable` landmarks a player needs to win."""
    cheapest_landmark: int
    """The lowest price of any buildable landmark, with every discount."""

    # The seats. Only these change when a player resigns.
    resigned: tuple[int, ...]
    """The seats that have left, in the order of leaving."""
    seated: tuple[int, ...]
    """The seats that are still playing."""
    opponents: tuple[tuple[int, ...], ...]
    """For each seat, the opponents still in the game, in the order in which debts are paid."""
    next_seat: tuple[int, ...]
    """For each seat, whose turn follows."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self._kept: dict[object, Any] = {}

        self.cards = cards = index_cards(rules)
        self.establishments = cards[: len(rules.establishments)]
        self.landmarks = cards[len(rules.establishments) :]
        self.by_id = {card.id: card for card in cards}
        self.ventures = tuple(card for card in cards if isinstance(card.effect, effects.Dividend))
        self.asks_if_earned = any("no_income" in card.clauses for card in cards)

        self.nothing = (0,) * len(cards)
        self.starting_city = tuple(rules.starting_city.count(card.id) for card in cards)
        has_spares = rules.spare_purples and rules.market is not Market.OPEN
        self.spares = tuple(card for card in self.establishments if has_spares and card.unique)
        self.supply = tuple(map(self._supply, cards))
        self.rows = tuple(row for row in self._rows() if row.cards)
        place = {card: number for number, row in enumerate(self.rows) for card in row.cards}
        self.rows_from = tuple(self.rows[place.get(card, 0) :] for card in cards)

        to_build = [card for card in self.landmarks if not self.starting_city[card.index]]
        self.bits = tuple(card.bit for card in cards)
        self.buildable = sum(card.bit for card in to_build)
        self.shared = sum(card.bit for card in self.landmarks if rules.landmarks[card.id].shared)
        self.perks = perks_of(self.landmarks)
        self.to_win = len(to_build) if rules.landmarks_to_win == "all" else rules.landmarks_to_win
        self.cheapest_landmark = min(min(card.floors) for card in to_build)

        self._seat(resigned=())

    def without(self, seat: int) -> "Tables":
        """Return the tables for the same game after one more seat has resigned.

        The engine finds every other seat through `opponents` and `next_seat`, so it needs no other
        rule for leaving.
        """
        if ("without", seat) not in self._kept:
            fewer = copy(self)
            fewer._kept = {}
            fewer._seat((*self.resigned, seat))
            self._kept["without", seat] = fewer
        tables: Tables = self._kept["without", seat]
        return tables

    def _seat(self, resigned: tuple[int, ...]) -> None:
        def others(seat: int, direction: Direction) -> tuple[int, ...]:
            return tuple(s for s in seats_from(seat, self.players, direction) if s not in resigned)

        seats = range(self.players)
        self.resigned = resigned
        self.seated = tuple(seat for seat in seats if seat not in resigned)
        self.opponents = tuple(others(seat, self.rules.direction) for seat in seats)
        self.next_seat = tuple((*others(seat, Direction.CLOCKWISE), seat)[0] for seat in seats)

    def _rows(self) -> Iterator[Row]:
        rules, cards = self.rules, self.establishments
        rows = [cards]
        if rules.market is Market.ROWS:
            purple = tuple(c for c in cards if rules.purple_row and c.color is Color.PURPLE)
            lowest = {c: rules.establishments[c.id].rolls[0] for c in cards if c not in purple}
            low = tuple(card for card, roll in lowest.items() if roll <= 6)
            high = tuple(card for card, roll in lowest.items() if roll > 6)
            rows = [low, high, purple] if rules.purple_row else [low, high]
        rows.append(tuple(card for card in self.landmarks if card.in_market))
        piles = rules.piles or ()
        return map(Row, rows, (*piles, *usual_piles(rules)[len(piles) :]))

    def _supply(self, card: IndexedCard) -> int:
        if card.is_landmark:
            return int(card.in_market)
        copies = self.rules.establishments[card.id].copies
        if copies == "players":
            return MAX_PLAYERS if card in self.spares else self.players
        return copies


def tables_for(rules: Rules, players: int) -> Tables:
    """Return the tables for a ruleset and player count. They are cached on the `Rules` object."""
    kept = kept_with(rules)
    tables: Tables = kept.get(players) or kept.setdefault(players, Tables(rules, players))
    return tables


def per_tables(work_out: Callable[[Tables], T]) -> Callable[[Tables], T]:
    """Decorate a function of a `Tables` so that its result is cached on that `Tables` object."""

    @wraps(work_out)
    def cached(tables: Tables) -> T:
        if work_out not in tables._kept:
            tables._kept[work_out] = work_out(tables)
        result: T = tables._kept[work_out]
        return result

    return cached
