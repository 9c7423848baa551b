"""The three markets, and how a deck refills them."""

from collections import Counter
from fractions import Fraction

import pytest

import machikoro as mk
from tests.scenes import legal, play

# The Base set by row.
LOW = ["wheat_field", "ranch", "bakery", "cafe", "convenience_store", "forest"]
HIGH = [
    *("cheese_factory", "furniture_factory", "mine"),
    *("family_restaurant", "apple_orchard", "farmers_market"),
]
PURPLE = ["stadium", "tv_station", "business_center"]
TEN = LOW + HIGH[:4]

# Machi Koro 2 by row.
LOW_2 = {
    **dict.fromkeys(["sushi_bar", "wheat_field", "vineyard", "bakery", "cafe"], 5),
    **dict.fromkeys(["flower_garden", "convenience_store", "forest"], 5),
    **dict.fromkeys(["flower_shop", "business_center"], 3),
}
HIGH_2 = {
    **dict.fromkeys(["corn_field", "hamburger_stand", "family_restaurant"], 5),
    **dict.fromkeys(["apple_orchard", "mine"], 5),
    **dict.fromkeys(["stadium", "furniture_factory", "shopping_district"], 3),
    **dict.fromkeys(["winery", "food_warehouse"], 3),
}
LANDMARKS_2 = dict.fromkeys(mk.load_rules("machi_koro_2").landmarks, 1)


def base(market):
    return mk.load_rules("base", market=market)


def odds(state):
    return {action.card: chance for action, chance in mk.chance_outcomes(state)}


def uniform(copies):
    return {card: Fraction(count, sum(copies.values())) for card, count in copies.items()}


def draw(state, cards):
    return play(state, *(f"draw {card}" for card in cards))


def piles(cards):
    return dict.fromkeys(cards, 1)


def ready_to_build(rules, market, cities=((), ())):
    state = mk.position([30] * len(cities), cities, rules, market=market)
    return play(state, "roll 1", "dice 1")


@pytest.mark.parametrize(
    ("ruleset", "market"),
    [
        ("online", "open"),
        ("base", "open"),
        ("harbor", "ten_piles"),
        ("millionaires_row", "ten_piles"),
        ("deluxe", "ten_piles"),
        ("machi_koro_2", "rows"),
    ],
)
def test_each_ruleset_has_its_own_market(ruleset, market):
    assert mk.load_rules(ruleset).market == market


# Open


@pytest.mark.parametrize("ruleset", mk.RULESETS)
@pytest.mark.parametrize("market", ["ten_piles", "rows"])
def test_the_deck_holds_what_an_open_market_lays_out(ruleset, market):
    laid_out, shuffled = (
        mk.new_game(5, mk.load_rules(ruleset, market=kind)) for kind in ("open", market)
    )
    assert (laid_out.is_chance, laid_out.deck) == (False, {})
    assert (shuffled.phase, shuffled.market, shuffled.deck) == (mk.Phase.DRAW, {}, laid_out.market)


def test_an_open_pile_runs_out_for_good():
    state = ready_to_build("base", None, [["mine"] * 3, ["mine"] * 2])
    state = play(state, "build mine", "end")
    assert (state.phase, "mine" in state.market) == (mk.Phase.ROLL, False)
    assert "build mine" not in legal(play(state, "roll 1", "dice 1"))


def test_starting_cards_are_extra_to_the_six_on_offer():
    state = play(mk.new_game(2, "base"), *["roll 1", "dice 1", "build wheat_field", "end"] * 6)
    assert [city.establishments["wheat_field"] for city in state.cities] == [4, 4]
    assert "wheat_field" not in state.market


# Ten piles


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_draw_is_uniform_over_the_cards_left_in_the_deck(players):
    deck = dict.fromkeys(LOW + HIGH, 6) | dict.fromkeys(PURPLE, players)
    state = mk.new_game(players, base("ten_piles"))
    assert odds(state) == uniform(deck)
    assert odds(state)["stadium"] == Fraction(players, 72 + 3 * players)

    state = draw(state, ["cafe"] * 2 + ["mine"] * 6)
    del deck["mine"]
    assert odds(state) == uniform(deck | {"cafe": 4})
    assert (state.market, state.deck) == ({"cafe": 2, "mine": 6}, deck | {"cafe": 4})


def test_cards_are_drawn_until_ten_different_ones_are_on_offer():
    drawn = [*TEN[:9], "ranch", "ranch", "cafe"]
    state = draw(mk.new_game(3, base("ten_piles")), drawn)
    assert state.phase is mk.Phase.DRAW
    state, events = mk.apply(state, "draw stadium")
    assert (state.phase, state.active, events) == (mk.Phase.ROLL, 0, (mk.Drawn("stadium"),))
    assert state.market == Counter([*drawn, "stadium"])


def test_only_cards_on_offer_and_ones_own_landmarks_can_be_built():
    landmarks = ["train_station", "shopping_mall", "amusement_park", "radio_tower"]
    state = ready_to_build(base("ten_piles"), {"cafe": 2})
    assert legal(state) == [*(f"build {card}" for card in ["cafe", *landmarks]), "end"]


def test_an_emptied_pile_is_replaced_only_when_the_next_turn_starts():
    state = play(ready_to_build(base("ten_piles"), piles(TEN)), "build cafe")
    assert (len(state.market), legal(state)) == (9, ["end"])
    state = play(state, "end")
    assert (state.phase, state.active) == (mk.Phase.DRAW, 1)
    assert draw(state, ["ranch"]).phase is mk.Phase.DRAW
    state = draw(state, ["ranch", "cafe"])
    assert (state.phase, state.active) == (mk.Phase.ROLL, 1)


@pytest.mark.parametrize("card", ["cafe", "train_station"])
def test_nothing_is_drawn_while_ten_piles_remain(card):
    state = ready_to_build(base("ten_piles"), piles(TEN) | {"cafe": 2})
    assert play(state, f"build {card}", "end").phase is mk.Phase.ROLL


def test_the_market_is_refilled_before_an_extra_turn():
    cities = [[], ["train_station", "amusement_park"], []]
    state = mk.position([5, 5, 5], cities, base("ten_piles"), 1, market=piles(TEN))
    state = play(state, "roll 2", "dice 2 2", "build cafe", "end")
    assert (state.phase, state.active) == (mk.Phase.DRAW, 1)
    state = play(state, "draw stadium", "roll 1", "dice 1")
    assert (state.active, play(state, "end").active) == (1, 2)


def test_a_returned_exhibit_hall_makes_an_eleventh_pile_that_is_not_replaced():
    cities = [["train_station", "exhibit_hall", "ranch"], []]
    state = mk.position([9, 9], cities, "deluxe", market=piles(TEN))
    state = play(state, "roll 2", "dice 4 6", "exhibit ranch")
    assert len(state.market) == 11
    assert play(state, "end").phase is mk.Phase.ROLL
    assert play(state, "build cafe", "end").phase is mk.Phase.ROLL


def test_the_market_stays_short_once_the_deck_is_empty():
    cities = [["ranch", "cafe", "convenience_store", "forest"] * 6 + PURPLE, HIGH * 6 + PURPLE]
    cities = [city + ["wheat_field", "bakery"] * 3 for city in cities]
    state = play(ready_to_build(base("ten_piles"), {"bakery": 2}, cities), "end")
    assert odds(state) == {"wheat_field": 1}
    state = draw(state, ["wheat_field"] * 2)
    assert (state.phase, state.deck) == (mk.Phase.ROLL, {})
    assert state.market == {"wheat_field": 2, "bakery": 2}


# Rows


def test_the_rows_are_filled_low_then_high_then_purple():
    state = mk.new_game(3, base("rows"))
    for row, copies, width in [(LOW, 6, 5), (HIGH, 6, 5), (PURPLE, 3, 2)]:
        deck = dict.fromkeys(row, copies)
        for card in [row[0], *row[:width]]:
            assert odds(state) == uniform(deck)
            state = draw(state, [card])
            deck[card] -= 1
    assert (state.phase, len(state.market)) == (mk.Phase.ROLL, 12)


def test_a_cards_row_goes_by_its_lowest_roll_unless_it_is_purple():
    state = mk.new_game(2, mk.load_rules("deluxe", market="rows"))
    assert set(odds(state)) == {
        *LOW,
        *("sushi_bar", "flower_garden", "flower_shop", "general_store", "corn_field"),
        *("demolition_company", "french_restaurant", "loan_office"),
    }
    state = draw(state, LOW[:5])
    assert set(odds(state)) == {
        *HIGH,
        *("pizza_joint", "hamburger_stand", "mackerel_boat", "food_warehouse", "tuna_boat"),
        *("vineyard", "winery", "moving_company", "soda_bottling_plant", "members_only_club"),
    }
    assert set(odds(draw(state, HIGH[:5]))) == {
        *PURPLE,
        *("publisher", "tax_office", "renovation_company", "tech_startup", "exhibit_hall", "park"),
    }


def test_a_card_on_both_sides_of_six_belongs_to_the_low_row():
    rules = base("rows").replace(cards={"mine": {"rolls": [6, 9]}})
    assert set(odds(mk.new_game(2, rules))) == {*LOW, "mine"}


@pytest.mark.parametrize(("card", "row"), [("cafe", LOW), ("mine", HIGH), ("stadium", PURPLE)])
def test_a_gap_is_filled_from_its_own_rows_deck(card, row):
    state = ready_to_build(base("rows"), piles(LOW[:5] + HIGH[:5] + PURPLE[:2]))
    assert play(state, "end").phase is mk.Phase.ROLL
    state = play(state, f"build {card}", "end")
    assert set(odds(state)) == set(row)
    assert draw(state, row[-1:]).phase is mk.Phase.ROLL


def test_a_row_with_an_empty_deck_stays_short_and_later_rows_are_still_refilled():
    market = piles(LOW[:5]) | {"mine": 6, "farmers_market": 5}
    cities = [HIGH[:2] * 6, HIGH[3:5] * 6]
    state = play(ready_to_build(base("rows"), market, cities), "end")
    assert odds(state) == {"farmers_market": 1}
    state = draw(state, ["farmers_market"])
    assert odds(state) == dict.fromkeys(PURPLE, Fraction(1, 3))
    assert draw(state, PURPLE[:2]).phase is mk.Phase.ROLL


# Machi Koro 2


@pytest.mark.parametrize(
    ("market", "rows"),
    [
        ("rows", [(LOW_2, 5), (HIGH_2, 5), (LANDMARKS_2, 5)]),
        ("ten_piles", [(LOW_2 | HIGH_2, 10), (LANDMARKS_2, 5)]),
    ],
)
def test_machi_koro_2_fills_its_row_of_five_landmarks_last(market, rows):
    state = mk.new_game(4, mk.load_rules("machi_koro_2", market=market))
    for row, width in rows:
        deck = Counter(row)
        for card in list(row)[-width:]:
            assert odds(state) == uniform(deck)
            state = draw(state, [card])
            deck -= Counter([card])
    assert (state.phase, state.is_opening, state.active) == (mk.Phase.BUILD, True, 0)
    assert len(state.market) == 15


def test_an_open_market_offers_every_machi_koro_2_landmark():
    state = mk.new_game(2, mk.load_rules("machi_koro_2", market="open"))
    assert state.market == LOW_2 | HIGH_2 | LANDMARKS_2


FULL_2 = [*list(LOW_2)[:5], *list(HIGH_2)[:5], "forge", "park", "temple", "museum", "radio_tower"]


def test_the_market_is_refilled_between_opening_turns():
    state = play(draw(mk.new_game(2, "machi_koro_2"), FULL_2), "build cafe", "end")
    assert (set(odds(state)), state.active) == (set(LOW_2), 1)
    state = draw(state, ["forest"])
    assert (state.phase, state.active, state.is_opening) == (mk.Phase.BUILD, 1, True)


def test_the_refill_after_the_last_opening_turn_leads_to_the_first_roll():
    state = draw(mk.new_game(2, "machi_koro_2"), FULL_2)
    state = play(state, *["end"] * 5, "build cafe", "end", "draw forest")
    assert (state.phase, state.active) == (mk.Phase.ROLL, 0)


@pytest.mark.parametrize("market", ["rows", "ten_piles"])
@pytest.mark.parametrize(("card", "following"), [("forge", 1), ("radio_tower", 0)])
def test_a_built_landmark_is_replaced_from_the_landmark_deck(card, following, market):
    state = ready_to_build(mk.load_rules("machi_koro_2", market=market), piles(FULL_2))
    assert "build airport" not in legal(state)
    state = play(state, f"build {card}", "end")
    assert odds(state) == {other: Fraction(1, 15) for other in LANDMARKS_2 if other not in FULL_2}
    state = draw(state, ["airport"])
    assert (state.phase, state.active) == (mk.Phase.ROLL, following)
