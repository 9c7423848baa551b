"""Parsed rules are reused, and rules that nobody holds do not keep much memory."""

import gc
import json
import pickle
import random
import sys
import weakref

import pytest

import machikoro as mk
from tests.rules.samples import ONLINE, TRUCK


def through_a_save(rules):
    return mk.loads(mk.dumps(mk.Game(2, rules))).rules


def through_a_pickle(rules):
    return pickle.loads(pickle.dumps(rules))


both_ways = pytest.mark.parametrize("reload", [through_a_save, through_a_pickle])


@both_ways
def test_usual_rules_are_parsed_once_though_nobody_holds_them(reload):
    rules = mk.load_rules("deluxe", name="Parsed once")
    first = weakref.ref(reload(rules))
    gc.collect()
    assert reload(rules) is first()


@both_ways
@pytest.mark.parametrize(
    "changes",
    [
        {"cards": {f"c{n}": TRUCK for n in range(70)}},
        {"name": "long" * 20_000},
    ],
    ids=["cards", "text"],
)
def test_large_rules_are_not_kept_alive(reload, changes):
    rules = ONLINE.replace(**changes)
    held = reload(rules)
    assert held == rules
    references = weakref.ref(rules), weakref.ref(held)
    del rules, held
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_only_the_latest_rules_are_kept():
    base = mk.load_rules("base")
    loaded = [weakref.ref(through_a_pickle(base.replace(name=f"No. {n}"))) for n in range(34)]
    gc.collect()
    assert [reference() is not None for reference in loaded] == [False] * 2 + [True] * 32


@pytest.mark.parametrize("equal_value", [2.0, "2"])
def test_damaged_rules_are_not_taken_for_the_sound_ones_in_the_cache(equal_value):
    save = json.loads(mk.dumps(mk.Game()))
    assert mk.loads(json.dumps(save)).rules.starting_coins == 2
    save["rules"]["starting_coins"] = equal_value
    with pytest.raises(mk.SaveError, match="starting_coins: expected a whole number"):
        mk.loads(json.dumps(save))


def use_a_large_file(number):
    """Take rules with 450 discount landmarks through each part that keeps tables, and drop them."""
    landmark = (
        '[landmarks.l{}]\nname = "L"\ncost = 9\neffect = {{ kind = "discount", amount = 1 }}\n'
    )
    text = f'extends = "online"\nname = "No. {number}"\n' + "".join(
        map(landmark.format, range(450))
    )
    game = mk.Game(2, mk.parse_rules(text), seed=0)
    for _ in range(4):
        game.play(mk.bots.get("greedy")(game.state, random.Random(0)))
    assert len(mk.all_actions(game.rules, 2)) > 450
    states = game.state, mk.loads(mk.dumps(game)).state, pickle.loads(pickle.dumps(game.state))
    assert states[0] == states[1] == states[2]
    return [weakref.ref(state.rules) for state in states]


def test_large_rules_that_nobody_holds_keep_little_memory():
    use_a_large_file(0)  # What is made once, such as an action for each id, is not the rules' cost.
    gc.collect()
    before = sys.getallocatedblocks()
    references = use_a_large_file(1)
    gc.collect()
    assert not any(reference() for reference in references)
    assert sys.getallocatedblocks() - before < 2000  # One file's tables take a million.
