import copy
import os
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

import machikoro as mk
from machikoro.engine.lookups import seen_from
from tests.scenes import play, random_game, walk


def test_a_state_and_its_views_cannot_be_changed():
    state = mk.new_game(2)
    with pytest.raises(AttributeError):
        state.coins = (9, 9)
    with pytest.raises(TypeError):
        state.market["mine"] = 0
    with pytest.raises(TypeError):
        state.cities[0].establishments["mine"] = 1
    assert copy.copy(state) is state


def test_two_roads_to_one_position_give_one_key():
    start = mk.new_game(2)
    ends = {play(start, "roll 1", f"dice {face}", "end") for face in (4, 5, 6)}
    assert len(ends) == 1


def test_states_of_different_rules_differ():
    assert mk.new_game(2) != mk.new_game(2, mk.load_rules("online", must_trade=True))
    assert mk.new_game(2) != "online"
    assert mk.new_game(2) == mk.new_game(2, mk.load_rules("online", market="open"))


def test_different_states_spread_over_different_hashes():
    assert len({hash(mk.position([coins, 0], [[], []])) for coins in range(10)}) == 10


def test_a_city_knows_its_rules():
    assert mk.new_game(2, "base").cities[1].rules == mk.load_rules("base")


def test_a_finished_game_has_no_extra_turn_to_come():
    city = ["train_station", "shopping_mall", "amusement_park"]
    state = play(mk.position([22, 0], [city, []], "base"), "roll 2", "dice 2 2")
    assert state.extra_turn
    assert not play(state, "build radio_tower").extra_turn


def test_a_state_describes_itself():
    assert eval(repr(mk.new_game(2))) == mk.new_game(2)


def test_a_pickle_from_another_process_equals_and_hashes_like_the_local_state():
    script = """
import pickle, sys, machikoro as mk
house = mk.load_rules("online", starting_coins=9)
states = [mk.resolve_roll(mk.new_game(3, rules), [2]).state for rules in ("online", house)]
sys.stdout.buffer.write(pickle.dumps(states))
"""
    env = {**os.environ, "PYTHONHASHSEED": "4242"}
    theirs = pickle.loads(subprocess.check_output([sys.executable, "-c", script], env=env))
    house = mk.load_rules("online", starting_coins=9)
    ours = [mk.resolve_roll(mk.new_game(3, rules), [2]).state for rules in ("online", house)]
    assert theirs == ours
    assert list(map(hash, theirs)) == list(map(hash, ours))


@pytest.mark.parametrize("changes", [{}, {"starting_coins": 9}])
def test_an_unpickled_state_plays_on_like_the_original(changes):
    start = mk.new_game(3, mk.load_rules("harbor", **changes))
    for before, action, after, events in walk(start, seed=0, steps=40):
        twin = pickle.loads(pickle.dumps(before))
        assert twin == before
        assert mk.apply(twin, action) == (after, events)


def test_a_pickle_does_not_carry_a_bundled_ruleset():
    assert len(pickle.dumps(random_game("deluxe", 5, decisions=200).state)) < 2000


def test_views_events_and_errors_survive_pickling():
    state, events = mk.resolve_roll(mk.new_game(2), [1])
    assert pickle.loads(pickle.dumps((state.cities, events))) == (state.cities, events)
    assert hash(state.cities[0]) == hash(state.cities[1])
    error = mk.IllegalActionError(mk.why_not(state, "build mine"))
    assert pickle.loads(pickle.dumps(error)).refusal == error.refusal


def test_something_else_is_not_taken_for_a_state():
    with pytest.raises(mk.MachiKoroError, match=r"expected a State, not None$"):
        mk.legal_actions(None)
    with pytest.raises(mk.MachiKoroError, match=r"not Transition\(.*; pass its \.state$"):
        mk.legal_actions(mk.apply(mk.new_game(2), "roll 1"))


def test_chance_and_decisions_are_not_mixed_up():
    deciding, throwing = mk.new_game(2), play(mk.new_game(2), "roll 1")
    with pytest.raises(
        mk.MachiKoroError,
        match=r"^chance is next, not a player; use sample_chance or chance_outcomes$",
    ):
        mk.legal_actions(throwing)
    with pytest.raises(mk.MachiKoroError, match="chance is not next: seat 0 is to decide"):
        mk.chance_outcomes(deciding)
    with pytest.raises(mk.MachiKoroError, match="chance is not next: the game is over"):
        mk.sample_chance(random_game().state, random.Random())
    with pytest.raises(mk.MachiKoroError, match=r"expected a random\.Random, not 7"):
        mk.sample_chance(throwing, 7)


class Sweep:
    """Stands in for a generator, and returns evenly spaced numbers."""

    def __init__(self, count):
        self.random = iter([(n + 0.5) / count for n in range(count)]).__next__


@pytest.mark.parametrize(
    ("state", "ways"),
    [
        (play(mk.new_game(2), "roll 1"), 6),
        (play(mk.position([0, 0], [["train_station"], []]), "roll 2"), 36),
        (play(mk.new_game(2, "harbor"), "draw stadium", "draw mine"), 20 * 6 + 5 * 5 - 2),
    ],
)
def test_sampling_has_the_weights_of_the_outcomes(state, ways):
    sweep = Sweep(ways)
    samples = Counter(mk.sample_chance(state, sweep) for _ in range(ways))
    assert samples == {action: chance * ways for action, chance in mk.chance_outcomes(state)}


@pytest.mark.parametrize(
    ("city", "dice", "add", "message"),
    [
        ([], [7], 0, "a die must be a whole number from 1 to 6, not 7"),
        ([], [], 0, "the number of dice"),
        ([], 3, 0, "the dice must be a list"),
        ([], [True], 0, "not True"),
        ([], [1, 2], 0, "needs the Train Station"),
        ([], [1], -2, "^the amount to add must be a whole number of 0 or more, not -2$"),
        (["train_station"], [5, 5], 2, "cannot add 2 to a roll of 10: that takes the Harbor"),
        (["train_station", "harbor"], [4, 5], 2, "a roll of 10 or more"),
        (["train_station", "harbor"], [5, 5], 1, "cannot add 1 to a roll of 10$"),
    ],
)
def test_resolve_roll_refuses_what_the_player_may_not_throw(city, dice, add, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        mk.resolve_roll(mk.position([0, 0], [city, []]), dice, add)


def test_price_checks_its_arguments():
    state = mk.new_game(2)
    assert mk.price(state, "Аэропорт") == 30
    with pytest.raises(mk.MachiKoroError, match="did you mean 'mine'"):
        mk.price(state, "mien")
    with pytest.raises(mk.MachiKoroError, match="the seat must be a whole number from 0 to 1"):
        mk.price(state, "mine", 2)


def test_all_actions_lists_only_the_kinds_that_the_rules_allow():
    def verbs(rules):
        return Counter(action.verb for action in mk.all_actions(rules, 3))

    assert verbs("machi_koro_2") == {
        "roll": 2,
        "offer": 40,
        "swap": 120,
        "give": 120,
        "skip": 1,
        "build": 40,
        "end": 1,
    }
    assert verbs("deluxe") == {
        "roll": 2,
        "keep": 1,
        "reroll": 2,
        "add": 1,
        "take": 3,
        "offer": 60,
        "swap": 180,
        "give": 180,
        "demolish": 6,
        "renovate": 30,
        "exhibit": 23,
        "skip": 1,
        "build": 46,
        "invest": 1,
        "end": 1,
    }


def test_all_actions_is_of_the_online_game_for_five_unless_told_otherwise():
    assert mk.all_actions() == mk.all_actions("online", 5)


def test_all_actions_lists_an_open_copy_before_a_closed_one():
    offers = [str(action) for action in mk.all_actions("base") if action.verb == "offer"]
    assert offers[:3] == ["offer wheat_field", "offer wheat_field:closed", "offer ranch"]


def test_all_actions_has_no_skip_if_no_choice_can_be_declined():
    assert mk.Skip() not in mk.all_actions(mk.load_rules("base", remove="business_center"))


@pytest.mark.parametrize(
    ("action", "seen"),
    [
        (mk.Take(3), mk.Take(2)),
        (mk.Swap(0, "mine"), mk.Swap(3, "mine")),
        (mk.Give(2, "winery", closed=True), mk.Give(1, "winery", closed=True)),
        (mk.Roll(2), mk.Roll(2)),
    ],
)
def test_a_seat_can_be_counted_clockwise_from_another(action, seen):
    assert seen_from(action, 1, players=4) == seen
    assert seen_from(seen, -1, players=4) == action


def test_a_won_game_keeps_nothing_of_its_last_roll():
    start = mk.position([22, 0], [["train_station", "shopping_mall", "amusement_park"], []], "base")
    four, five = (
        mk.apply(mk.resolve_roll(start, [die]).state, "build radio_tower").state for die in (4, 5)
    )
    assert (four.winner, four.dice, four.total) == (0, (), None)
    assert four == five
