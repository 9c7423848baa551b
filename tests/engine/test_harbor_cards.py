"""The establishments and landmarks of the Harbor set, as the online game plays them."""

from fractions import Fraction

import pytest

import machikoro as mk
from tests.scenes import legal, payments, play

CARDS = [
    ("sushi_bar", "red", (1,), 2, "cup"),
    ("flower_garden", "blue", (4,), 2, "wheat"),
    ("flower_shop", "green", (6,), 1, "shop"),
    ("pizza_joint", "red", (7,), 1, "cup"),
    ("publisher", "purple", (7,), 5, "tower"),
    ("hamburger_stand", "red", (8,), 1, "cup"),
    ("mackerel_boat", "blue", (8,), 2, "boat"),
    ("tax_office", "purple", (8, 9), 4, "tower"),
    ("food_warehouse", "green", (12, 13), 2, "factory"),
    ("tuna_boat", "blue", (12, 13, 14), 5, "boat"),
]
LANDMARKS = {
    "harbor": 2,
    "train_station": 4,
    "shopping_mall": 10,
    "amusement_park": 16,
    "radio_tower": 22,
    "airport": 30,
}
PORT = ["train_station", "harbor"]


def throw(state, total):
    """Resolve any total up to 14, raising the roll only where two dice fall short."""
    if total > 12:
        return mk.resolve_roll(state, [total - 8, 6], add=2)
    return mk.resolve_roll(state, [total] if total <= 6 else [total - 6, 6])


def payments_by_total(cities, roller):
    """Return the payments of each total that causes any. The roller gets the Harbor."""
    cities = [[*city, *PORT] if seat == roller else city for seat, city in enumerate(cities)]
    state = mk.position([50] * len(cities), cities, active=roller)
    paid = {total: payments(throw(state, total).events) for total in range(1, 15)}
    return {total: ledger for total, ledger in paid.items() if ledger}


# Figures and buying


@pytest.mark.parametrize("ruleset", ["online", "harbor", "deluxe"])
def test_the_harbor_cards_follow_the_base_cards(ruleset):
    cards = list(mk.load_rules(ruleset).establishments.values())[15:25]
    assert [(card.id, card.color, card.rolls, card.cost, card.icon) for card in cards] == CARDS


@pytest.mark.parametrize("players", [2, 5])
def test_the_supply_is_six_of_each_card_and_one_purple_card_per_player(players):
    market = mk.new_game(players).market
    for card, color, *_ in CARDS:
        assert market[card] == (players if color == "purple" else 6)


@pytest.mark.parametrize(("ruleset", "coins"), [("online", 2), ("harbor", 3), ("deluxe", 3)])
def test_everyone_starts_with_city_hall_open(ruleset, coins):
    state = mk.new_game(3, ruleset)
    assert state.coins == (coins,) * 3
    for city in state.cities:
        assert city.establishments == {"wheat_field": 1, "bakery": 1}
        assert city.landmarks == {"city_hall"}


@pytest.mark.parametrize(
    ("card", "cost"), [*((card, cost) for card, _, _, cost, _ in CARDS), *LANDMARKS.items()]
)
def test_a_card_is_bought_for_exactly_its_cost(card, cost):
    state = throw(mk.position([9, cost, 9], [[], [], []], active=1), 1).state
    state = play(state, f"build {card}")
    assert state.coins == (9, 0, 9)
    assert {*state.cities[1].establishments, *state.cities[1].landmarks} == {card, "city_hall"}


@pytest.mark.parametrize("last", LANDMARKS)
def test_it_takes_all_seven_landmarks_to_win(last):
    others = [card for card in LANDMARKS if card != last]
    for city, winner in [(others, 1), (others[1:], None)]:
        state = throw(mk.position([0, 30, 0], [[], city, []], active=1), 1).state
        assert play(state, f"build {last}").winner == winner


# Blue, green and red


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(("mall", "bonus"), [([], 0), (["shopping_mall"], 1)])
@pytest.mark.parametrize(
    ("card", "needs", "total", "amount"),
    [("sushi_bar", ["harbor"], 1, 3), ("pizza_joint", [], 7, 1), ("hamburger_stand", [], 8, 1)],
)
def test_the_roller_pays_an_opponents_red_card(card, needs, total, amount, mall, bonus, copies):
    due = (amount + bonus) * copies
    assert payments_by_total([[], [card] * copies + needs + mall, []], 2) == {
        total: [(2, 1, card, due, due)]
    }
    assert payments_by_total([[], [card] * copies + mall, []], 1) == {}


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("card", "needs", "total", "amount"),
    [("flower_garden", [], 4, 1), ("mackerel_boat", ["harbor"], 8, 3)],
)
def test_the_bank_pays_a_blue_card_on_any_players_roll(card, needs, total, amount, copies):
    expected = {total: [(None, 1, card, amount * copies, amount * copies)]}
    assert payments_by_total([[], [card] * copies + needs, []], 2) == expected
    assert payments_by_total([[], [card] * copies, []], 1) == expected


@pytest.mark.parametrize("card", ["sushi_bar", "mackerel_boat", "tuna_boat"])
def test_a_card_that_needs_the_harbor_needs_its_owners(card):
    assert payments_by_total([[], [card, "shopping_mall", "train_station"]], 0) == {}


@pytest.mark.parametrize(
    ("shops", "gardens", "mall", "due"),
    [(1, 0, 0, 0), (1, 1, 0, 1), (2, 3, 0, 6), (1, 0, 1, 0), (1, 1, 1, 2), (2, 3, 1, 12)],
)
def test_the_flower_shop_pays_one_per_garden_and_two_with_the_mall(shops, gardens, mall, due):
    city = ["flower_shop"] * shops + ["flower_garden"] * gardens + ["shopping_mall"] * mall
    cities = [["flower_garden", "flower_shop"], [*city, "wheat_field"]]
    assert throw(mk.position([1, 1], cities, active=1), 6).state.coins == (1, 1 + due)


@pytest.mark.parametrize("mall", [[], ["shopping_mall"]])
def test_the_food_warehouse_pays_two_per_cup_of_its_owner(mall):
    city = ["food_warehouse"] * 2 + ["cafe", "cafe", "sushi_bar"] + mall
    paid = [(None, 1, "food_warehouse", 12, 12)]
    assert payments_by_total([["food_warehouse", "sushi_bar"], city], 1) == {12: paid, 13: paid}


def test_the_flower_garden_is_wheat_for_the_farmers_market():
    state = mk.position([1, 1], [["train_station", "farmers_market", "flower_garden"], []])
    assert throw(state, 11).state.coins == (3, 1)


# Tuna Boat


@pytest.mark.parametrize("roller", [0, 1, 2])
@pytest.mark.parametrize("total", [12, 13, 14])
def test_one_throw_of_two_more_dice_pays_every_tuna_boat_with_a_harbor(total, roller):
    cities = [["tuna_boat"] * 2 + PORT, PORT, ["tuna_boat", *PORT], ["tuna_boat"]]
    state = throw(mk.position([1] * 4, cities, active=roller), total).state
    assert (state.phase, state.asking, state.coins) == (mk.Phase.EXTRA_DICE, "tuna_boat", (1,) * 4)
    state = play(state, "dice 3 4")
    assert (state.coins, state.phase) == ((15, 1, 8, 1), mk.Phase.BUILD)


def test_no_dice_are_thrown_when_no_tuna_boat_would_pay():
    state = mk.position([1, 1, 1], [PORT, ["tuna_boat"], ["harbor"]])
    assert throw(state, 12).state.phase is mk.Phase.BUILD


def test_the_tuna_dice_are_two_fair_dice():
    state = throw(mk.position([1, 1], [PORT, ["tuna_boat", "harbor"]]), 12).state
    assert state.is_chance
    assert dict(mk.chance_outcomes(state)) == {
        mk.Dice((low, high)): Fraction(1 if low == high else 2, 36)
        for low in range(1, 7)
        for high in range(low, 7)
    }


def test_the_tuna_dice_activate_nothing_and_cannot_be_rerolled_or_raised():
    city = [*PORT, "tuna_boat", "radio_tower", "amusement_park", "apple_orchard"]
    state = throw(mk.position([1, 1], [city, ["family_restaurant"]]), 13).state
    state = play(state, "dice 5 5")
    assert (state.coins, state.phase) == ((11, 1), mk.Phase.BUILD)
    assert (state.dice, state.total) == ((5, 6), 13)
    assert play(state, "end").active == 1


def test_the_tuna_dice_do_not_spoil_doubles_and_are_thrown_anew_next_turn():
    state = mk.position([1, 1], [[*PORT, "tuna_boat", "amusement_park"], []])
    state = play(throw(state, 12).state, "dice 1 2", "end")
    assert (state.active, state.coins) == (0, (4, 1))
    assert play(throw(state, 12).state, "dice 4 6").coins == (14, 1)


# Purple


def test_the_publisher_takes_one_per_cup_and_shop_card_of_each_opponent():
    cities = [
        ["bakery", "bakery", "cafe", "ranch", "shopping_mall"],
        ["publisher", "train_station", "bakery", "cafe", "shopping_mall"],
        ["convenience_store", "flower_shop", "sushi_bar", "family_restaurant"],
        ["wheat_field", "publisher", "food_warehouse"],
    ]
    state, events = throw(mk.position([9, 0, 2, 9], cities, active=1), 7)
    assert payments(events) == [(2, 1, "publisher", 4, 2), (0, 1, "publisher", 3, 3)]
    assert state.coins == (6, 5, 0, 9)


@pytest.mark.parametrize("total", [8, 9])
@pytest.mark.parametrize(("has", "tax"), [(0, 0), (9, 0), (10, 5), (11, 5), (12, 6), (25, 12)])
def test_the_tax_office_takes_half_from_each_opponent_with_ten_or_more(has, tax, total):
    cities = [["tax_office"], ["tax_office", "train_station"], []]
    state = throw(mk.position([has, 20, 14], cities, active=1), total).state
    assert state.coins == (has - tax, 27 + tax, 7)


# Landmarks


@pytest.mark.parametrize(("has", "then"), [(0, 1), (1, 1), (2, 2)])
def test_city_hall_gives_a_coin_to_a_roller_who_has_none(has, then):
    assert throw(mk.position([0, has, 0], [[], [], []], active=1), 5).state.coins == (0, then, 0)


def test_city_hall_pays_after_the_red_cards_have_taken_everything():
    _, events = throw(mk.position([1, 0], [[], ["cafe", "cafe"]]), 3)
    assert payments(events) == [(0, 1, "cafe", 2, 1), (None, 0, "city_hall", 1, 1)]


def test_city_hall_does_not_pay_a_roller_who_has_just_earned():
    assert throw(mk.position([0, 0], [["bakery"], []]), 3).state.coins == (1, 0)


def test_city_hall_waits_for_the_choices_and_pays_only_once():
    state = throw(mk.position([0, 0], [["tv_station"], []]), 6).state
    assert state.coins == (0, 0)
    assert play(state, "take 1").coins == (1, 0)
    assert play(state, "take 1", "build ranch", "end").coins == (0, 0)


@pytest.mark.parametrize("ruleset", ["base", "millionaires_row"])
def test_there_is_no_free_coin_without_the_harbor_set(ruleset):
    assert throw(mk.position([0, 0], [[], []], ruleset), 5).state.coins == (0, 0)


@pytest.mark.parametrize("dice", ["4 6", "5 5", "5 6", "6 6"])
def test_the_harbor_may_add_two_to_ten_or_more(dice):
    state = play(mk.position([1, 1], [[], PORT], active=1), "roll 2", f"dice {dice}")
    assert legal(state) == ["keep", "add 2"]


@pytest.mark.parametrize(("city", "dice"), [(PORT, "4 5"), (["train_station"], "5 6")])
def test_nothing_is_asked_below_ten_or_without_ones_own_harbor(city, dice):
    state = play(mk.position([1, 1], [PORT, city], active=1), "roll 2", f"dice {dice}")
    assert state.phase is mk.Phase.BUILD


@pytest.mark.parametrize(("action", "total", "coins"), [("keep", 10, 4), ("add 2", 12, 3)])
def test_only_the_final_total_activates_cards(action, total, coins):
    state = mk.position([1, 1], [[*PORT, "apple_orchard", "farmers_market"], []])
    state = play(state, "roll 2", "dice 4 6", action)
    assert (state.total, state.coins) == (total, (coins, 1))


def test_adding_two_ends_the_rolling():
    state = play(mk.position([1, 1], [[*PORT, "radio_tower"], []]), "roll 2", "dice 4 6")
    assert legal(state) == ["keep", "reroll 2", "add 2"]
    assert play(state, "add 2").phase is mk.Phase.BUILD


def test_adding_two_may_follow_a_reroll():
    state = play(mk.position([1, 1], [[*PORT, "radio_tower"], []]), "roll 2", "dice 4 5")
    assert legal(state) == ["keep", "reroll 2"]
    state = play(state, "reroll 2", "dice 5 6")
    assert legal(state) == ["keep", "add 2"]
    assert play(state, "add 2").total == 13


@pytest.mark.parametrize(("dice", "following"), [((5, 5), 0), ((4, 6), 1)])
def test_adding_two_neither_makes_nor_spoils_doubles(dice, following):
    state = mk.position([1, 1], [[*PORT, "amusement_park"], []])
    assert play(mk.resolve_roll(state, dice, add=2).state, "end").active == following


def at_the_airport():
    return throw(mk.position([5, 5, 5], [["airport"], ["airport"], []], active=1), 1).state


def test_the_airport_pays_ten_at_the_end_of_a_turn_without_building():
    assert at_the_airport().coins == (5, 5, 5)
    state, events = mk.apply(at_the_airport(), "end")
    assert payments(events) == [(None, 1, "airport", 10, 10)]
    assert state.coins == (5, 15, 5)


@pytest.mark.parametrize(("card", "left"), [("ranch", 4), ("harbor", 3)])
def test_the_airport_pays_nothing_after_building(card, left):
    assert play(at_the_airport(), f"build {card}", "end").coins == (5, left, 5)


def test_the_airport_works_for_its_owner_alone():
    state = play(at_the_airport(), "end", "roll 1", "dice 1", "end")
    assert state.coins == (5, 15, 5)


def test_the_airport_first_pays_in_the_turn_after_it_is_built():
    state = play(throw(mk.position([31, 1], [[], []]), 1).state, "build airport", "end")
    assert state.coins == (1, 1)
    assert play(state, *["roll 1", "dice 1", "end"] * 2).coins == (11, 1)


def test_the_airport_counts_an_extra_turn_on_its_own():
    state = mk.position([1, 1], [["airport", "train_station", "amusement_park"], []])
    state = play(state, "roll 2", "dice 4 4", "end")
    assert state.coins == (11, 1)
    state = play(state, "roll 2", "dice 4 4", "build ranch", "end")
    assert state.coins == (10, 1)
    assert play(state, "roll 1", "dice 4", "end").coins == (20, 1)
