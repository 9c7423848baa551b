import json
import random
import re
from copy import deepcopy

import pytest
from hypothesis import given, strategies as st

import machikoro as mk
from machikoro import bots, display, odds
from tests.scenes import legal, play, untidy_walk, walk
from tests.strategies import any_state, seeds


@given(any_state, seeds)
def test_every_state_comes_back_from_json(state, seed):
    steps = untidy_walk(state, seed, 120)
    sample = {(after.phase, after.resigned): after for _, _, after, _ in steps}
    for here in (state, *sample.values()):
        data = json.loads(json.dumps(mk.to_dict(here), sort_keys=True))
        assert data == mk.to_dict(here)
        back = mk.from_dict(data, here.rules)
        assert (back, hash(back)) == (here, hash(here))


def test_a_spent_reroll_is_not_forgotten():
    start = mk.position([0, 0], [["radio_tower", "harbor", "train_station"], []])
    first = play(start, "roll 2", "dice 5 5")
    second = play(first, "reroll 2", "dice 5 5")
    assert legal(mk.from_dict(mk.to_dict(first), "online")) == ["keep", "reroll 2", "add 2"]
    assert legal(mk.from_dict(mk.to_dict(second), "online")) == ["keep", "add 2"]


START = mk.position([1, 1, 0], [["business_center", "ranch", "train_station"], ["mine"], []])
ROLL, SWAP = mk.to_dict(START), mk.to_dict(play(START, "roll 1", "dice 6", "offer ranch"))
BUILD = mk.to_dict(play(START, "roll 2", "dice 1 3"))


def city(**changes):
    return {"cities": [{**ROLL["cities"][0], **changes}, *ROLL["cities"][1:]]}


def task(**changes):
    return {"tasks": [{**SWAP["tasks"][0], **changes}]}


@pytest.mark.parametrize(
    ("data", "changes", "message"),
    [
        (mk.to_dict(mk.Won(0)), {}, "type: expected 'state', not 'won'"),
        ({"type": "state"}, {}, "lacks rules, cities"),
        (ROLL, {"coin": []}, "coin: unknown key; did you mean 'coins'?"),
        (ROLL, {"rules": "Harbor"}, "rules: expected 'Online', given these rules, not 'Harbor'"),
        (ROLL, {"players": 2}, "coins: expected one entry for each of the 2 players"),
        (ROLL, {"coins": [1, -1, 0]}, "coins[1]: expected a whole number"),
        (ROLL, {"coins": [1, True, 0]}, "coins[1]: expected a whole number"),
        (ROLL, {"coins": [1, 10**100 + 1, 0]}, "coins[1]: expected a whole number"),
        (ROLL, {"coins": [1, 10**5000, 0]}, "not a huge number"),
        (ROLL, city(invested=10**400), "cities[0].invested: expected a whole number"),
        (ROLL, city(establishments={"harbor": 1}), "cities[0].establishments.harbor: unknown key"),
        (ROLL, city(landmarks=["mine"]), "cities[0].landmarks[0]: expected one of"),
        (ROLL, city(landmarks=["harbor"] * 2), "landmarks[1]: expected each landmark once"),
        (ROLL, city(landmarks="city_hall"), "cities[0].landmarks: expected a list"),
        (ROLL, city(closed={"ranch": 2}), "cities, closed: no game has this state"),
        (ROLL, {"market": {**ROLL["market"], "mine": 6}}, "the copies of mine do not add up"),
        (ROLL, {"market": {**ROLL["market"], "mine": 4}}, "copies of mine are missing"),
        (ROLL, {"active": 10**5000}, "active: no game has this state"),
        (ROLL, {"resigned": 2}, "resigned: expected a list"),
        (ROLL, {"resigned": [2, 2]}, "resigned: expected different seats"),
        (ROLL, {"resigned": [1]}, "a seat that has resigned still has something"),
        (ROLL, {"winner": 0}, "winner: expected None, given phase and active, not 0"),
        (ROLL, {"is_over": True}, "is_over: expected False"),
        (ROLL, {"is_chance": 0}, "is_chance: expected False"),
        (ROLL, {"is_opening": True}, "is_opening: expected False"),
        (ROLL, {"dice_to_land": 1}, "dice_to_land: expected 0"),
        (ROLL, {"total": 0}, "total: expected None"),
        (ROLL, {"asking": "mine"}, "asking: expected None"),
        (ROLL, {"phase": "dice"}, "phase, dice_to_land: no game has this state"),
        (ROLL, {"opening": 1, "is_opening": True}, "the opening is not that long"),
        (ROLL, {"dice": [3], "total": 3}, "the dice do not match the phase"),
        (ROLL, {"rerolled": True}, "phase, rerolled: no game has this state"),
        (ROLL, {"extra_turn": True}, "phase, extra_turn: no game has this state"),
        (ROLL, {"built": True}, "phase, built: no game has this state"),
        (BUILD, {"phase": "built"}, "phase, built: no game has this state"),
        (ROLL, {"phase": "keep"}, "phase, dice, total: no game has this state"),
        (BUILD, {"dice": [3, 1]}, "the dice are not in rising order"),
        (BUILD, {"total": 6}, "dice, total: no game has this state"),
        (BUILD, {"extra_total": 7}, "no income is paused"),
        (BUILD, {"earned": True}, "no income is paused"),
        (BUILD, {"resolved": {"seat": 0, "card": "convenience_store"}}, "no income is paused"),
        (SWAP, {"resolved": None}, "no card has been reached"),
        (SWAP, {"resolved": {"seat": 0, "card": "stadium"}}, "is not the one asking"),
        (SWAP, {"resolved": {"seat": False, "card": "business_center"}}, "resolved.seat: expected"),
        (SWAP, {"built": True}, "income is over once a card is built"),
        (SWAP, {"built": True, "resolved": None}, "that card does not ask when built"),
        (SWAP, task(copies=2), "too many copies of business_center are asking"),
        (SWAP, {"extra_total": 1}, "the extra dice are wrong"),
        (SWAP, {"earned": True}, "no card asks what was earned"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_data_that_no_game_gives_is_refused_with_its_key(data, changes, message):
    with pytest.raises(mk.MachiKoroError, match=f"^bad state: .*{re.escape(message)}") as caught:
        mk.from_dict({**data, **changes}, "online")
    assert type(caught.value) is mk.MachiKoroError


def test_the_arguments_are_a_dict_and_rules():
    with pytest.raises(mk.MachiKoroError, match=r"read JSON with json\.loads first"):
        mk.from_dict(json.dumps(ROLL), "online")
    with pytest.raises(mk.RulesError, match="unknown ruleset"):
        mk.from_dict(ROLL, "rules.toml")


def test_zeros_and_the_order_of_landmarks_do_not_matter():
    data = ROLL | city(closed={"ranch": 0}, landmarks=ROLL["cities"][0]["landmarks"][::-1])
    assert mk.from_dict(data, "online") == START


def use(state):
    display.describe(state, lang="ru")
    display.svg(state)
    if not state.is_chance and not state.is_over:
        mk.apply(state, bots.get("greedy")(state, random.Random(0)))
    if state.phase == "roll":
        odds.expected_change(state, 1)
    return list(walk(state, 0, 20))


def test_the_most_coins_that_are_accepted_can_be_played_with():
    data = {**ROLL, **city(invested=10**100), "coins": [10**100] * 3}
    assert use(mk.from_dict(data, "online"))


JUNK = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    7,
    10**99,
    10**5000,
    1.0,
    "",
    "mine",
    [],
    [1],
    {},
    *mk.Phase,
]


@given(any_state, seeds, st.randoms(use_true_random=True))
def test_an_edit_is_refused_or_can_be_played_on(state, seed, rng):
    states = [state, *(after for _, _, after, _ in untidy_walk(state, seed, 40))]
    original = mk.to_dict(max(states, key=lambda here: here.asking is not None))
    for _ in range(6):
        data = place = deepcopy(original)
        while True:
            key = rng.choice([*place] if isinstance(place, dict) else range(len(place)))
            if not (isinstance(place[key], dict | list) and place[key] and rng.random() < 0.8):
                break
            place = place[key]
        place[key] = rng.choice(JUNK)
        try:
            edited = mk.from_dict(data, state.rules)
        except mk.MachiKoroError:
            continue
        assert mk.from_dict(mk.to_dict(edited), state.rules) == edited
        use(edited)
