"""The input features of the evaluator's network, for a position at the start of a turn.

Each seat has a row of *slots* (features), and one more row describes the table. A slot holds a
small integer, its *level*, in thermometer code: its binary inputs are "has at least one Ranch",
"has at least two", and so on. Changing anything here needs a new version of the evaluator's file,
and new weights.

The last three functions use only the subset of Python that numba compiles.
"""

from itertools import accumulate
from statistics import median_low
from typing import Annotated, Any

import attrs

from machikoro._arrays.shapes import CardsPerCard, IntPerCard
from machikoro._checks import MAX_PLAYERS
from machikoro.engine.dice import THROWS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Tables, per_tables
from machikoro.rules import effects
from machikoro.rules.enums import Color
from machikoro.rules.parts import closes_itself, closes_others, traits_of

# A seat's slots. Its copies of each card follow from CARDS on, and then its closed copies.
ONE_DIE, TWO_DICE, OFF_TURN, BUILT, SHORTFALL, COINS, INVESTED, PLACE, BARRED, CARDS = range(10)
# The table's slots. The market's copies of each card follow from CARDS on.
PLAYERS, OPENING = range(2)

_COIN_STEPS = (*range(1, 25), 26, 28, 30, 32, 35, 38, 42, 46, 52, 60, 70, 85)
_USUAL_COST = 85
STEPS = len(_COIN_STEPS)
_EXTRA_DICE = 7


@attrs.frozen(kw_only=True)
class Layout:
    """The network's input layout for one ruleset, which is the same for any number of players."""

    cards: int
    establishments: int
    slots: int
    top: Annotated[list[list[int]], "i4", 2, "steps"]
    """Each input feature's maximum value. Row 0 has a seat's features, and row 1 the table's."""
    first: Annotated[list[list[int]], "i4", 2, "steps"]
    """The index of each feature's first binary input. Row 0 is for a seat, row 1 for the table."""
    inputs: int
    steps: Annotated[list[int], "i8", STEPS]
    """The thresholds of the 36 buckets for coin amounts: 1 to 24, and then 12 wider ones."""

    cost: IntPerCard
    """What a landmark adds to the cost of winning, if every landmark must be built."""
    cost_from: Annotated[list[int], "i8", "cards"]
    """By landmarks built, the typical cost of those still needed. It is 0 if all must be built."""
    counts_to_win: IntPerCard

    amount: IntPerCard
    """By card, the coins that one copy pays before bonuses and multipliers."""
    ways: Annotated[list[list[int]], "i4", 3, "cards"]
    """By card, in how many of 36 throws it pays. Rows: one die, two dice, an opponent's roll."""
    needs: IntPerCard
    """By card, the index of another card that it needs to activate, such as the Harbor, or -1."""
    landmarks_from: IntPerCard
    """By card, the fewest landmarks that its owner must have built for it to activate."""
    counted: CardsPerCard
    counted_length: IntPerCard
    boosters: CardsPerCard
    boosters_length: IntPerCard


@per_tables
def layout_of(tables: Tables) -> Layout:
    """Return the network's input layout for a ruleset."""
    cards, every = tables.cards, tables.rules.landmarks_to_win == "all"
    to_build = [card for card in tables.landmarks if card.bit & tables.buildable]
    cost = [card.costs[0] * (every and card in to_build) for card in cards]
    usual = [
        0 if every else median_low(card.costs[built] for card in to_build)
        for built in range(min(tables.to_win, len(to_build)))
    ]
    dearness = max(sum(cost) + sum(usual), _USUAL_COST) / _USUAL_COST
    boosters = [[tables.bits.index(bit) for bit, _ in card.bonuses] for card in cards]
    needs = [card.clauses.get("owner_has") for card in cards]
    top = _tops(tables)
    ends = [0, *accumulate(top[0] + top[1])]
    return Layout(
        cards=len(cards),
        establishments=len(tables.establishments),
        slots=len(top[0]),
        top=top,
        first=[ends[: len(top[0])], ends[len(top[0]) : -1]],
        inputs=ends[-1],
        steps=[step if step <= 24 else round(step * dearness) for step in _COIN_STEPS],
        cost=cost,
        cost_from=[sum(usual[built:]) for built in range(len(to_build) + 1)],
        counts_to_win=[card in to_build for card in cards],
        amount=[
            _EXTRA_DICE if isinstance(c.effect, effects.DiceIncome) else c.amount for c in cards
        ],
        ways=[list(ways) for ways in zip(*(_ways(card, tables) for card in cards), strict=True)],
        needs=[tables.by_id[name].index if name else -1 for name in needs],
        landmarks_from=[card.clauses.get("owner_landmarks_from", 0) for card in cards],
        counted=[list(card.counted) for card in cards],
        counted_length=[len(card.counted) for card in cards],
        boosters=boosters,
        boosters_length=[len(landmarks) for landmarks in boosters],
    )


def _tops(tables: Tables) -> list[list[int]]:
    closing = any(closes_itself(card.effect) or closes_others(card.effect) for card in tables.cards)
    seat = [
        *(STEPS, STEPS, STEPS, 8, STEPS, STEPS, 10 * bool(tables.ventures), MAX_PLAYERS - 1, 1),
        *(1 if card.unique else 7 for card in tables.cards),
        *(2 for _ in tables.establishments if closing),
    ]
    table = [0] * len(seat)
    table[PLAYERS], table[OPENING] = MAX_PLAYERS, min(tables.rules.opening_rounds * MAX_PLAYERS, 15)
    for card in tables.cards:
        table[CARDS + card.index] = card.in_market * (1 if card.is_landmark else 3)
    return [seat, table]


def _ways(card: IndexedCard, tables: Tables) -> tuple[int, int, int]:
    earns = isinstance(card.effect, effects.Act) and traits_of(card.effect).payer == "by_color"
    if not earns or card.color not in (Color.BLUE, Color.GREEN):
        return 0, 0, 0
    rolls = tables.rules.establishments[card.id].rolls
    one = 6 * sum(roll <= 6 for roll in rolls)
    two = sum(sum(dice.faces) in rolls for dice in THROWS[2])
    return one, two, (one + two) // 2 * (card.color is Color.BLUE)


def level_of(layout: Layout, coins: int) -> int:
    """Return the bucket (0 to 36) of an amount of coins. Up to 24 coins, it equals the amount."""
    level = min(max(coins, 0), 24)
    while level < STEPS and layout.steps[level] <= coins:
        level += 1
    return level


def city_levels(layout: Layout, city: Any, levels: Any) -> int:
    """Write a city's input features (card counts, mean income, landmarks built) into `levels`.

    Return the cost of the landmarks that the city still needs to win.
    """
    one_die = two_dice = off_turn = built = cost = 0
    for card in range(layout.cards - 1, -1, -1):  # The landmarks are counted first.
        copies, needed = city[card], layout.needs[card]
        levels[CARDS + card] = min(copies, layout.top[0][CARDS + card])
        if not copies:
            cost += layout.cost[card]
        elif card >= layout.establishments:
            built += layout.counts_to_win[card]
        elif built >= layout.landmarks_from[card] and (needed < 0 or city[needed]):
            income = min(copies, 1000) * _income(layout, city, card)
            one_die += income * layout.ways[0][card]
            two_dice += income * layout.ways[1][card]
            off_turn += income * layout.ways[2][card]
    # Mean income per roll: in units of 1/3 coin for own rolls, and 1/6 coin for an opponent's.
    levels[ONE_DIE] = level_of(layout, one_die // 12)
    levels[TWO_DICE] = level_of(layout, two_dice // 12)
    levels[OFF_TURN] = level_of(layout, off_turn // 6)
    levels[BUILT] = min(built, layout.top[0][BUILT])
    return cost + layout.cost_from[built]


def _income(layout: Layout, city: Any, card: int) -> int:
    """Return roughly what one copy of `card` earns in `city` when it activates."""
    amount = layout.amount[card]
    for place in range(layout.boosters_length[card]):
        landmark = layout.boosters[card][place]
        amount += layout.amount[landmark] * city[landmark]
    if not layout.counted_length[card]:
        return amount
    count = 0
    for place in range(layout.counted_length[card]):
        count += city[layout.counted[card][place]]
    return amount * min(count, 1000)
