"""Effects that meet only under house rules."""

import pytest

import machikoro as mk
from tests.scenes import legal, play

STATION = "train_station"


def landmark(kind, **figures):
    return {"name": "Arch", "cost": 5, "effect": {"kind": kind, **figures}}


def many_purple():
    return mk.load_rules("deluxe", unique_purple=False)


# Landmarks


@pytest.mark.parametrize(
    ("card", "dice", "actions", "coins"),
    [
        ("stadium", [6], [], (17, 26, 17)),
        ("tv_station", [6], ["take 2"], (20, 26, 14)),
        ("tuna_boat", [6, 6], ["keep", "dice 1 2"], (20, 24, 20)),
    ],
)
def test_a_bonus_raises_a_levy_a_take_and_the_extra_dice(card, dice, actions, coins):
    bonus = landmark("bonus", amount=1, icons=["tower", "boat"])
    rules = mk.load_rules(landmarks={"arch": bonus})
    state = mk.position([20] * 3, [[], [card, "arch", STATION, "harbor"], []], rules, 1)
    state = play(state, mk.Roll(len(dice)), mk.Dice(dice), *actions)
    assert state.coins == coins


def test_a_discount_can_make_a_landmark_free_but_never_pays_the_builder():
    rules = mk.load_rules(landmarks={"arch": landmark("discount", amount=3)})
    state = mk.position([0, 0], [["arch"], []], rules)
    assert [mk.price(state, card) for card in ("harbor", STATION, "mine")] == [0, 1, 6]


def test_the_last_price_of_a_landmark_repeats():
    rules = mk.load_rules(landmarks={"airport": {"cost": [30, 20]}})
    built = ["harbor", STATION, "shopping_mall", "radio_tower"]
    states = [mk.position([0, 0], [built[:count], []], rules) for count in range(5)]
    assert [mk.price(state, "airport") for state in states] == [30, 20, 20, 20, 20]
    assert rules.landmarks["airport"].cost == 30


@pytest.mark.parametrize(
    ("city", "coins"), [([], 0), (["city_hall"], 1), (["city_hall", "arch"], 1)]
)
def test_a_free_coin_needs_its_landmark_and_an_empty_purse(city, coins):
    landmarks = {"city_hall": {"cost": 1}, "arch": landmark("free_coin", amount=5)}
    rules = mk.load_rules(starting_city=[], landmarks=landmarks)
    state = mk.position([0, 0], [city, ["harbor"]], rules)
    assert mk.resolve_roll(state, [6]).state.coins == (coins, 0)


def test_amounts_to_add_are_listed_from_the_smallest_after_the_rerolls():
    arch = landmark("add_to_roll", amount=1)
    rules = mk.load_rules(reroll_any_dice=True, landmarks={"arch": arch})
    state = mk.position([0, 0], [[STATION, "harbor", "radio_tower", "arch"], []], rules)
    choices = legal(play(state, "roll 2", "dice 5 5"))
    assert choices == ["keep", "reroll 1", "reroll 2", "add 1", "add 2"]


def test_a_roll_can_be_raised_as_far_as_24():
    rules = mk.load_rules(
        cards={"mine": {"rolls": "23-24"}}, landmarks={"harbor": {"effect": {"amount": 12}}}
    )
    state = mk.position([1, 1], [[STATION, "harbor"], ["mine"]], rules)
    assert mk.resolve_roll(state, [6, 6], add=12).state.coins == (1, 6)


def test_a_demolished_landmark_goes_back_to_the_market_that_sold_it():
    wrecker = mk.load_rules("deluxe").establishments["demolition_company"]
    rules = mk.load_rules("machi_koro_2", market="open", cards={"wrecker": wrecker})
    state = play(mk.position([1, 1], [["wrecker", "forge"], []], rules), "roll 1", "dice 4")
    assert "forge" not in state.market
    assert play(state, "demolish forge").market["forge"] == 1


# Several copies of a purple card


def test_each_tech_startup_collects_the_whole_investment():
    cities = [[STATION, "tech_startup", "tech_startup"], []]
    state = mk.position([0, 20], cities, many_purple(), invested=[3, 0])
    assert mk.resolve_roll(state, [4, 6]).state.coins == (6, 14)


def test_a_purple_card_cannot_be_renovated_even_where_it_can_be_traded():
    state = mk.position([1, 1], [[STATION, "renovation_company"], ["stadium"]], many_purple())
    state = play(state, "roll 2", "dice 3 5")
    assert mk.why_not(state, "renovate stadium").reason is mk.Reason.WRONG_CARD


@pytest.mark.parametrize(
    ("card", "answers", "earned"),
    [
        ("tuna_boat", ["dice 1 2"], 3),
        ("demolition_company", ["demolish harbor", "demolish train_station"], 16),
    ],
)
def test_a_second_exhibit_hall_waits_until_the_first_exhibit_is_done(card, answers, earned):
    city = [STATION, "harbor", "exhibit_hall", "exhibit_hall", *[card] * len(answers)]
    state = mk.position([1, 1], [city, []], many_purple())
    state = play(state, "roll 2", "dice 4 6", "keep", f"exhibit {card}")
    for answer in answers:
        assert state.asking == card
        state = play(state, answer)
    assert (state.asking, state.coins) == ("exhibit_hall", (1 + earned, 1))


def test_a_second_exhibit_hall_asks_even_if_the_first_exhibit_had_no_target():
    rules = many_purple().replace(two_dice=True)
    state = mk.position([1, 1], [["exhibit_hall", "exhibit_hall", "demolition_company"], []], rules)
    state = play(state, "roll 2", "dice 4 6", "exhibit demolition_company")
    assert (state.asking, state.coins) == ("exhibit_hall", (1, 1))


def test_an_exhibit_hall_that_was_given_away_no_longer_asks():
    city = [STATION, "exhibit_hall", "exhibit_hall", "moving_company", "ranch"]
    state = play(mk.position([1, 1], [city, []], many_purple()), "roll 2", "dice 4 6")
    state = play(state, "give 1 ranch", "exhibit moving_company", "give 1 exhibit_hall")
    assert (state.phase, state.coins) == (mk.Phase.BUILD, (9, 1))


# Markets


def test_a_row_of_a_single_card_is_drawn_to_its_last_copy():
    rules = mk.load_rules("base", market="rows", remove=["tv_station", "business_center"])
    low = ["wheat_field", "ranch", "bakery", "cafe", "forest"]
    high = ["cheese_factory", "furniture_factory", "mine", "family_restaurant", "apple_orchard"]
    state = play(mk.new_game(2, rules), *map(mk.Draw, low + high))
    assert mk.chance_outcomes(state) == ((mk.Draw("stadium"), 1),)
    assert play(state, "draw stadium", "draw stadium").phase is mk.Phase.ROLL


@pytest.mark.parametrize(
    ("kind", "old"), [("two_dice", "train_station"), ("reroll", "radio_tower")]
)
def test_each_of_two_landmarks_with_one_perk_works_alone(kind, old):
    twin = {"name": "Twin", "cost": 1, "effect": {"kind": kind}}
    rules = mk.load_rules("base", landmarks={"twin": twin})
    for landmark in (old, "twin"):
        state = mk.position([0, 0], [[landmark], []], rules)
        after = mk.apply(mk.apply(state, "roll 1").state, "dice 1").state
        assert len(mk.legal_actions(state)) == 2 or after.phase == "keep"


def test_each_of_two_landmarks_that_win_does():
    twin = {"name": "Twin", "cost": 1, "effect": {"kind": "win"}}
    rules = mk.load_rules("base", landmarks={"one": twin, "two": {**twin, "name": "Other"}})
    state = mk.position([1, 1], [[], []], rules, phase="build")
    assert [mk.apply(state, mk.Build(card)).state.winner for card in ("one", "two")] == [0, 0]


def test_owner_has_means_the_landmark_where_an_establishment_has_its_name():
    effect = {"when": {"owner_has": "Port"}}
    cards = {"mine": {"aliases": "Port"}, "ranch": {"effect": effect}}
    rules = mk.load_rules(cards=cards, landmarks={"harbor": {"aliases": "Port"}})
    assert rules.cards["ranch"].effect.when.owner_has == "harbor"
