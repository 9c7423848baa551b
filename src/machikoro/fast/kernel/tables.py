"""The rules as one record of numbers, copied from the core's tables."""

from typing import Annotated, Any, assert_never

from machikoro._arrays.board import NO_CARD
from machikoro._arrays.shapes import CardsPerCard, IntPerCard, IntPerSeatAndCard
from machikoro._checks import MAX_PLAYERS, shown
from machikoro.engine.agenda import agendas
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Tables, per_tables
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel import phases
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.rules import effects
from machikoro.rules.enums import Color, Trigger
from machikoro.rules.limits import MAX_TOTAL

BANK = -1
MAX_ROWS = 4
NO_QUESTION = -1

# The kinds of effect in compiled code. An effect that waits for a player's choice is a QUESTION.
# One that other fields, such as `bonuses`, describe completely is LISTED.
INCOME, LEVY, TAX, DIVIDEND, FEE, SHARE, EXTRA_TURN, DICE_INCOME, QUESTION = range(9)
TWO_DICE, REROLL, FREE_COIN, IDLE_INCOME, WIN, LISTED = range(9, 15)

COLORS = (None, Color.BLUE, Color.GREEN, Color.RED, Color.PURPLE)
LANDMARK, BLUE, GREEN, RED, PURPLE = range(len(COLORS))


class RulesRecord:
    """Compiled code reads the rules from a record with these fields.

    A card is its index in table order. A list has a fixed size, so the field beside it that ends
    in ``_length`` says how much of it is in use. A flag is 0 or 1.
    """

    players: int
    """How many seats there are."""
    establishments: int
    """How many of the cards are establishments. They come before the landmarks."""
    cards: int
    """How many different cards there are."""
    to_win: int
    """How many landmarks a seat has to build."""
    can_win_at_once: int
    """Whether some landmark wins the game as soon as it is built, as the Launch Pad does."""
    cheapest_landmark: int
    """The least that any landmark can cost, with every discount."""
    two_dice: int
    """Whether everyone may roll two dice from the start."""
    reroll_any_dice: int
    """Whether a reroll may use another number of dice than the first roll."""
    must_trade: int
    """Whether a trade cannot be declined."""
    free_coin: int
    """The coins that a player with none gets at the start of the build step."""
    asks_if_earned: int
    """Whether any card's condition depends on whether the roller has earned coins this turn."""
    opponents: Annotated[list[list[int]], "i8", MAX_PLAYERS, MAX_PLAYERS]
    """For each seat, the other seats in the order of payment."""
    agenda: Annotated[list[list[list[int]]], "u2", MAX_PLAYERS, MAX_TOTAL + 1, "steps"]
    """By roller and total, the cards to activate in order, each as ``card * 8 + owner's seat``."""
    agenda_length: Annotated[list[list[int]], "i4", MAX_PLAYERS, MAX_TOTAL + 1]
    rows: int
    """How many rows of the market are drawn from decks."""
    row_cards: IntPerSeatAndCard
    """For each row of the market, the cards that belong to it."""
    row_length: IntPerCard
    row_piles: IntPerCard
    """For each row of the market, how many different cards it shows when full."""
    spares: IntPerCard
    """The purple cards that are discarded once every player owns one."""
    spares_length: int
    adders: IntPerCard
    """The landmarks that add to a roll, such as the Harbor, sorted by the amount that they add."""
    adders_length: int
    ventures: IntPerCard
    """The cards whose owner may invest, such as the Tech Startup."""
    ventures_length: int

    kind: IntPerCard
    """The kind of a card's effect, such as `INCOME`. From here on, each field is by card."""
    asks: IntPerCard
    """The phase in which the card waits for a choice or for extra dice, or `NO_QUESTION`."""
    color: IntPerCard
    """By card, the index of its color in `COLORS`."""
    amount: IntPerCard
    """The amount that is printed on the card."""
    percent: IntPerCard
    """The percentage of a player's coins that a tax takes."""
    at_least: IntPerCard
    """By card, the fewest coins that its tax applies to, or the lowest roll that it can add to."""
    closes: IntPerCard
    """By card, whether it closes for renovation after paying, as the Winery does."""
    to_previous: IntPerCard
    """By card, whether its effect gives a card to the previous seat, and not to a chosen one."""
    everywhere: IntPerCard
    """By card, whether its payout multiplier counts cards in all cities, and not just one."""
    has_per: IntPerCard
    """By card, whether its payout is multiplied by a count of cards, like the Cheese Factory's."""
    counted: CardsPerCard
    """By card, the cards whose count multiplies its payout, like Ranches for a Cheese Factory."""
    counted_length: IntPerCard
    bonuses: CardsPerCard
    """By card, the landmarks that add to its payout, such as the Shopping Mall."""
    bonuses_length: IntPerCard
    discounts: CardsPerCard
    """By card, the landmarks that lower its price."""
    discounts_length: IntPerCard
    costs: Annotated[list[list[int]], "i4", "cards", "cards"]
    """Each card's price before discounts, indexed by landmarks already built and then by card."""
    grant: IntPerCard
    """By card, the coins that the bank pays a player for building it, as for the Loan Office."""
    row: IntPerCard
    """By card, the row of the market that it belongs to."""
    unique: IntPerCard
    """By card, whether a city can hold only one copy, which cannot be traded."""
    catch_up: IntPerCard
    """By card, whether a player may build it only while being the only one with no landmark."""
    in_market: IntPerCard
    """By card, whether it is bought from the market."""
    shared: IntPerCard
    """By card, whether its effect applies to every seat once anyone has built it."""
    starting: IntPerCard
    """By card, how many copies a city starts with."""
    acts_when_built: IntPerCard
    """By card, whether its effect happens once, when it is built."""

    has_condition: IntPerCard
    """By card, whether its effect has a condition (`effects.Condition`).

    The fields below hold the parts of the condition, and are 0 if unset.
    """
    owner_has: IntPerCard
    """By card, another card that its owner needs for it to activate, or `NO_CARD`."""
    owner_landmarks_from: IntPerCard
    owner_landmarks_below: IntPerCard
    roller_landmarks_from: IntPerCard
    debtor_landmarks_from: IntPerCard
    total: IntPerCard
    when_doubles: IntPerCard
    """By card, 1 if it activates only on doubles, -1 if only without doubles, and 0 for either.

    The other ``when_`` fields use the same three values.
    """
    when_two_dice: IntPerCard
    when_no_income: IntPerCard


@per_tables
def rules_record(tables: Tables) -> Records:
    """Return a ruleset as an array of one `RulesRecord`."""
    rules, rows = tables.rules, tables.rows
    adders = [tables.bits.index(bit) for bit, _, _ in tables.perks.adders]
    values = {
        "players": tables.players,
        "establishments": len(tables.establishments),
        "cards": len(tables.cards),
        "to_win": tables.to_win,
        "can_win_at_once": bool(tables.perks.wins),
        "cheapest_landmark": tables.cheapest_landmark,
        "two_dice": rules.two_dice,
        "reroll_any_dice": rules.reroll_any_dice,
        "must_trade": rules.must_trade,
        "free_coin": rules.free_coin,
        "asks_if_earned": tables.asks_if_earned,
        "opponents": tables.opponents,
        "agenda": [
            [[card.index * 8 + seat for seat, card in steps] for steps in by_total]
            for by_total in agendas(tables)
        ],
        "agenda_length": [list(map(len, by_total)) for by_total in agendas(tables)],
        "rows": len(rows),
        "row_cards": [[card.index for card in row.cards] for row in rows],
        "row_length": [len(row.cards) for row in rows],
        "row_piles": [row.piles for row in rows],
        "spares": [card.index for card in tables.spares],
        "spares_length": len(tables.spares),
        "adders": adders,
        "adders_length": len(adders),
        "ventures": [card.index for card in tables.ventures],
        "ventures_length": len(tables.ventures),
        "costs": [
            [card.costs[built] for card in tables.cards]
            for built in range(len(tables.landmarks) + 1)
        ],
    }
    record = blank(RulesRecord, len(tables.cards))
    fill(record, 0, values)
    for card in tables.cards:
        fill(record[0], card.index, _card(card, tables))
    return record


def _card(card: IndexedCard, tables: Tables) -> dict[str, Any]:
    """Return one card's values for the `RulesRecord` fields. Omitted fields stay 0."""
    lists = {
        "counted": card.counted,
        "bonuses": [tables.bits.index(bit) for bit, _ in card.bonuses],
        "discounts": [tables.bits.index(bit) for bit, _ in card.discounts],
    }
    return {
        **lists,
        **{f"{key}_length": len(cards) for key, cards in lists.items()},
        "asks": NO_QUESTION,
        **_effect(card.effect),
        **_condition(card, tables),
        "amount": card.amount,
        "color": COLORS.index(card.color),
        "has_per": card.per is not None,
        "everywhere": bool(card.per and card.per.everywhere),
        "grant": card.grant,
        "row": next((n for n, row in enumerate(tables.rows) if card in row.cards), 0),
        "unique": card.unique,
        "catch_up": card.catch_up,
        "in_market": card.in_market,
        "shared": bool(card.bit & tables.shared),
        "starting": tables.starting_city[card.index],
        "acts_when_built": card.trigger is Trigger.BUILD,
    }


def _effect(effect: effects.Effect) -> dict[str, int]:
    match effect:
        case effects.Income():
            return {"kind": INCOME, "closes": effect.closes}
        case effects.DiceIncome():
            return {"kind": DICE_INCOME, "asks": phases.EXTRA_DICE}
        case effects.Levy():
            return {"kind": LEVY}
        case effects.Tax():
            return {"kind": TAX, "percent": effect.percent, "at_least": effect.at_least}
        case effects.Dividend():
            return {"kind": DIVIDEND}
        case effects.Fee():
            return {"kind": FEE}
        case effects.Share():
            return {"kind": SHARE}
        case effects.ExtraTurn():
            return {"kind": EXTRA_TURN}
        case effects.Take():
            return {"kind": QUESTION, "asks": phases.TAKE}
        case effects.Trade():
            return {"kind": QUESTION, "asks": phases.OFFER}
        case effects.Give():
            return {"kind": QUESTION, "asks": phases.GIVE, "to_previous": effect.to_previous}
        case effects.Demolish():
            return {"kind": QUESTION, "asks": phases.DEMOLISH}
        case effects.Renovate():
            return {"kind": QUESTION, "asks": phases.RENOVATE}
        case effects.Exhibit():
            return {"kind": QUESTION, "asks": phases.EXHIBIT}
        case effects.TwoDice():
            return {"kind": TWO_DICE}
        case effects.Reroll():
            return {"kind": REROLL}
        case effects.FreeCoin():
            return {"kind": FREE_COIN}
        case effects.IdleIncome():
            return {"kind": IDLE_INCOME}
        case effects.Win():
            return {"kind": WIN}
        case effects.AddToRoll():
            return {"kind": LISTED, "at_least": effect.at_least}
        case effects.Bonus() | effects.Discount() | effects.Nothing():
            return {"kind": LISTED}
        case effects.Custom():
            raise MachiKoroError(
                f"the compiled engine cannot run the effect {shown(effect.name)}, which is "
                "written in Python; use the core engine"
            )
        case _:
            assert_never(effect)


def _condition(card: IndexedCard, tables: Tables) -> dict[str, int]:
    fields = {"has_condition": bool(card.clauses), "owner_has": NO_CARD}
    for key, value in card.clauses.items():
        match key:
            case "owner_has":
                fields[key] = tables.by_id[value].index
            case "doubles" | "two_dice" | "no_income":
                fields[f"when_{key}"] = 1 if value else -1
            case (
                "owner_landmarks_from"
                | "owner_landmarks_below"
                | "roller_landmarks_from"
                | "debtor_landmarks_from"
                | "total"
            ):
                fields[key] = value
            case _:
                assert_never(key)
    return fields
