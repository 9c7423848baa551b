import pytest
from hypothesis import given

import machikoro as mk
from machikoro.rules.loader import loading
from tests.examples.loading import EXAMPLES
from tests.scenes import play, untidy_walk
from tests.strategies import any_position, any_state, seeds


@pytest.mark.parametrize(
    "call",
    [
        "mk.position(coins=[3, 0], cities=[{'cafe': 2}, {}])",
        "mk.position(coins=[0, 0], cities=[{}, {'harbor': 1}], active=1, phase='build')",
        "mk.position(coins=[0, 0], cities=[{}, {}], rules='harbor', refill=True)",
        "mk.position(coins=[0, 0], cities=[{'winery': 1, 'winery:closed': 2}, {}], rules='deluxe', "
        "invested=[0, 4], market={'mine': 2})",
        "mk.position(coins=[0, 0], cities=[{}, {}], rules=mk.load_rules('harbor', market='open'))",
        "mk.position(coins=[0, 0], cities=[{}, {}], rules=mk.load_rules('base', remove=['mine']))",
        "mk.position(coins=[0, 0], cities=[{}, {}], "
        "rules=mk.load_rules('online', name='Friday night', cards={'cafe': {'cost': 3}}))",
        "mk.position(coins=[0, 0], cities=[{}, {}], rules=mk.load_rules('deluxe', name='Base'))",
    ],
)
def test_a_position_prints_as_its_call_without_the_defaults(call):
    assert repr(eval(call)) == call


@given(any_position)
def test_a_position_can_be_pasted_back_with_its_invented_cards(state):
    assert eval(repr(state)) == state


@pytest.mark.parametrize("edition", mk.RULESETS)
def test_rules_with_a_table_order_of_their_own_can_be_pasted_back(edition):
    rules = mk.load_rules(edition)
    cafe = rules.cards["cafe"]
    state = mk.position([0, 0], [[], []], rules.replace(remove=["cafe"], cards={"cafe": cafe}))
    assert eval(repr(state)) == state != mk.position([0, 0], [[], []], rules)


@pytest.mark.parametrize("file", ["friday_night.toml", "machi_koro_2_promos.toml"])
def test_rules_from_a_file_can_be_pasted_back(file):
    state = mk.position([0, 0], [[], []], mk.load_rules(EXAMPLES / file))
    assert eval(repr(state)) == state


def test_the_call_for_some_rules_is_worked_out_once(monkeypatch):
    rules = mk.load_rules(name="Friday")
    text = repr(mk.new_game(2, rules))
    monkeypatch.setattr(loading, "differences", pytest.fail)
    assert repr(mk.new_game(2, rules)) == text


def test_an_offered_card_named_online_is_not_left_out():
    rules = mk.load_rules(cards={"online": mk.load_rules("deluxe").cards["vineyard"]})
    state = mk.position([1, 2], [["business_center", "online"], ["mine"]], rules)
    assert repr(play(state, "roll 1", "dice 6", "offer online")).endswith("offered='online'>")


def test_a_state_in_mid_choice_shows_the_question_and_the_offer():
    state = mk.position([1, 2], [["business_center", "ranch"], ["mine"]])
    text = repr(play(state, "roll 1", "dice 6", "offer ranch"))
    assert text.startswith("<State coins=[1, 2], cities=[{'ranch': 1, 'business_center': 1}, ")
    assert "phase='swap', dice=(6,)" in text
    assert text.endswith("tasks=[(0, 'business_center', 1)], offered='ranch'>")


@given(any_state, seeds)
def test_different_states_never_print_alike(state, seed):
    states = {after for _, _, after, _ in untidy_walk(state, seed, 12)}
    if not (state.is_chance or state.is_over):
        states |= {mk.apply(state, action).state for action in mk.legal_actions(state)[:9]}
    assert len(set(map(repr, states))) == len(states)
