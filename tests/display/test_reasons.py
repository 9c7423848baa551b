"""The reasons of advice, against rolls that are played out and figures from the cards."""

import random
import re

import pytest

import machikoro as mk
from machikoro import analysis, display, odds
from tests.analysis.threats import endgame
from tests.scenes import play

BOATS = ["train_station", "harbor", "radio_tower", *["food_warehouse"] * 2, "cafe", "cafe", "mine"]


def reason(state, action, lang="en"):
    (advice,) = (each for each in analysis.advise(state) if str(each.action) == action)
    return display.describe([advice], lang=lang).split(". ", 1)[-1]


def building(city=(), rival=(), coins=(9, 9), rules="online"):
    return mk.resolve_roll(mk.position(coins, [city, rival], rules), [5]).state


def played_out(state):
    """Return the roller's mean coins at the build step, over every throw, following the advice."""
    if state.phase is mk.Phase.BUILD:
        return state.coins[state.active]
    if state.is_chance:
        return sum(played_out(play(state, dice)) * p for dice, p in mk.chance_outcomes(state))
    return played_out(play(state, analysis.advise(state)[0].action))


@pytest.mark.parametrize("boat", ["mackerel_boat", "tuna_boat"])
def test_a_mean_is_that_of_the_rolls_as_they_are_advised(boat):
    start = mk.position([2, 9], [[*BOATS, boat], ["airport", "harbor", "ranch", "ranch"]])
    landed = play(start, "roll 2", "dice 2 2")
    means = []
    for state, action in ((start, "roll 2"), (landed, "reroll 2")):
        means.append(float(re.match(r"On average, \+([\d.]+) coins", reason(state, action))[1]))
        assert means[-1] == pytest.approx(played_out(play(state, action)) - 2, abs=0.006)
    assert means[0] > means[1] > odds.expected_change(start)[0] + 1, "the Harbor counts"


def test_the_harbor_is_credited_with_what_adding_brings():
    state = building(["train_station", "food_warehouse", "cafe", "cafe"])
    # The Warehouse pays 4 on a 12, and now on a 10 or an 11 too: five more throws in 36.
    assert reason(state, "build harbor") == "It adds 0.56 coins a round."
    assert odds.card_value(state, "harbor").per_round == 0


def test_a_card_is_not_blamed_for_an_opponents_change_of_dice():
    state = building(["sushi_bar", "cafe", "cafe"], ["train_station", "bakery", "bakery"])
    assert reason(state, "build harbor") == "It adds 0.50 coins a round."


def test_a_red_card_is_not_blamed_for_the_rerolls_that_avoid_it():
    rival = ["train_station", "radio_tower", "apple_orchard"]
    state = mk.position([9, 20], [["mine"] * 5, rival], phase="build")
    (advice,) = (a for a in analysis.advise(state) if a.action == mk.Build("family_restaurant"))
    assert advice.per_round < 0
    # It takes 2 coins on a 9 or a 10, which are 7 throws in 36.
    assert reason(state, "build family_restaurant") == "It adds 0.39 coins a round."


def test_a_trade_that_costs_income_says_what_it_costs_the_rival():
    rival = ["train_station", "ranch", *["cheese_factory"] * 4]
    start = mk.position([0, 0], [["business_center", "convenience_store"], rival], "base")
    state = play(start, "roll 1", "dice 6", "offer convenience_store")
    assert re.fullmatch(
        r"It costs 0\.\d\d coins a round\. Player 2 loses 1\.\d\d coins a round\.",
        reason(state, "swap 1 ranch"),
    )


def test_keeping_and_adding_say_what_the_alternative_would_bring():
    state = play(mk.position([2, 9], [BOATS[:2] + BOATS[3:], []]), "roll 2", "dice 4 6")
    assert reason(state, "keep") == 'At once, 0 coins. "Add 2" would bring +8 coins.'
    assert reason(state, "add 2") == 'At once, +8 coins. "Keep the roll" would bring 0 coins.'


def test_ending_the_turn_says_what_it_pays_and_what_a_purchase_would():
    text = reason(building(["airport"]), "end")
    assert re.fullmatch(
        r'At once, \+10 coins\. "Build .*" would cost \d coins?, and .* round\.', text
    )


def test_a_trade_is_worth_its_cards_and_not_city_halls_coin():
    start = mk.position([0, 0], [["business_center", "wheat_field"], ["convenience_store"]])
    state = play(start, "roll 1", "dice 6")
    assert play(state, "offer wheat_field", "swap 1 convenience_store").coins[0] == 1
    # The Store pays 3 on its own 4, where City Hall paid 1. The Field paid on the opponent's 1.
    assert reason(state, "offer wheat_field") == "It adds 0.17 coins a round."
    state = play(state, "offer wheat_field")
    assert reason(state, "swap 1 convenience_store") == "It adds 0.17 coins a round."


@pytest.mark.parametrize(
    ("card", "until", "then"),
    [
        ("mine", "two dice are rolled", "1.11"),
        ("sushi_bar", "you have the Harbor", "0.50"),
        ("mackerel_boat", "two dice are rolled and you have the Harbor", "0.83"),
        ("flower_shop", "you have a card for it to count (Flower Garden, say)", "0.17"),
        ("publisher", "two dice are rolled and an opponent has a card for it to count", "0.17"),
        ("tax_office", "two dice are rolled and the others have more coins", "1.25"),
    ],
)
def test_a_card_that_earns_nothing_yet_says_what_it_waits_for(card, until, then):
    text = reason(building(), f"build {card}")
    assert text.startswith(f"It earns nothing until {until}")
    assert text.endswith(f"Then it adds {then} coins a round.")
    assert then.replace(".", ",") in reason(building(), f"build {card}", "ru")


def test_a_red_card_waits_for_an_opponent_with_coins():
    text = reason(building(coins=(9, 0)), "build cafe")
    assert (
        text
        == "It earns nothing until the others have more coins. Then it adds 0.17 coins a round."
    )


def test_a_card_that_cannot_be_counted_in_coins_gives_its_text():
    assert "You may roll two dice" in reason(building(), "build train_station")
    assert "you may swap" in reason(building(), "build business_center")


@pytest.mark.parametrize(
    ("card", "rival", "rules", "text"),
    [
        # It takes 1 coin on 5 throws in 36, from each of three players.
        ("hamburger_stand", ["tax_office"], "online", "It adds 0.42 coins a round."),
        ("bakery", ["publisher"], "online", "It adds 0.33 coins a round."),
    ],
)
def test_a_card_that_only_pays_is_not_blamed_for_the_opponents_cards(card, rival, rules, text):
    rival = ["train_station", "apple_orchard", "apple_orchard", *rival]
    state = mk.position([9] * 4, [[], rival, rival, rival], rules, phase="build")
    (advice,) = (each for each in analysis.advise(state) if each.action == mk.Build(card))
    assert advice.per_round < 0
    assert reason(state, f"build {card}") == text


@pytest.mark.parametrize("edition", mk.RULESETS)
def test_only_a_card_that_charges_its_owner_is_said_to_cost_coins(edition):
    rng = random.Random(edition)
    for state in (endgame(edition, players, rng) for players in (2, 3, 4)):
        seat = state.active
        advice = analysis.advise(mk.adjust(state, seat, coins=9 - state.coins[seat]).state)
        for each in advice:
            if "It costs" in display.describe([each]):
                assert state.rules.cards[each.action.card].effect.kind in ("fee", "share")


def test_a_card_that_charges_its_owner_costs_coins_and_a_landmark_does_not():
    cities, market = [["corn_field", "train_station"], []], {"loan_office": 1}
    state = mk.position([20, 9], cities, "millionaires_row", market=market, phase="build")
    # It charges 2 coins on a 5 or a 6.
    assert reason(state, "build loan_office").startswith("It costs 0.67 coins a round.")
    assert "costs" not in reason(state, "build amusement_park"), "it only stops the Corn Field"


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ("apple_orchard", "It adds 0.25 coins a round when you roll two dice."),
        ("hamburger_stand", "It adds 0.14 coins a round when the others roll two dice."),
        (
            "mackerel_boat",
            "It earns nothing until you roll two dice and you have the Harbor. "
            "Then it adds 0.42 coins a round.",
        ),
    ],
)
def test_the_owner_of_the_train_station_is_told_what_two_dice_would_add(card, text):
    state = building(["train_station", *["convenience_store"] * 3, *["wheat_field"] * 3])
    assert reason(state, f"build {card}") == text
    assert "два кубика" in reason(state, f"build {card}", "ru")


def test_a_card_does_not_wait_for_one_die_if_two_can_give_its_number():
    rival = ["train_station", "cheese_factory", "ranch", "forest", "mine"]
    state = mk.position([2, 0], [["bakery"], rival], "base", phase="build")
    assert reason(state, "build cafe").startswith("It earns nothing until the others have more")
    state = mk.position([2, 9], [["harbor"], rival], phase="build")
    assert reason(state, "build sushi_bar").startswith("It earns nothing until one die is rolled.")


@pytest.mark.parametrize(
    ("card", "drawback"),
    [("demolition_company", "demolish"), ("winery", "close"), ("moving_company", "give")],
)
def test_a_card_that_pays_at_a_price_gives_its_text_beside_its_income(card, drawback):
    city, market = ["train_station", "vineyard", "mine", "mine"], {card: 1}
    state = mk.position([9, 9], [city, []], "millionaires_row", market=market, phase="build")
    assert re.match(f"It adds .* coins a round. .*{drawback}", reason(state, f"build {card}"))
