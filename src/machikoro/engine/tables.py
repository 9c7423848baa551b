"""What the engine looks up while it plays, worked out once for each ruleset."""

from collections.abc import Callable, Iterator
from copy import copy
from functools import wraps
from operator import itemgetter
from typing import Any, TypeVar, assert_never

from attrs import field, frozen

from machikoro._checks import plain
from machikoro.engine.actions import Add, Build, Draw
from machikoro.engine.agenda import agenda
from machikoro.engine.debts import seats_from
from machikoro.engine.events import Built, Drawn
from machikoro.rules import effects
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color, Direction, Market, Trigger
from machikoro.rules.limits import MAX_TOTAL
from machikoro.rules.parts import Clause, amount_of, clauses_of, per_of, takes_bonus
from machikoro.rules.ruleset import Rules, kept_with, usual_piles

T = TypeVar("T")

Counts = tuple[int, ...]
"""So many copies of each card, by `IndexedCard.index`."""


@frozen(eq=False, kw_only=True)
class IndexedCard:
    """A card, with what the engine needs to know about it at hand."""

    index: int
    """Its place in table order: establishments first, then landmarks."""
    id: str
    name: str = field(repr=False)
    """Its name as it stands in a message, with no control characters."""
    color: Color | None
    """``None`` for a landmark."""
    paid_by_roller: bool
    """Whether it is red."""
    paid_by_opponents: bool
    """Whether it is purple. The income of any other card comes from the bank."""
    effect: effects.Effect
    amount: int
    when: effects.Condition | None
    clauses: tuple[Clause, ...]
    """The keys of `when` that are set."""
    debtor_landmarks: int
    """How many landmarks a player must have built to owe anything for it."""
    trigger: Trigger | None
    is_landmark: bool
    bit: int
    """A landmark's bit in a set of powers, or 0 for an establishment."""
    per: effects.Per | None
    counted: tuple[int, ...]
    """The cards that its amount is multiplied by."""
    bonuses: tuple[tuple[int, int], ...]
    """The landmarks that add to its amount, as (bit, amount)."""
    costs: tuple[int, ...]
    """Its price for each number of landmarks that the buyer can have built."""
    discounts: tuple[tuple[int, int], ...]
    """The landmarks that lower its price, as (bit, amount)."""
    floors: tuple[int, ...]
    """Each of `costs` with every discount taken off."""
    grant: int
    unique: bool
    """Whether a city holds at most one copy, and cannot trade it."""
    catch_up: bool
    in_market: bool
    build: Build
    draw: Draw
    drawn: Drawn
    built: tuple[Built, ...]


@frozen(eq=False)
class Row:
    """A part of the market with a deck of its own, drawn until `piles` different cards show."""

    cards: tuple[IndexedCard, ...]
    piles: int
    gaps: int = field(init=False)
    """How many of its cards are missing from the market when it is full."""
    pick: Callable[[Counts], Counts] = field(init=False)
    """Returns the counts of this row's cards."""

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
    """The look-ups for one ruleset and number of players."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.derived: dict[object, Any] = {}  # What `per_tables` keeps.
        specs = list(rules.cards.values())
        perks = [(1 << place, card.effect) for place, card in enumerate(rules.landmarks.values())]
        self.cards = tuple(_indexed(n, specs, rules, players, perks) for n in range(len(specs)))
        self.by_id = {card.id: card for card in self.cards}
        self.establishments = self.cards[: len(rules.establishments)]
        self.landmarks = self.cards[len(rules.establishments) :]
        self.tradable = tuple(card for card in self.establishments if not card.unique)
        self.cheapest_landmark = min(
            min(card.floors) for card in self.landmarks if card.id not in rules.starting_city
        )

        self.nothing: Counts = (0,) * len(specs)
        self.starting_city: Counts = tuple(rules.starting_city.count(card.id) for card in specs)
        self.supply: Counts = tuple(self._supply(card) for card in self.cards)
        self.rows = tuple(row for row in self._rows() if row.cards)
        # For each card, its row and the rows that are refilled after it.
        place = {card: number for number, row in enumerate(self.rows) for card in row.cards}
        self.rows_from = tuple(self.rows[place.get(card, 0) :] for card in self.cards)
        self.buildable = sum(c.bit for c in self.landmarks if not self.starting_city[c.index])
        self.to_win = (
            self.buildable.bit_count()
            if rules.landmarks_to_win == "all"
            else rules.landmarks_to_win
        )

        self.shared = sum(card.bit for card in self.landmarks if rules.landmarks[card.id].shared)
        self.bits = tuple(card.bit for card in self.cards)
        self.asks_if_earned = any(key == "no_income" for c in self.cards for key, _ in c.clauses)
        self.ventures = tuple(c for c in self.cards if isinstance(c.effect, effects.Dividend))

        # The perks, by the step that they change. An integer is a set of landmarks' bits.
        self.two_dice = self.reroll = self.wins = 0
        self.adders: list[tuple[int, int, Add]] = []  # The bit, the least roll and the action.
        self.free_coins: list[IndexedCard] = []
        self.idle_incomes: list[IndexedCard] = []
        for card in self.landmarks:
            if isinstance(card.effect, effects.Perk):
                self._add_perk(card, card.effect)
        self.adders.sort(key=lambda adder: adder[2].amount)
        self.changers = self.reroll | sum(bit for bit, _, _ in self.adders)

        self._seat(resigned=())
        self.agendas = tuple(
            tuple(
                tuple(
                    (seat, self.by_id[card.id])
                    for seat, card in agenda(rules, players, roller, total)
                )
                for total in range(MAX_TOTAL + 1)
            )
            for roller in range(players)
        )

    def without(self, seat: int) -> "Tables":
        """Return the tables for the same game after one more seat has resigned.

        The engine finds every other seat through `opponents` and `next_seat`, so they are all that
        changes. The agendas need not, because the seat's city is left empty.
        """
        if ("without", seat) not in self.derived:
            fewer = copy(self)
            fewer.derived = {}
            fewer._seat((*self.resigned, seat))
            self.derived["without", seat] = fewer
        tables: Tables = self.derived["without", seat]
        return tables

    def _seat(self, resigned: tuple[int, ...]) -> None:
        def others(seat: int, direction: Direction) -> tuple[int, ...]:
            return tuple(s for s in seats_from(seat, self.players, direction) if s not in resigned)

        seats = range(self.players)
        self.resigned = resigned
        self.seated = tuple(seat for seat in seats if seat not in resigned)
        self.opponents = tuple(others(seat, self.rules.direction) for seat in seats)
        self.next_seat = tuple((*others(seat, Direction.CLOCKWISE), seat)[0] for seat in seats)

    def _add_perk(self, card: IndexedCard, perk: effects.Perk) -> None:
        match perk:
            case effects.TwoDice():
                self.two_dice |= card.bit
            case effects.Reroll():
                self.reroll |= card.bit
            case effects.AddToRoll():
                self.adders.append((card.bit, perk.at_least, Add(perk.amount)))
            case effects.FreeCoin():
                self.free_coins.append(card)
            case effects.IdleIncome():
                self.idle_incomes.append(card)
            case effects.Win():
                self.wins |= card.bit
            case effects.Bonus() | effects.Discount():
                pass  # Each is listed on the cards that it changes.
            case effects.Nothing():
                pass
            case _:
                assert_never(perk)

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
        return self.players if copies == "players" else copies


def tables_for(rules: Rules, players: int) -> Tables:
    """Return the tables of some rules. They are kept on the rules, and are freed with them."""
    kept = kept_with(rules)
    tables: Tables = kept.get(players) or kept.setdefault(players, Tables(rules, players))
    return tables


def per_tables(work_out: Callable[[Tables], T]) -> Callable[[Tables], T]:
    """Cache a function on the tables that it is given, so that it keeps no rules alive."""

    @wraps(work_out)
    def cached(tables: Tables) -> T:
        if work_out not in tables.derived:
            tables.derived[work_out] = work_out(tables)
        result: T = tables.derived[work_out]
        return result

    return cached


def _indexed(
    index: int,
    cards: list[Card],
    rules: Rules,
    players: int,
    perks: list[tuple[int, effects.Effect]],
) -> IndexedCard:
    card = cards[index]
    landmark = card if isinstance(card, Landmark) else None
    establishment = card if isinstance(card, Establishment) else None
    color = establishment.color if establishment else None
    costs = landmark.costs if landmark else (card.cost,)
    costs += costs[-1:] * (len(rules.landmarks) + 1 - len(costs))
    discounts = tuple(
        (bit, perk.amount)
        for bit, perk in perks
        if landmark and isinstance(perk, effects.Discount) and perk.landmark in (None, card.id)
    )
    most_off = sum(amount for _, amount in discounts)
    clauses, per = clauses_of(card.effect), per_of(card.effect)
    return IndexedCard(
        index=index,
        id=card.id,
        name=plain(card.name),
        color=color,
        paid_by_opponents=color is Color.PURPLE,
        paid_by_roller=color is Color.RED,
        effect=card.effect,
        amount=amount_of(card.effect),
        when=None if isinstance(card.effect, effects.Perk) else card.effect.when,
        clauses=clauses,
        debtor_landmarks=dict(clauses).get("debtor_landmarks_from", 0),
        trigger=landmark.trigger if landmark else None,
        is_landmark=bool(landmark),
        bit=1 << index - len(rules.establishments) if landmark else 0,
        per=per,
        counted=_counted(per, cards, rules),
        bonuses=tuple(
            (bit, perk.amount)
            for bit, perk in perks
            if establishment
            and takes_bonus(card.effect)
            and isinstance(perk, effects.Bonus)
            and establishment.icon in perk.icons
        ),
        costs=costs,
        discounts=discounts,
        floors=tuple(cost - most_off for cost in costs),
        grant=establishment.grant if establishment else 0,
        unique=bool(landmark) or (color is Color.PURPLE and rules.unique_purple),
        catch_up=bool(landmark and landmark.catch_up),
        in_market=not landmark
        or (rules.landmarks_in_market and card.id not in rules.starting_city),
        build=Build(card.id),
        draw=Draw(card.id),
        drawn=Drawn(card.id),
        built=tuple(Built(seat, card.id) for seat in range(players)),
    )


def _counted(per: effects.Per | None, cards: list[Card], rules: Rules) -> tuple[int, ...]:
    def counts(card: Card, per: effects.Per) -> bool:
        if isinstance(card, Landmark):
            return per.landmarks and card.id not in rules.starting_city
        return card.icon in per.icons or card.id == per.card

    return tuple(index for index, card in enumerate(cards) if per and counts(card, per))
