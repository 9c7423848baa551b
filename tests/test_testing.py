"""The strategies reach far, shrink small, and make only what the rules can hold."""

import random
from collections import Counter

import pytest
from hypothesis import Phase, find, given, seed as seeded, settings, strategies as st

import machikoro as mk
from machikoro import testing
from tests.engine.oracle import Table
from tests.faults import FAULTS, is_caught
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
        (testing.positions("online"), lambda state: state.coins[state.active] > 30),
        (testing.positions("online"), lambda state: not cards_in(state)),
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


@st.composite
def rolls(draw, rules):
    state = draw(testing.positions(rules))
    return state, draw(testing.dice(state))


@pytest.mark.parametrize("seed", range(3))
def test_a_position_and_its_dice_shrink_together(seed):
    def shortchanges_a_later_creditor(roll):
        owing = [each for each in payments(mk.resolve_roll(*roll).events) if each[0] is not None]
        return len({payee for _, payee, *_ in owing}) > 1 and owing[0][4] > owing[-1][4] == 0

    state, _ = smallest(rolls("online"), shortchanges_a_later_creditor, seed)
    assert (state.players, sum(state.coins)) == (3, 1)
    assert len(cards_in(state)) <= 4


def test_house_rules_shrink_to_the_invented_card_that_matters():
    def invented(rules):
        return [card for card in rules.cards.values() if "Invented" in card.name]

    def has_a_second_card(rules):
        return "card_1" in rules.cards

    assert [card.id for card in invented(smallest(testing.house_rules(), has_a_second_card))] == [
        "card_1"
    ]


@pytest.mark.parametrize("fault", FAULTS)
def test_an_ordinary_test_catches_a_wrong_rule(fault):
    # A seed gives other examples in each version of Hypothesis, so this tests the rate.
    assert sum(is_caught(*FAULTS[fault], seed) for seed in range(20)) >= 16


@pytest.mark.parametrize("edition", ["online", "deluxe"])
def test_the_same_test_passes_an_engine_with_no_wrong_rule(edition):
    assert not is_caught(edition, Table, 0)


@pytest.mark.parametrize(
    ("cards", "total"), [([], 3), (["tuna_boat"], 3), (["tuna_boat", "harbor"], 12)]
)
def test_the_simplest_throw_is_the_one_on_which_most_happens(cards, total):
    state = mk.position([1, 0], [["train_station", "bakery", *cards], ["cafe"]])
    assert sum(smallest(testing.dice(state), lambda _: True)) == total


@pytest.mark.parametrize(("city", "throws"), [([], 6), (["train_station"], 42)])
def test_every_throw_can_come_however_little_happens_on_it(city, throws):
    seen = set()

    @settings(max_examples=1500)
    @given(testing.dice(mk.position([1, 0], [[*city, "bakery"], ["mine"]])))
    def note(dice):
        seen.add(dice)

    note()
    assert len(seen) == throws


def test_no_total_is_starved():
    # Hypothesis repeats parts of earlier examples, so the counts of one seed vary widely.
    totals, seeds = Counter(), 10
    for seed in range(seeds):

        @seeded(seed)
        @settings(max_examples=1000)
        @given(rolls("online"))
        def count(roll):
            totals[sum(roll[1])] += 1

        count()
    assert min(totals[total] for total in range(1, 13)) / seeds >= 15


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
