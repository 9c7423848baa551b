import random
from collections import Counter
from functools import cache

import pytest

import machikoro as mk
from machikoro import bots
from machikoro._players import winning
from machikoro._players.winning import certain_win
from tests.bots.endgames import flooded_with_gifts, late_decisions
from tests.scenes import play

ALL_BUT_THE_PARK = ["train_station", "shopping_mall", "radio_tower"]


@cache
def outcome_is_a_win(state, action):
    """Brute force through the public API, knowing nothing of what wins but `State.is_over`."""
    if action == mk.parse_action("end"):
        return False
    after = mk.apply(state, action).state
    if after.is_chance:
        return all(outcome_is_a_win(after, dice) for dice, _ in mk.chance_outcomes(after))
    return after.is_over or any(outcome_is_a_win(after, each) for each in mk.legal_actions(after))


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_it_finds_what_brute_force_finds_and_greedy_plays_it(rules):
    seen = Counter()
    for state in late_decisions(rules, 60):
        sure = next((a for a in mk.legal_actions(state) if outcome_is_a_win(state, a)), None)
        assert certain_win(state) == sure, mk.to_dict(state)
        assert sure in (None, bots.get("greedy")(state, random.Random(0)))
        seen[sure is None, state.phase == "build"] += 1
    outcome_is_a_win.cache_clear()
    assert len(seen) == 4


def test_a_roll_that_pays_for_the_win_is_kept_however_poor():
    city = [*ALL_BUT_THE_PARK, "wheat_field", *["forest"] * 6]
    state = play(mk.position([15, 0], [city, []], "base"), "roll 1", "dice 1")
    assert str(bots.get("greedy")(state, random.Random(0))) == "keep"


def test_the_dice_must_win_however_they_land():
    city = [*ALL_BUT_THE_PARK, "mine"]
    assert certain_win(mk.position([15, 0], [city, []], "base")) is None
    assert certain_win(mk.position([16, 0], [city, ["cafe"]], "base")) is None  # 3, and 3 again.
    assert str(certain_win(mk.position([17, 0], [city, ["cafe"]], "base"))) == "roll 1"


def test_it_swaps_for_the_card_that_pays_later_in_the_same_roll():
    rules = mk.load_rules("online")
    built = [card for card in rules.landmarks if card != "airport"]
    city = [*built, "business_center", "flower_garden", "flower_garden", "ranch"]
    state = play(mk.position([26, 0], [city, ["bakery", "flower_shop"]]), "roll 1", "dice 6")
    moves = []
    while action := certain_win(state):
        moves.append(str(action))
        state = play(state, action)
    assert moves == ["keep", "offer ranch", "swap 1 flower_shop", "build airport"]


def test_there_is_none_for_chance_or_after_a_build():
    state = mk.position([99, 0], [ALL_BUT_THE_PARK, []], "base")
    assert certain_win(play(state, "roll 1")) is None
    assert certain_win(play(state, "roll 1", "dice 1", "keep", "build ranch")) is None


def test_a_roll_with_millions_of_answers_is_given_up_and_hides_no_other_win(monkeypatch):
    state, tried = flooded_with_gifts(), []
    monkeypatch.setattr(winning, "apply", lambda *move: tried.append(move) or mk.apply(*move))
    assert str(certain_win(state)) == "add 2"
    assert winning.MAX_TRIES < len(tried) < 2 * winning.MAX_TRIES


def test_nothing_is_tried_while_no_single_build_could_win(monkeypatch):
    monkeypatch.setattr(winning, "apply", None)
    assert certain_win(mk.position([99, 0], [ALL_BUT_THE_PARK[:2], []], "base")) is None
