"""What the engine looks up while it plays, worked out once for each ruleset."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import TypeVar

from attrs import field, frozen

from machikoro.engine.actions import Add, Build, Draw
from machikoro.engine.agenda import agenda
from machikoro.engine.debts import seats_from
from machikoro.engine.events import Built, Drawn
from machikoro.rules import effects
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color, Market, Trigger
from machikoro.rules.limits import MAX_TOTAL
from machikoro.rules.ruleset import Rules

E = TypeVar("E", bound=effects.Effect)

Counts = tuple[int, ...]
"""So many copies of each card, by `IndexedCard.index`."""


@frozen(eq=False, kw_only=True)
class IndexedCard:
    """A card, with what the engine needs to know about it at hand."""

    index: int
    """Its place in table order: establishments first, then landmarks."""
    id: str
    name: str = field(repr=False)
    color: Color | None
    """``None`` for a landmark."""
    effect: effects.Effect
    amount: int
    when: effects.Condition | None
    trigger: Trigger | None
    is_landmark: bool
    bit: int
    """A landmark's bit in a set of powers, or 0 for an establishment."""
    counted: tuple[int, ...]
    """The cards that its amount is multiplied by."""
    bonuses: tuple[tuple[int, int], ...]
    """The landmarks that add to its amount, as (bit, amount)."""
    costs: tuple[int, ...]
    """Its price for each number of landmarks that the buyer can have built."""
    discounts: tuple[tuple[int, int], ...]
    """The landmarks that lower its price, as (bit, amount)."""
    floor: int
    """The least that it can ever cost."""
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
    pick: Callable[[Counts], Counts] = field(init=False)
    """Returns the counts of this row's cards."""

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
        specs = list(rules.cards.values())
        self.cards = tuple(_entry(index, specs, rules, players) for index in range(len(specs)))
        self.by_id = {card.id: card for card in self.cards}
        self.establishments = self.cards[: len(rules.establishments)]
        self.landmarks = self.cards[len(rules.establishments) :]
        self.tradable = tuple(card for card in self.establishments if not card.unique)
        self.cheapest_landmark = min(
            card.floor for card in self.landmarks if card.id not in rules.starting_city
        )

        self.nothing: Counts = (0,) * len(specs)
        self.starting_city: Counts = tuple(rules.starting_city.count(card.id) for card in specs)
        self.supply: Counts = tuple(self._supply(card) for card in self.cards)
        self.rows = tuple(row for row in self._rows() if row.cards)
        self.starting_landmarks = sum(self.starting_city[len(self.establishments) :])
        self.to_win = (
            len(self.landmarks) - self.starting_landmarks
            if rules.landmarks_to_win == "all"
            else rules.landmarks_to_win
        )

        self.shared = sum(card.bit for card in self.landmarks if rules.landmarks[card.id].shared)
        self.bits = tuple(card.bit for card in self.cards)
        self.wins = sum(card.bit for card, _ in self._with(effects.Win))
        self.two_dice = sum(card.bit for card, _ in self._with(effects.TwoDice))
        self.reroll = sum(card.bit for card, _ in self._with(effects.Reroll))
        self.adders = tuple(
            (card.bit, perk.at_least, Add(perk.amount))
            for card, perk in sorted(self._with(effects.AddToRoll), key=lambda pair: pair[1].amount)
        )
        self.changers = self.reroll | sum(bit for bit, _, _ in self.adders)
        self.asks_if_earned = any(card.when and card.when.no_income for card in self.cards)
        self.free_coins = self._with(effects.FreeCoin)
        self.idle_incomes = self._with(effects.IdleIncome)
        self.ventures = tuple(card for card, _ in self._with(effects.Dividend))

        seats = range(players)
        self.opponents = tuple(seats_from(seat, players, rules.direction) for seat in seats)
        self.agendas = tuple(
            tuple(
                tuple(
                    (seat, self.by_id[card.id])
                    for seat, card in agenda(rules, players, roller, total)
                )
                for total in range(MAX_TOTAL + 1)
            )
            for roller in seats
        )

    def _rows(self) -> Iterator[Row]:
        rules = self.rules
        if rules.market is Market.OPEN:
            return
        if rules.market is Market.TEN_PILES:
            yield Row(self.establishments, 10)
        else:
            cards = self.establishments
            purple = tuple(c for c in cards if rules.purple_row and c.color is Color.PURPLE)
            lowest = {c: rules.establishments[c.id].rolls[0] for c in cards if c not in purple}
            yield Row(tuple(card for card, roll in lowest.items() if roll <= 6), 5)
            yield Row(tuple(card for card, roll in lowest.items() if roll > 6), 5)
            yield Row(purple, 2)
        yield Row(tuple(card for card in self.landmarks if card.in_market), 5)

    def _supply(self, card: IndexedCard) -> int:
        if card.is_landmark:
            return int(card.in_market)
        copies = self.rules.establishments[card.id].copies
        return self.players if copies == "players" else copies

    def _with(self, kind: type[E]) -> tuple[tuple[IndexedCard, E], ...]:
        return tuple((card, card.effect) for card in self.cards if isinstance(card.effect, kind))


tables_for = lru_cache(maxsize=128)(Tables)


def _entry(index: int, cards: list[Card], rules: Rules, players: int) -> IndexedCard:
    card = cards[index]
    perks = [
        (1 << place, landmark.effect) for place, landmark in enumerate(rules.landmarks.values())
    ]
    landmark = card if isinstance(card, Landmark) else None
    establishment = card if isinstance(card, Establishment) else None
    color = establishment.color if establishment else None
    costs = landmark.costs if landmark else (card.cost,)
    discounts = tuple(
        (bit, perk.amount)
        for bit, perk in perks
        if landmark and isinstance(perk, effects.Discount) and perk.landmark in (None, card.id)
    )
    return IndexedCard(
        index=index,
        id=card.id,
        name=card.name,
        color=color,
        effect=card.effect,
        amount=getattr(card.effect, "amount", 0),
        when=getattr(card.effect, "when", None),
        trigger=landmark.trigger if landmark else None,
        is_landmark=bool(landmark),
        bit=1 << index - len(rules.establishments) if landmark else 0,
        counted=_counted(getattr(card.effect, "per", None), cards, rules),
        bonuses=tuple(
            (bit, perk.amount)
            for bit, perk in perks
            if establishment
            and isinstance(perk, effects.Bonus)
            and establishment.icon in perk.icons
        ),
        costs=costs + costs[-1:] * (len(rules.landmarks) + 1 - len(costs)),
        discounts=discounts,
        floor=min(costs) - sum(amount for _, amount in discounts),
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
