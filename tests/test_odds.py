import random
from fractions import Fraction
from statistics import mean, stdev

import pytest
from hypothesis import given, settings

import machikoro as mk
from machikoro import odds, testing
from tests.scenes import any_action


def test_the_starting_cities_earn_on_half_the_faces():
    assert odds.expected_change(mk.new_game(3), 1) == (
        Fraction(3, 6),
        Fraction(1, 6),
        Fraction(1, 6),
    )


def test_two_dice_weigh_each_total():
    state = mk.position([1, 1], [["train_station", "cheese_factory", "ranch", "ranch"], ["mine"]])
    assert odds.expected_change(state) == (Fraction(6 * 6 + 2, 36), Fraction(5 * 4, 36))
    assert odds.distribution(state) == {0: Fraction(29, 36), 2: Fraction(1, 36), 6: Fraction(6, 36)}
    assert odds.distribution(state, seat=1) == {0: Fraction(32, 36), 5: Fraction(4, 36)}


def test_a_debt_is_capped_and_city_halls_coin_is_counted():
    state = mk.position([2, 0], [[], ["cafe"] * 3])
    assert odds.expected_change(state, 1) == (Fraction(-2 + 1, 6), Fraction(2, 6))


def test_tuna_dice_are_averaged_and_the_roll_is_kept():
    state = mk.position([1, 1], [["train_station", "harbor", "radio_tower", "tuna_boat"], []])
    assert odds.expected_change(state) == (Fraction(7, 36), 0)
    assert odds.distribution(state)[12] == Fraction(1, 36 * 36)


def test_choices_favor_the_roller():
    tv = mk.position([1, 2, 9], [["tv_station"], [], []])
    assert odds.expected_change(tv, 1) == (Fraction(5, 6), 0, Fraction(-5, 6))
    # Swapping the Mine for the Flower Shop pays 2 on a 6. The gardens pay 2 on a 4.
    city = ["business_center", "mine", "flower_garden", "flower_garden"]
    trade = mk.position([1, 1], [city, ["ranch", "flower_shop"]])
    assert odds.expected_change(trade, 1)[0] == Fraction(2 + 2, 6)


def test_several_choices_in_a_row_stay_tractable():
    cards = list(mk.load_rules("machi_koro_2").establishments)[:9]
    cities = [[*cards[:8], *["business_center"] * 3], cards, cards, cards[:8]]
    assert odds.distribution(mk.position([20] * 4, cities, "machi_koro_2"), 1)[0] == Fraction(1, 6)


def best_for_roller(state):
    if state.phase is mk.Phase.BUILD:
        return state.coins[state.active]
    if state.is_chance:
        return sum(
            p * best_for_roller(mk.apply(state, a).state) for a, p in mk.chance_outcomes(state)
        )
    return max(best_for_roller(mk.apply(state, action).state) for action in mk.legal_actions(state))


@settings(max_examples=settings().max_examples // 2)
@given(testing.positions("deluxe", 2) | testing.positions("online"))
def test_the_short_cuts_miss_no_better_choice(state):
    count = len(mk.legal_actions(state))
    if state.cities[state.active].establishments.get("moving_company", 0) > 1:
        count = 1  # Trying everything would take minutes.
    throws = mk.chance_outcomes(mk.apply(state, mk.Roll(count)).state)
    coins = sum(p * best_for_roller(mk.resolve_roll(state, dice.faces).state) for dice, p in throws)
    assert odds.expected_change(state, count)[state.active] == coins - state.coins[state.active]


def test_the_odds_agree_with_simulation():
    mine = ["train_station", "tax_office", "stadium", "mine", "food_warehouse", "cafe"]
    theirs = ["harbor", "tuna_boat", "pizza_joint", "family_restaurant", "apple_orchard"]
    start, rng, ends = mk.position([2, 12, 1], [mine, theirs, theirs]), random.Random(0), []
    for _ in range(5000):
        state = mk.apply(start, "roll 2").state
        while state.is_chance:
            state = mk.apply(state, any_action(state, rng)).state
        ends.append(state.coins)
    for seat, change in enumerate(odds.expected_change(start)):
        coins = [end[seat] for end in ends]
        assert abs(mean(coins) - start.coins[seat] - change) < 4 * stdev(coins) / 5000**0.5


def test_a_cards_value_counts_everyones_rolls_and_the_cards_that_it_feeds():
    state = mk.position([5, 5], [["train_station", "cheese_factory", "ranch"], []])
    value = odds.card_value(state, "ranch")
    assert value.per_round == Fraction(6 * 3 + 1, 36) + Fraction(1, 6)
    assert value.rounds_to_pay == 1 / value.per_round
    assert odds.card_value(state, "cafe", seat=1) == odds.CardValue(Fraction(2, 36), 2)


@pytest.mark.parametrize(
    ("card", "one_die", "two_dice"),
    [
        ("wheat_field", "1/6", "0"),
        ("ranch", "1/6", "1/36"),
        ("bakery", "1/3", "1/12"),
        ("cafe", "1/6", "1/18"),
        ("convenience_store", "1/2", "1/4"),
        ("forest", "1/6", "1/9"),
        ("stadium", "1/3", "5/18"),
        ("tv_station", "5/6", "25/36"),
        ("mine", "0", "5/9"),
        ("family_restaurant", "0", "7/18"),
        ("apple_orchard", "0", "1/4"),
    ],
)
def test_fixed_dice_give_the_usual_table_of_coins_a_roll(card, one_die, two_dice):
    state = mk.position([20, 20], [[], []], "base")
    rolls = 2 if state.rules.cards[card].color is mk.Color.BLUE else 1
    values = [odds.card_value(state, card, dice_count=count).per_round for count in (1, 2)]
    assert values == [Fraction(one_die) * rolls, Fraction(two_dice) * rolls]


def test_fixed_dice_overrule_a_city_that_prefers_one_die():
    state = mk.position([0, 0], [["train_station", *["bakery"] * 4]] * 2, "base")
    assert odds.card_value(state, "mine").per_round == 0
    assert odds.card_value(state, "mine", dice_count=2).per_round == 2 * Fraction(5, 9)


def test_a_card_that_earns_nothing_never_pays():
    assert odds.card_value(mk.new_game(2), "mine").rounds_to_pay is None
    assert odds.card_value(mk.new_game(2), "shopping_mall") == odds.CardValue(Fraction(2, 6), 10)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda state: odds.expected_change(state, 2), "Train Station"),
        (lambda state: odds.expected_change(state, 3), "the number of dice"),
        (lambda state: odds.distribution(state, 1, seat=2), "the seat"),
        (lambda state: odds.card_value(state, "mine", dice_count=0), "the number of dice"),
        (lambda state: odds.card_value(state, "city_hall"), "already has the City Hall"),
        (lambda state: odds.expected_change(mk.resolve_roll(state, [1]).state, 1), "has to build"),
    ],
)
def test_bad_input_is_named(misuse, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        misuse(mk.new_game(2))


def test_a_roll_with_hundreds_of_questions_is_refused():
    rules = mk.load_rules("deluxe", cards={"moving_company": {"rolls": 1, "copies": 1000}})
    state = mk.position([0, 0], [["moving_company"] * 1000, []], rules)
    with pytest.raises(mk.MachiKoroError, match="too many to work out"):
        odds.expected_change(state, 1)


def crowded(*purples, players=2):
    on_one = {"rolls": 1, "copies": 9}
    cards = {"business_center": on_one, "renovation_company": on_one}
    rules = mk.load_rules("deluxe", unique_purple=False, cards=cards)
    city = ["wheat_field", "ranch", "forest", "cafe"]
    return mk.position([9] * players, [[*city, *purples], *[city] * (players - 1)], rules)


@pytest.mark.parametrize(
    "call",
    [odds.expected_change, odds.distribution, lambda state, _: odds.card_value(state, "mine")],
)
def test_a_roll_with_too_many_positions_is_refused(call, monkeypatch):
    monkeypatch.setattr(odds, "_MAX_POSITIONS", 2000)
    with pytest.raises(mk.MachiKoroError, match="over 2,000 positions, too many to work out"):
        call(crowded(*["business_center"] * 3, "renovation_company", players=4), 1)


def test_the_limit_is_for_a_whole_call_and_starts_afresh_with_the_next(monkeypatch):
    monkeypatch.setattr(odds, "_MAX_POSITIONS", 1000)
    state = crowded("business_center", "renovation_company")
    assert odds.expected_change(state, 1) == odds.expected_change(state, 1)
    with pytest.raises(mk.MachiKoroError, match="too many to work out"):
        odds.card_value(state, "ranch")  # It works out that roll twice.


def test_the_limit_is_the_one_that_the_docs_state():
    assert f"{odds._MAX_POSITIONS:,}" in odds.__doc__


def test_a_cards_name_in_an_error_cannot_control_the_terminal():
    rules = mk.load_rules(landmarks={"city_hall": {"name": "Hall\x1b[2J\u202e"}})
    with pytest.raises(mk.MachiKoroError, match=r"already has the Hall\ufffd\[2J\ufffd$"):
        odds.card_value(mk.new_game(2, rules), "city_hall")


@pytest.mark.parametrize(
    ("state", "dice_count"),
    [
        (mk.new_game(3), 1),
        (mk.position([0, 0], [["train_station", "mine"], []]), 2),
        (mk.position([0, 0], [["mine"], ["train_station"]]), 1),
        (mk.position([0, 0], [["mine"], []], "machi_koro_2"), 2),
    ],
)
def test_by_default_the_roller_throws_as_many_dice_as_they_may(state, dice_count):
    assert odds.distribution(state) == odds.distribution(state, dice_count)
    assert odds.expected_change(state) == odds.expected_change(state, dice_count)
