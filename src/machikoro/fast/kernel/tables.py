"""The rules as one record of numbers, copied from the core's tables."""

from functools import lru_cache
from typing import Annotated, Any

from machikoro._arrays.board import NO_CARD
from machikoro._arrays.shapes import CardsPerCard, IntPerCard, IntPerSeatAndCard
from machikoro._checks import MAX_PLAYERS
from machikoro.engine.tables import IndexedCard, Tables
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.rules import effects
from machikoro.rules.enums import Color, Trigger
from machikoro.rules.limits import MAX_TOTAL

BANK = -1
MAX_ROWS = 4

INCOME, LEVY, TAX, DIVIDEND, FEE, SHARE, EXTRA_TURN, DICE_INCOME = range(8)
TAKE, TRADE, GIVE, DEMOLISH, RENOVATE, EXHIBIT = range(8, 14)
TWO_DICE, REROLL, ADD_TO_ROLL, BONUS, DISCOUNT, FREE_COIN, IDLE_INCOME, WIN, NOTHING = range(14, 23)

COLORS = (None, Color.BLUE, Color.GREEN, Color.RED, Color.PURPLE)
LANDMARK, BLUE, GREEN, RED, PURPLE = range(len(COLORS))


class RulesRecord:
    """Compiled code reads the rules from a record with these fields."""

    players: int
    establishments: int
    cards: int
    to_win: int
    cheapest_landmark: int
    two_dice: int
    reroll_any_dice: int
    must_trade: int
    free_coin: int
    asks_if_earned: int
    opponents: Annotated[list[list[int]], "i8", MAX_PLAYERS, MAX_PLAYERS]
    agenda: Annotated[list[list[list[int]]], "i2", MAX_PLAYERS, MAX_TOTAL + 1, "steps"]
    """By roller and total, each step as ``card * 8 + seat``."""
    agenda_length: Annotated[list[list[int]], "i4", MAX_PLAYERS, MAX_TOTAL + 1]
    rows: int
    row_cards: IntPerSeatAndCard
    row_length: IntPerCard
    row_piles: IntPerCard
    adders: IntPerCard
    """The landmarks that add to a roll, by rising amount."""
    adders_length: int
    ventures: IntPerCard
    ventures_length: int

    kind: IntPerCard
    color: IntPerCard
    amount: IntPerCard
    percent: IntPerCard
    at_least: IntPerCard
    closes: IntPerCard
    to_previous: IntPerCard
    everywhere: IntPerCard
    has_per: IntPerCard
    counted: CardsPerCard
    counted_length: IntPerCard
    bonuses: CardsPerCard
    bonuses_length: IntPerCard
    discounts: CardsPerCard
    discounts_length: IntPerCard
    costs: Annotated[list[list[int]], "i4", "cards", "cards"]
    """By the number of landmarks already built, then by card."""
    grant: IntPerCard
    row: IntPerCard
    unique: IntPerCard
    catch_up: IntPerCard
    in_market: IntPerCard
    shared: IntPerCard
    starting: IntPerCard
    acts_when_built: IntPerCard

    has_condition: IntPerCard
    owner_has: IntPerCard
    owner_landmarks_below: IntPerCard
    roller_landmarks_from: IntPerCard
    doubles: IntPerCard
    needs_two_dice: IntPerCard
    total: IntPerCard
    no_income: IntPerCard


@lru_cache(maxsize=32)
def rules_record(tables: Tables) -> Records:
    """Return some rules as an array of one record."""
    rules, rows = tables.rules, tables.rows
    adders = [tables.bits.index(bit) for bit, _, _ in tables.adders]
    per_card = [_card(card, tables) for card in tables.cards]
    values = {
        "players": tables.players,
        "establishments": len(tables.establishments),
        "cards": len(tables.cards),
        "to_win": tables.to_win,
        "cheapest_landmark": tables.cheapest_landmark,
        "two_dice": rules.two_dice,
        "reroll_any_dice": rules.reroll_any_dice,
        "must_trade": rules.must_trade,
        "free_coin": rules.free_coin,
        "asks_if_earned": tables.asks_if_earned,
        "opponents": tables.opponents,
        "agenda": [
            [[card.index * 8 + seat for seat, card in steps] for steps in agendas]
            for agendas in tables.agendas
        ],
        "agenda_length": [list(map(len, agendas)) for agendas in tables.agendas],
        "rows": len(rows),
        "row_cards": [[card.index for card in row.cards] for row in rows],
        "row_length": [len(row.cards) for row in rows],
        "row_piles": [row.piles for row in rows],
        "adders": adders,
        "adders_length": len(adders),
        "ventures": [card.index for card in tables.ventures],
        "ventures_length": len(tables.ventures),
        "costs": [
            [card.costs[built] for card in tables.cards]
            for built in range(len(tables.landmarks) + 1)
        ],
        **{key: [card[key] for card in per_card] for key in per_card[0]},
    }
    record = blank(RulesRecord, len(tables.cards))
    fill(record, 0, values)
    return record


def _card(card: IndexedCard, tables: Tables) -> dict[str, Any]:
    effect, when = card.effect, card.when or effects.Condition()
    per = getattr(effect, "per", None)
    lists = {
        "counted": card.counted,
        "bonuses": [tables.bits.index(bit) for bit, _ in card.bonuses],
        "discounts": [tables.bits.index(bit) for bit, _ in card.discounts],
    }
    figures = ("amount", "percent", "at_least", "closes", "to_previous")
    return {
        **lists,
        **{f"{key}_length": len(cards) for key, cards in lists.items()},
        **{key: getattr(effect, key, 0) for key in figures},
        "kind": KINDS[type(effect)],
        "color": COLORS.index(card.color),
        "has_per": per is not None,
        "everywhere": bool(per and per.everywhere),
        "grant": card.grant,
        "row": next((n for n, row in enumerate(tables.rows) if card in row.cards), 0),
        "unique": card.unique,
        "catch_up": card.catch_up,
        "in_market": card.in_market,
        "shared": bool(card.bit & tables.shared),
        "starting": tables.starting_city[card.index],
        "acts_when_built": card.trigger is Trigger.BUILD,
        "has_condition": card.when is not None,
        "owner_has": tables.by_id[when.owner_has].index if when.owner_has else NO_CARD,
        "owner_landmarks_below": when.owner_landmarks_below or 0,
        "roller_landmarks_from": when.roller_landmarks_from or 0,
        "doubles": bool(when.doubles),
        "needs_two_dice": bool(when.two_dice or when.doubles),
        "total": when.total or 0,
        "no_income": bool(when.no_income),
    }


KINDS: dict[type[effects.Effect], int] = {
    effects.Income: INCOME,
    effects.Levy: LEVY,
    effects.Tax: TAX,
    effects.Dividend: DIVIDEND,
    effects.Fee: FEE,
    effects.Share: SHARE,
    effects.ExtraTurn: EXTRA_TURN,
    effects.DiceIncome: DICE_INCOME,
    effects.Take: TAKE,
    effects.Trade: TRADE,
    effects.Give: GIVE,
    effects.Demolish: DEMOLISH,
    effects.Renovate: RENOVATE,
    effects.Exhibit: EXHIBIT,
    effects.TwoDice: TWO_DICE,
    effects.Reroll: REROLL,
    effects.AddToRoll: ADD_TO_ROLL,
    effects.Bonus: BONUS,
    effects.Discount: DISCOUNT,
    effects.FreeCoin: FREE_COIN,
    effects.IdleIncome: IDLE_INCOME,
    effects.Win: WIN,
    effects.Nothing: NOTHING,
}
