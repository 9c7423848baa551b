"""What the compiled engine does with games that it cannot play."""

import random

import pytest

import machikoro as mk
from machikoro import bots, fast


def tip(state, owner, copies):
    return [(None, owner, 5 * copies)]


RULES = mk.load_rules("base", cards={"bakery": {"effect": mk.effects.Custom(name="tip", pay=tip)}})


def test_simulate_plays_a_custom_effect_on_the_core():
    results = fast.simulate(RULES, ["greedy", "random"], 6, seed=1)
    assert results.winners.tolist().count(0) >= 5
    assert results.earned["bakery"] > 0 == results.earned["bakery"] % 5
    assert (fast.simulate(RULES, ["greedy", "random"], 6, 1, 2).turns == results.turns).all()


def test_what_must_be_compiled_refuses_a_custom_effect_in_one_line():
    state = mk.resolve_roll(mk.new_game(2, RULES), [2]).state
    for use in (lambda: fast.Batch(RULES, 2, 1), lambda: bots.Search()(state, random.Random())):
        with pytest.raises(mk.MachiKoroError, match=r"^the compiled engine cannot run .*'tip'.*$"):
            use()


def test_after_a_resignation_search_and_simulate_go_on_and_a_batch_refuses():
    state = mk.resign(mk.position([0, 0, 0, 9], [[], ["tv_station"], [], []]), 0).state
    choosing = mk.resolve_roll(state, [6]).state
    assert bots.Search()(choosing, random.Random(0)) == mk.Take(3)
    assert set(fast.simulate("online", 4, 5, start=state).winners.tolist()) <= {1, 2, 3}
    with pytest.raises(mk.MachiKoroError, match="has resigned"):
        fast.Batch("online", 4, 1).set_state(0, state)
