"""A card as the engine holds it: with its index, and the landmarks that change its pay or price."""

from collections.abc import Mapping
from typing import Any

from attrs import field, frozen

from machikoro._checks import plain
from machikoro.engine.actions import Build, Draw
from machikoro.rules import effects
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color, Trigger
from machikoro.rules.parts import ConditionKey, amount_of, clauses_of, per_of, takes_bonus
from machikoro.rules.ruleset import Rules


@frozen(eq=False, kw_only=True)
class IndexedCard:
    """A card with the data that the engine precomputes for it, such as its index and prices."""

    # Which card it is.
    index: int
    """The card's position in `Tables.cards`: establishments first, then landmarks."""
    id: str
    name: str = field(repr=False)
    """The card's name for messages, with no control characters."""
    is_landmark: bool
    bit: int
    """The bit that stands for this landmark in bitmasks of landmarks; 0 for an establishment."""

    # When it acts.
    color: Color | None
    """The establishment's color, or ``None`` for a landmark."""
    trigger: Trigger | None
    """When a landmark activates; ``None`` for an establishment or a permanent effect."""
    clauses: Mapping[ConditionKey, Any]
    """The fields that are set in the condition of the card's effect, with their values."""

    # What it pays.
    effect: effects.Effect
    amount: int
    """The ``amount`` of the card's effect, or 0 if the effect has none."""
    bonuses: tuple[tuple[int, int], ...]
    """The landmarks that raise this card's payout, as (landmark's bit, extra coins) pairs."""
    per: effects.Per | None
    """Which cards are counted to multiply this card's payout, or ``None`` for a flat payout."""
    counted: tuple[int, ...]
    """The indexes of the cards whose copies multiply this card's payout, as `per` specifies."""

    # How it is bought.
    costs: tuple[int, ...]
    """The card's price, indexed by the number of landmarks that the buyer has built."""
    discounts: tuple[tuple[int, int], ...]
    """The landmarks that lower this card's price, as (landmark's bit, coins off) pairs."""
    floors: tuple[int, ...]
    """Lower bounds on the price (`costs` minus all discounts), for a fast affordability check."""
    grant: int
    """The coins that the bank pays a player who builds this card."""
    unique: bool
    """Whether a city holds at most one copy, and cannot trade it."""
    catch_up: bool
    """Whether the card can be built only by the one player who has no landmark yet."""
    in_market: bool
    """Whether the card is bought from the market. If not, each player has their own copy."""

    # Its actions, made once because they are listed all the time.
    build: Build
    draw: Draw


def index_cards(rules: Rules) -> tuple[IndexedCard, ...]:
    """Return an `IndexedCard` for each card of `rules`, in the order of `Rules.cards`."""
    bits = {card: 1 << place for place, card in enumerate(rules.landmarks)}
    return tuple(_indexed(*numbered, rules, bits) for numbered in enumerate(rules.cards.values()))


def _indexed(index: int, card: Card, rules: Rules, bits: Mapping[str, int]) -> IndexedCard:
    landmark = card if isinstance(card, Landmark) else None
    establishment = card if isinstance(card, Establishment) else None
    color, per = establishment.color if establishment else None, per_of(card.effect)
    perks = [(bits[other.id], other.effect) for other in rules.landmarks.values()]
    bonuses = tuple(
        (bit, perk.amount)
        for bit, perk in perks
        if establishment and isinstance(perk, effects.Bonus) and establishment.icon in perk.icons
    )
    discounts = tuple(
        (bit, perk.amount)
        for bit, perk in perks
        if landmark and isinstance(perk, effects.Discount) and perk.landmark in (None, card.id)
    )
    costs = landmark.costs if landmark else (card.cost,)
    costs += costs[-1:] * (len(rules.landmarks) + 1 - len(costs))
    most_off = sum(amount for _, amount in discounts)
    is_starting = card.id in rules.starting_city
    return IndexedCard(
        index=index,
        id=card.id,
        name=plain(card.name),
        is_landmark=bool(landmark),
        bit=bits.get(card.id, 0),
        color=color,
        trigger=landmark.trigger if landmark else None,
        clauses=dict(clauses_of(card.effect)),
        effect=card.effect,
        amount=amount_of(card.effect),
        bonuses=bonuses if takes_bonus(card.effect) else (),
        per=per,
        counted=_counted(per, rules) if per else (),
        costs=costs,
        discounts=discounts,
        floors=tuple(cost - most_off for cost in costs),
        grant=establishment.grant if establishment else 0,
        unique=bool(landmark) or (color is Color.PURPLE and rules.unique_purple),
        catch_up=bool(landmark and landmark.catch_up),
        in_market=not landmark or (rules.landmarks_in_market and not is_starting),
        build=Build(card.id),
        draw=Draw(card.id),
    )


def _counted(per: effects.Per, rules: Rules) -> tuple[int, ...]:
    def counts(card: Card) -> bool:
        if isinstance(card, Landmark):
            return per.landmarks and card.id not in rules.starting_city
        return card.icon in per.icons or card.color in per.colors or card.id == per.card

    return tuple(index for index, card in enumerate(rules.cards.values()) if counts(card))
