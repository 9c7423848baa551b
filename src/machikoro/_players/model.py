"""The greedy player's model of the cards: a few numbers for each, computed from its effect."""

from collections.abc import Sequence
from statistics import median
from typing import Annotated, assert_never

import attrs

from machikoro._arrays.shapes import CardsPerCard, FloatPerCard, IntPerCard
from machikoro._players.weights import Weights, weights_for
from machikoro.engine.dice import THROWS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Tables, per_tables
from machikoro.rules import effects
from machikoro.rules.enums import Color, Trigger
from machikoro.rules.limits import MAX_TOTAL

# Whose roll activates a card.
OWN, ANYONE, OTHERS = range(3)
# In whose cities a card such as the Cheese Factory counts other cards.
MINE, EVERYONES, THEIRS = range(3)
# What a landmark does besides paying.
NO_PERK, TWO_DICE, REROLL, EXTRA_TURN, DISCOUNT, IDLE, AT_ONCE, WIN = range(8)

_ROLLERS: dict[Color | None, int] = {Color.BLUE: ANYONE, Color.RED: OTHERS}
_DICE_SUM = 7


@attrs.frozen(kw_only=True)
class Model(Weights):
    """What the greedy player knows of a ruleset: its weights, and lists indexed by card."""

    players: int
    establishments: int
    cards: int
    to_win: int
    always_two_dice: int
    every_landmark: int
    cost_from: FloatPerCard
    """Indexed by the number of landmarks built: the typical total cost of those still needed."""

    one_die: FloatPerCard
    """By card, the probability that a roll of one die activates the card."""
    two_dice: FloatPerCard
    on_total: Annotated[list[list[int]], "i1", "cards", MAX_TOTAL + 1]
    doubles: IntPerCard
    """1 if the card activates only on doubles, -1 if only without doubles, and 0 for either."""
    dice_count: IntPerCard
    """How many dice must be rolled for the card to activate, or 0 for any number."""
    roller: IntPerCard
    amount: FloatPerCard
    """By card, the coins that one activation pays or is worth, before multiplying by `scale`."""
    printed: IntPerCard
    """The amount that is printed on the card."""
    scale: FloatPerCard
    """What `amount` is multiplied by, such as the number of players who pay."""
    taken: IntPerCard
    """By card, whether its payout comes from other players and not from the bank."""
    percent: IntPerCard
    at_least: IntPerCard
    invests: IntPerCard
    whose: IntPerCard
    counted: CardsPerCard
    counted_length: IntPerCard
    boosters: CardsPerCard
    boosters_length: IntPerCard
    needs: IntPerCard
    """By card, the index of another card that it needs to activate, such as the Harbor, or -1."""
    owner_from: IntPerCard
    owner_below: IntPerCard
    roller_from: IntPerCard
    debtor_from: IntPerCard
    cost: IntPerCard
    grant_of: IntPerCard
    tradable: IntPerCard
    perk: IntPerCard
    shared: IntPerCard


@per_tables
def model_of(tables: Tables) -> Model:
    """Return the greedy player's model of a ruleset, with the tuned weights."""
    return weighted_model(tables, weights_for(tables.rules, tables.players))


def weighted_model(tables: Tables, weights: Weights) -> Model:
    """Return the greedy player's model of a ruleset, with the given weights."""
    cards, rules = tables.cards, tables.rules
    whens = [_condition(card) for card in cards]
    totals = [_totals(card, tables) for card in cards]
    worths = [_worth(card, tables, weights) for card in cards]
    boosters = [[tables.bits.index(bit) for bit, _ in card.bonuses] for card in cards]
    taxes = [card.effect if isinstance(card.effect, effects.Tax) else None for card in cards]
    usual = [
        median(card.costs[built] for card in tables.landmarks)
        for built in range(min(tables.to_win, len(tables.landmarks)))
    ]
    return Model(
        **attrs.asdict(weights),
        players=tables.players,
        establishments=len(tables.establishments),
        cards=len(cards),
        to_win=tables.to_win,
        always_two_dice=rules.two_dice,
        every_landmark=rules.landmarks_to_win == "all",
        cost_from=[sum(usual[built:]) for built in range(len(tables.landmarks) + 1)],
        one_die=[_chance(card, tables, 1, weights) for card in cards],
        two_dice=[_chance(card, tables, 2, weights) for card in cards],
        on_total=[[total in hits for total in range(MAX_TOTAL + 1)] for hits in totals],
        doubles=[{True: 1, False: -1, None: 0}[when.doubles] for when in whens],
        dice_count=[{True: 2, False: 1, None: 0}[when.two_dice] for when in whens],
        roller=[_ROLLERS.get(card.color, OWN) for card in cards],
        amount=[amount for amount, _, _ in worths],
        printed=[card.amount for card in cards],
        scale=[scale for _, scale, _ in worths],
        taken=[taken for _, _, taken in worths],
        percent=[tax.percent if tax else 0 for tax in taxes],
        at_least=[tax.at_least if tax else 0 for tax in taxes],
        invests=[card in tables.ventures for card in cards],
        whose=[_whose(card.effect) for card in cards],
        counted=[list(card.counted) for card in cards],
        counted_length=[len(card.counted) for card in cards],
        boosters=boosters,
        boosters_length=[len(landmarks) for landmarks in boosters],
        needs=[tables.by_id[when.owner_has].index if when.owner_has else -1 for when in whens],
        owner_from=[when.owner_landmarks_from or 0 for when in whens],
        owner_below=[when.owner_landmarks_below or 0 for when in whens],
        # Everyone builds at about the same pace, so test the roller in place of the debtor.
        roller_from=[
            max(w.roller_landmarks_from or 0, w.debtor_landmarks_from or 0) for w in whens
        ],
        debtor_from=[when.debtor_landmarks_from or 0 for when in whens],
        cost=[card.costs[0] for card in cards],
        tradable=[not card.unique for card in cards],
        grant_of=[card.grant for card in cards],
        perk=[_perk(card) for card in cards],
        shared=[bool(card.bit & tables.shared) for card in cards],
    )


def _condition(card: IndexedCard) -> effects.Condition:
    return getattr(card.effect, "when", None) or effects.Condition()


def _totals(card: IndexedCard, tables: Tables) -> Sequence[int]:
    if "total" in card.clauses:
        return (card.clauses["total"],)
    if card.is_landmark:
        return range(1, MAX_TOTAL + 1) if card.trigger is Trigger.ROLL else ()
    return tables.rules.establishments[card.id].rolls


def _chance(card: IndexedCard, tables: Tables, dice: int, weights: Weights) -> float:
    totals, when = _totals(card, tables), _condition(card)
    hits = 0.0
    for throw in THROWS[dice]:
        faces, total = throw.faces, sum(throw.faces)
        if when.doubles is (faces != faces[:1] * 2) or when.two_dice is (dice == 1):
            continue
        if total in totals:
            hits += 1
        elif any(
            total >= least and total + add.amount in totals for _, least, add in tables.perks.adders
        ):
            hits += min(weights.raised_roll, 1)
    return hits / 6.0**dice * {True: 0.4, False: 0.6, None: 1}[when.no_income]


def _worth(card: IndexedCard, tables: Tables, weights: Weights) -> tuple[float, float, bool]:
    """Return a card's estimated payout, a multiplier for it, and whether opponents pay it."""
    effect, red = card.effect, card.color is Color.RED
    debtors = 1 if red else tables.players - 1
    by_players = red or card.color is Color.PURPLE
    match effect:
        case effects.Income(amount=amount, closes=closes):
            return amount, (debtors if by_players else 1) * (0.55 if closes else 1), by_players
        case effects.DiceIncome():
            return _DICE_SUM, debtors if by_players else 1, by_players
        case effects.Levy(amount=amount, per=per):
            return amount, debtors / (tables.players - 1) if per else debtors, True
        case effects.Tax(percent=percent):
            return weights.tax * percent / 100, debtors, True
        case effects.Dividend():
            return weights.dividend, debtors, True
        case effects.Take(amount=amount):
            return amount, 1, True
        case effects.Fee(amount=amount):
            return -amount, 1, False
        case effects.Trade():
            return weights.trade, 1, False
        case effects.Give(amount=amount):
            return amount - weights.give, 1, False
        case effects.Demolish(amount=amount):
            return amount - weights.demolish, 1, False
        case effects.Renovate(amount=amount):
            return amount * weights.renovate, debtors, True
        case effects.Exhibit():
            return weights.exhibit, 1, False
        case effects.ExtraTurn():
            return weights.extra_turn, 1, False
        case effects.Bonus(amount=n) | effects.Discount(amount=n) | effects.IdleIncome(amount=n):
            return n, 1, False
        case (
            effects.Share()
            | effects.Custom()  # `custom.with_custom_amounts` values it in each position.
            | effects.TwoDice()
            | effects.Reroll()
            | effects.AddToRoll()
            | effects.FreeCoin()
            | effects.Win()
            | effects.Nothing()
        ):
            return 0, 1, False
        case _:
            assert_never(effect)


def _whose(effect: effects.Effect) -> int:
    if isinstance(effect, effects.Levy):
        return THEIRS
    everywhere = isinstance(effect, effects.Income) and effect.per and effect.per.everywhere
    return EVERYONES if everywhere else MINE


def _perk(card: IndexedCard) -> int:
    if card.trigger is Trigger.BUILD:
        return AT_ONCE
    if isinstance(card.effect, effects.Discount) and card.effect.landmark:
        return NO_PERK
    perks: dict[type, int] = {
        effects.TwoDice: TWO_DICE,
        effects.Reroll: REROLL,
        effects.ExtraTurn: EXTRA_TURN,
        effects.Discount: DISCOUNT,
        effects.IdleIncome: IDLE,
        effects.Win: WIN,
    }
    return perks.get(type(card.effect), NO_PERK)
