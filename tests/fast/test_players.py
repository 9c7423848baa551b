import random

import numpy as np
import pytest
from hypothesis import given

import machikoro as mk
from machikoro import bots, fast
from machikoro.envs import Encoding
from tests.bots.endgames import flooded_with_gifts, late_decisions
from tests.scenes import play, walk
from tests.strategies import any_state, seeds

GREEDY = bots.get("greedy")


def assert_same_choices(states, *players):
    batch = fast.Batch(states[0].rules, states[0].players, len(states))
    encoding = Encoding(states[0].rules, states[0].players)
    for game, state in enumerate(states):
        batch.set_state(game, state)
    for bot in players:
        chosen = map(encoding.action, states, batch.bot_actions(bot))
        assert list(chosen) == [bot(state, random.Random(0)) for state in states]


@given(any_state, seeds)
def test_compiled_players_choose_as_the_bots_do(state, seed):
    rng = random.Random(seed)
    wishes = [(card, rng.randint(1, 4)) for card in rng.sample([*state.rules.cards], 8)]
    if states := [here for here, _, _, _ in walk(state, seed, 40) if not here.is_chance]:
        assert_same_choices(states, GREEDY, bots.BuyList(wishes))


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_they_find_the_same_certain_wins(rules):
    states = list(late_decisions(rules, 100))
    for players in (2, 3):
        seated = [state for state in states if state.players == players]
        assert_same_choices(seated, GREEDY, bots.BuyList(["ranch"] * (rules == "base")))


def test_they_give_up_on_the_same_searches():
    state = flooded_with_gifts()
    assert_same_choices([state, play(state, "keep")], GREEDY)


def test_simulated_games_take_a_certain_win():
    city = ["train_station", "shopping_mall", "radio_tower", "wheat_field", *["forest"] * 6]
    start = play(mk.position([15, 0], [city, []], "base"), "roll 1", "dice 1")
    assert not fast.simulate("base", ["greedy"] * 2, 50, start=start).turns.any()


def test_a_random_player_picks_evenly_and_leaves_the_dice_alone():
    batch = fast.Batch("base", 2, 400)
    twin, rolls = batch.copy(), batch.bot_actions("random")
    step = batch.step(rolls)
    assert (twin.step(rolls).observations == step.observations).all()
    chosen = batch.bot_actions("random")
    assert step.masks[np.arange(400), chosen].all()
    ends = (chosen == len(batch.actions) - 1).sum()
    assert abs(ends - (1 / step.masks.sum(axis=1)).sum()) < 25


def test_a_game_that_has_ended_gets_index_0_and_other_bots_are_refused():
    batch = fast.Batch("machi_koro_2", 2, 1, max_turns=1)
    batch.step([len(batch.actions) - 1])
    assert batch.bot_actions().tolist() == [0]
    with pytest.raises(mk.MachiKoroError, match="plays random, greedy and buy lists, not 'search'"):
        batch.bot_actions("search")
