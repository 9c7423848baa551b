"""The establishments and landmarks of the Base set."""

import pytest

import machikoro as mk
from tests.scenes import legal, payments, play

CARDS = [
    ("wheat_field", "blue", (1,), 1, "wheat"),
    ("ranch", "blue", (2,), 1, "animal"),
    ("bakery", "green", (2, 3), 1, "shop"),
    ("cafe", "red", (3,), 2, "cup"),
    ("convenience_store", "green", (4,), 2, "shop"),
    ("forest", "blue", (5,), 3, "gear"),
    ("stadium", "purple", (6,), 6, "tower"),
    ("tv_station", "purple", (6,), 7, "tower"),
    ("business_center", "purple", (6,), 8, "tower"),
    ("cheese_factory", "green", (7,), 5, "factory"),
    ("furniture_factory", "green", (8,), 3, "factory"),
    ("mine", "blue", (9,), 6, "gear"),
    ("family_restaurant", "red", (9, 10), 3, "cup"),
    ("apple_orchard", "blue", (10,), 3, "wheat"),
    ("farmers_market", "green", (11, 12), 2, "fruit"),
]
LANDMARKS = {"train_station": 4, "shopping_mall": 10, "amusement_park": 16, "radio_tower": 22}


def position(coins, cities, active=0, **options):
    return mk.position(coins, cities, mk.load_rules("base", **options), active)


def roll(state, *dice):
    return mk.resolve_roll(state, dice).state


def payments_by_total(cities, roller):
    """Return the payments of each total that causes any."""
    cities = [[*city, "train_station"] for city in cities]
    state = position([50] * len(cities), cities, roller)
    throws = {total: [total] if total <= 6 else [total - 6, 6] for total in range(1, 13)}
    paid = {total: payments(mk.resolve_roll(state, dice).events) for total, dice in throws.items()}
    return {total: ledger for total, ledger in paid.items() if ledger}


# Figures and buying


@pytest.mark.parametrize("ruleset", ["online", "base", "harbor", "millionaires_row", "deluxe"])
def test_the_base_cards_come_first_and_are_the_same_in_every_ruleset(ruleset):
    cards = list(mk.load_rules(ruleset).establishments.values())[:15]
    assert [(card.id, card.color, card.rolls, card.cost, card.icon) for card in cards] == CARDS


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_supply_is_six_of_each_card_and_one_purple_card_per_player(players):
    assert mk.new_game(players, "base").market == {
        card: players if color == "purple" else 6 for card, color, *_ in CARDS
    }


def test_everyone_starts_with_three_coins_a_wheat_field_and_a_bakery():
    state = mk.new_game(3, "base")
    assert (state.coins, state.active) == ((3, 3, 3), 0)
    for city in state.cities:
        assert city.establishments == {"wheat_field": 1, "bakery": 1}
        assert city.landmarks == set()


@pytest.mark.parametrize(("card", "cost"), [(card, cost) for card, _, _, cost, _ in CARDS])
def test_an_establishment_is_bought_for_exactly_its_cost(card, cost):
    poor, rich = (roll(position([9, n, 9], [[], [], []], 1), 1) for n in (cost - 1, cost))
    assert f"build {card}" not in legal(poor)
    assert f"build {card}" in legal(rich)
    state = play(rich, f"build {card}")
    assert state.coins == (9, 0, 9)
    assert [city.establishments for city in state.cities] == [{}, {card: 1}, {}]
    assert state.market[card] == rich.market[card] - 1
    assert legal(state) == ["end"]


@pytest.mark.parametrize(("card", "cost"), LANDMARKS.items())
def test_a_landmark_is_bought_for_exactly_its_cost_whoever_else_has_it(card, cost):
    poor, rich = (roll(position([9, n, 9], [[card], [], []], 1), 1) for n in (cost - 1, cost))
    assert f"build {card}" not in legal(poor)
    assert f"build {card}" in legal(rich)
    state = play(rich, f"build {card}")
    assert state.coins == (9, 0, 9)
    assert [city.landmarks for city in state.cities] == [{card}, {card}, set()]
    assert state.market == rich.market


def test_only_purple_cards_and_landmarks_are_limited_to_one_each():
    cities = [["tv_station"], ["stadium", "mine", "train_station"], []]
    actions = set(legal(roll(position([0, 30, 0], cities, 1), 1)))
    assert {"build mine", "build tv_station"} <= actions
    assert not {"build stadium", "build train_station"} & actions


@pytest.mark.parametrize("last", LANDMARKS)
def test_the_fourth_landmark_wins_at_once(last):
    others = [card for card in LANDMARKS if card != last]
    state = play(roll(position([0, 0, 22], [[], [], others], 2), 1), f"build {last}")
    assert (state.is_over, state.winner, legal(state)) == (True, 2, [])


def test_three_landmarks_do_not_win():
    state = position([0, 22], [["radio_tower"], ["train_station", "shopping_mall"]], 1)
    state = play(roll(state, 1), "build amusement_park")
    assert (state.is_over, state.winner) == (False, None)


# Blue, green and red


@pytest.mark.parametrize("roller", [0, 1, 2])
@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("card", "total", "amount"),
    [
        ("wheat_field", 1, 1),
        ("ranch", 2, 1),
        ("forest", 5, 1),
        ("mine", 9, 5),
        ("apple_orchard", 10, 3),
    ],
)
def test_the_bank_pays_a_blue_card_on_any_players_roll(card, total, amount, copies, roller):
    due = amount * copies
    assert payments_by_total([[], [card] * copies, []], roller) == {
        total: [(None, 1, card, due, due)]
    }


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("card", "totals", "amount"), [("bakery", (2, 3), 1), ("convenience_store", (4,), 3)]
)
def test_the_bank_pays_a_green_card_on_its_owners_roll_only(card, totals, amount, copies):
    cities, due = [[], [card] * copies, []], amount * copies
    assert payments_by_total(cities, 1) == {n: [(None, 1, card, due, due)] for n in totals}
    assert payments_by_total(cities, 0) == payments_by_total(cities, 2) == {}


@pytest.mark.parametrize("roller", [0, 2])
@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    ("card", "totals", "amount"), [("cafe", (3,), 1), ("family_restaurant", (9, 10), 2)]
)
def test_the_roller_pays_an_opponents_red_card(card, totals, amount, copies, roller):
    cities, due = [[], [card] * copies, []], amount * copies
    assert payments_by_total(cities, roller) == {n: [(roller, 1, card, due, due)] for n in totals}
    assert payments_by_total(cities, 1) == {}


@pytest.mark.parametrize(
    ("card", "dice", "due"),
    [
        ("cheese_factory", (3, 4), 2 * 3 * 2),
        ("furniture_factory", (3, 5), 2 * 3 * 3),
        ("farmers_market", (5, 6), 2 * 2 * 4),
        ("farmers_market", (6, 6), 2 * 2 * 4),
    ],
)
def test_a_factory_pays_per_icon_in_its_owners_city(card, dice, due):
    animals, gears = ["ranch"] * 2, ["forest", "forest", "mine"]
    wheat = ["wheat_field"] * 3 + ["apple_orchard"]
    mine = [card, card, "train_station", *animals, *gears, *wheat]
    theirs = [card, "ranch", "forest", "wheat_field"]
    assert roll(position([0, 0, 0], [theirs, mine, theirs], 1), *dice).coins == (0, due, 0)


@pytest.mark.parametrize("card", ["cheese_factory", "furniture_factory", "farmers_market"])
def test_a_factory_with_nothing_to_count_pays_nothing(card):
    assert payments_by_total([[], [card]], 1) == {}


# Purple


def test_the_stadium_takes_two_from_each_opponent_on_its_owners_six():
    assert payments_by_total([[], ["stadium"], ["stadium"]], 1) == {
        6: [(0, 1, "stadium", 2, 2), (2, 1, "stadium", 2, 2)]
    }


def test_the_stadium_takes_what_poor_opponents_have():
    state = position([0, 1, 5, 2, 3], [[], [], ["stadium"], [], []], 2)
    assert roll(state, 6).coins == (0, 0, 10, 0, 1)


@pytest.mark.parametrize("card", ["stadium", "tv_station", "business_center"])
def test_a_purple_card_does_nothing_on_an_opponents_roll(card):
    state = roll(position([5, 5], [["ranch"], [card, "ranch"]]), 6)
    assert (state.coins, state.phase) == ((5, 5), mk.Phase.BUILD)


@pytest.mark.parametrize(("has", "paid"), [(0, 0), (4, 4), (5, 5), (6, 5)])
def test_the_tv_station_takes_five_from_any_chosen_opponent(has, paid):
    state = roll(position([9, 1, has], [[], ["tv_station"], []], 1), 6)
    assert legal(state) == ["take 0", "take 2"]
    state, events = mk.apply(state, "take 2")
    assert payments(events) == [(2, 1, "tv_station", 5, paid)]
    assert (state.coins, state.phase) == ((9, 1 + paid, has - paid), mk.Phase.BUILD)


def test_the_tv_station_asks_even_with_one_penniless_opponent():
    assert legal(roll(position([0, 0], [["tv_station"], []]), 6)) == ["take 1"]


def trading(**options):
    cities = [["cafe", "stadium"], ["business_center", "ranch", "ranch", "forest"], ["mine"] * 2]
    return roll(position([1, 2, 3], [[*city, "train_station"] for city in cities], 1, **options), 6)


def test_the_business_center_trades_only_non_purple_establishments():
    assert legal(trading()) == ["offer ranch", "offer forest", "skip"]
    assert legal(play(trading(), "offer ranch")) == ["swap 0 cafe", "swap 2 mine"]


def test_the_business_center_swaps_one_copy_each_way():
    state = play(trading(), "offer ranch", "swap 2 mine")
    assert [city.establishments for city in state.cities] == [
        {"cafe": 1, "stadium": 1},
        {"business_center": 1, "ranch": 1, "forest": 1, "mine": 1},
        {"ranch": 1, "mine": 1},
    ]
    assert (state.coins, state.phase) == ((1, 2, 3), mk.Phase.BUILD)
    assert state.market == trading().market


def test_the_business_center_may_be_declined():
    state, events = mk.apply(trading(), "skip")
    assert (state.cities, state.phase, events) == (trading().cities, mk.Phase.BUILD, ())


def test_must_trade_forbids_declining():
    assert legal(trading(must_trade=True)) == ["offer ranch", "offer forest"]


def test_a_card_may_be_swapped_for_one_of_the_same_kind():
    before = roll(position([0, 0], [["business_center", "ranch"], ["ranch"]]), 6)
    state = play(before, "offer ranch", "swap 1 ranch")
    assert (state.cities, state.phase) == (before.cities, mk.Phase.BUILD)


@pytest.mark.parametrize("must_trade", [False, True])
@pytest.mark.parametrize(
    ("mine", "theirs"),
    [([], ["ranch"]), (["ranch"], []), (["ranch"], ["stadium", "train_station"])],
)
def test_a_business_center_with_no_possible_trade_is_passed_over(mine, theirs, must_trade):
    state = position([0, 0, 0], [theirs, ["business_center", *mine], []], 1, must_trade=must_trade)
    assert roll(state, 6).phase is mk.Phase.BUILD


def test_one_opponent_with_a_card_is_enough_for_a_trade():
    state = roll(position([0] * 4, [[], ["business_center", "ranch"], [], ["cafe"]], 1), 6)
    assert legal(play(state, "offer ranch")) == ["swap 3 cafe"]


# Landmarks


def test_the_train_station_lets_its_owner_roll_two_dice():
    cities = [[], ["train_station"]]
    assert legal(position([0, 0], cities, 0)) == ["roll 1"]
    assert legal(position([0, 0], cities, 1)) == ["roll 1", "roll 2"]


def test_only_the_sum_of_two_dice_counts():
    state = position([0, 0], [["train_station", "wheat_field", "convenience_store", "forest"], []])
    assert payments(mk.resolve_roll(state, [1, 4]).events) == [(None, 0, "forest", 1, 1)]


def test_the_shopping_mall_adds_one_to_each_shop_card_and_to_no_blue_card():
    city = ["shopping_mall", "bakery", "bakery", "convenience_store", "wheat_field"]
    assert payments_by_total([[], city], 1) == {
        1: [(None, 1, "wheat_field", 1, 1)],
        2: [(None, 1, "bakery", 4, 4)],
        3: [(None, 1, "bakery", 4, 4)],
        4: [(None, 1, "convenience_store", 4, 4)],
    }


def test_the_shopping_mall_adds_one_to_each_cup_card_at_the_rollers_expense():
    assert payments_by_total([[], ["shopping_mall", "cafe", "cafe", "family_restaurant"]], 0) == {
        3: [(0, 1, "cafe", 4, 4)],
        9: [(0, 1, "family_restaurant", 3, 3)],
        10: [(0, 1, "family_restaurant", 3, 3)],
    }


def test_the_shopping_mall_works_for_its_owner_alone():
    assert roll(position([5, 0], [["shopping_mall"], ["cafe"]]), 3).coins == (4, 1)
    assert roll(position([0, 0], [["shopping_mall"], ["bakery"]], 1), 3).coins == (0, 1)


PARK = ["train_station", "amusement_park"]
TOWER = ["train_station", "radio_tower"]


@pytest.mark.parametrize(
    ("dice", "following"),
    [((1, 1), 1), ((4, 4), 1), ((6, 6), 1), ((3, 5), 2), ((1, 2), 2), ((4,), 2)],
)
def test_the_amusement_park_gives_another_turn_for_doubles(dice, following):
    state = play(roll(position([0, 0, 0], [[], PARK, []], 1), *dice), "end")
    assert (state.active, state.phase) == (following, mk.Phase.ROLL)


def test_doubles_give_nothing_without_ones_own_amusement_park():
    state = position([0, 0, 0], [PARK, ["train_station"], PARK], 1)
    assert play(roll(state, 2, 2), "end").active == 2


def test_an_amusement_park_built_after_the_doubles_gives_nothing():
    state = roll(position([16, 0], [["train_station"], []]), 2, 2)
    assert play(state, "build amusement_park", "end").active == 1


def test_extra_turns_follow_one_another_until_the_doubles_stop():
    state, seats = position([9, 9, 9], [[], [], PARK], 2), []
    for dice in [(1, 1), (3, 3), (3, 4)]:
        state = play(roll(state, *dice), "build ranch", "end")
        seats.append(state.active)
    assert seats == [2, 2, 0]


@pytest.mark.parametrize(("count", "dice"), [(1, "dice 3"), (2, "dice 1 2")])
def test_the_radio_tower_rerolls_the_same_number_of_dice(count, dice):
    state = play(position([0, 0], [[], TOWER], 1), f"roll {count}", dice)
    assert legal(state) == ["keep", f"reroll {count}"]
    outcomes = mk.chance_outcomes(play(state, f"reroll {count}"))
    assert {len(action.faces) for action, _ in outcomes} == {count}


def test_a_roll_pays_only_once_it_is_kept():
    state = play(position([0, 0], [[*TOWER, "bakery"], []]), "roll 1", "dice 3")
    assert state.coins == (0, 0)
    assert play(state, "keep").coins == (1, 0)


def test_a_reroll_voids_the_first_roll_and_is_final():
    state = position([5, 0], [[*TOWER, "convenience_store"], ["cafe"]])
    state = play(state, "roll 1", "dice 3", "reroll 1", "dice 4")
    assert (state.coins, state.phase) == ((8, 0), mk.Phase.BUILD)


def test_an_opponents_radio_tower_gives_no_reroll():
    assert play(position([0, 0], [TOWER, []], 1), "roll 1", "dice 3").phase is mk.Phase.BUILD


@pytest.mark.parametrize(("first", "second", "following"), [("2 2", "1 3", 1), ("1 3", "2 2", 0)])
def test_only_the_rerolled_dice_can_be_doubles(first, second, following):
    state = position([0, 0], [[*PARK, "radio_tower"], []])
    state = play(state, "roll 2", f"dice {first}", "reroll 2", f"dice {second}", "end")
    assert state.active == following


def test_an_extra_turn_has_a_reroll_of_its_own():
    state = position([0, 0], [[*PARK, "radio_tower"], []])
    state = play(state, "roll 2", "dice 1 2", "reroll 2", "dice 2 2", "end", "roll 2", "dice 1 2")
    assert legal(state) == ["keep", "reroll 2"]


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        (("roll 1", "dice 3"), ("reroll 2", "dice 4 5"), 9),
        (("roll 2", "dice 4 5"), ("reroll 1", "dice 3"), 3),
    ],
)
def test_reroll_any_dice_lets_the_player_choose_the_number_again(first, second, total):
    state = play(position([0, 0], [[], TOWER], 1, reroll_any_dice=True), *first)
    assert legal(state) == ["keep", "reroll 1", "reroll 2"]
    state = play(state, *second)
    assert (state.total, state.phase) == (total, mk.Phase.BUILD)


def test_reroll_any_dice_still_needs_the_train_station_for_two():
    state = position([0, 0], [["radio_tower"], ["train_station"]], reroll_any_dice=True)
    assert legal(play(state, "roll 1", "dice 3")) == ["keep", "reroll 1"]
