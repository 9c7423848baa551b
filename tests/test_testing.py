"""The strategies reach far, shrink small, and make only what the rules can hold."""

import random

import pytest
from hypothesis import Phase, find, given, settings, strategies as st

import machikoro as mk
from machikoro import testing
from tests.scenes import listing, payments


def leaves_a_debt_half_paid(state):
    return any(owed > paid > 0 for *_, owed, paid in payments(mk.resolve_roll(state, [3]).events))


def cards_in(state):
    return sorted(card for city in state.cities for card in listing(city) if card != "city_hall")


@pytest.mark.parametrize(
    ("strategy", "wanted"),
    [
        (testing.states(), lambda state: state.is_over),
        (testing.states("deluxe"), lambda state: state.asking),
        (testing.positions("online"), lambda s: s.players == 5 and leaves_a_debt_half_paid(s)),
        (testing.positions("online"), lambda state: len(cards_in(state)) > 100),
        (testing.positions("online"), lambda state: len(state.cities[0].landmarks) == 6),
        (testing.positions("deluxe"), lambda s: s.cities[1].closed and s.cities[1].invested),
    ],
)
def test_the_strategies_reach_late_games_poor_debtors_and_five_players(strategy, wanted):
    quick = settings(max_examples=500, phases=[Phase.generate], database=None)
    assert wanted(find(strategy, wanted, settings=quick))


def smallest(strategy, wanted, seed=0):
    patient = settings(max_examples=2000, phases=[Phase.generate, Phase.shrink], database=None)
    return find(strategy, wanted, settings=patient, random=random.Random(seed))


@pytest.mark.parametrize("seed", range(8))
def test_a_position_shrinks_to_the_seats_and_cards_that_matter(seed):
    state = smallest(testing.positions("online"), leaves_a_debt_half_paid, seed)
    assert state.players == 2
    assert cards_in(state) in (["cafe", "cafe"], ["cafe", "shopping_mall"])
    assert sum(state.coins) == 1


def test_a_state_shrinks_toward_a_short_game():
    state = smallest(testing.states("online", 2), lambda state: "cafe" in cards_in(state))
    assert cards_in(state) == ["bakery", "bakery", "cafe", "wheat_field", "wheat_field"]
    assert sum(state.coins) < 6


@given(testing.positions())
def test_a_position_has_only_what_its_rules_can_hold(state):
    for city in state.cities:
        assert not city.invested or "tech_startup" in city.establishments
        assert not city.closed or "renovation_company" in state.rules.cards
        assert all(state.rules.cards[card].color != "purple" for card in city.closed)
    assert state.rules.market == "open" or len(state.market) <= 15


@pytest.mark.parametrize(
    "rules",
    [
        testing.rules(),
        testing.house_rules(),
        # Every card is on offer, so a miscounted starting card always shows.
        mk.load_rules("base", market="rows", piles=[12, 12, 12]),
    ],
)
@given(data=st.data())
def test_a_position_needs_no_refill(rules, data):
    state = data.draw(testing.positions(rules))
    market = None if state.rules.market == "open" else state.market
    again = mk.position(state.coins, state.cities, state.rules, market=market, refill=True)
    assert not again.is_chance
    assert again.market == state.market
