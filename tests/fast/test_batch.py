import copy

import numpy as np
import pytest
from hypothesis import given

import machikoro as mk
from machikoro import fast
from machikoro.envs import Encoding
from tests.scenes import walk
from tests.strategies import any_state, seeds


def random_actions(step, rng):
    return (rng.random(step.masks.shape) * step.masks).argmax(axis=1)


@given(any_state, seeds)
def test_a_state_goes_in_and_out_and_looks_as_in_the_other_environments(state, seed):
    batch, encoding = (
        fast.Batch(state.rules, state.players, 1),
        Encoding(state.rules, state.players),
    )
    assert batch.actions == encoding.actions
    for _, _, here, _ in walk(state, seed, 40):
        if not here.is_chance:
            batch.set_state(0, here)
            step = batch.observe()
            assert batch.state(0) == here
            assert (step.observations[0] == encoding.observe(here)).all()
            assert (step.masks[0] == encoding.mask(here)).all()
            assert (step.active[0], step.terminated[0]) == (here.active, here.is_over)


def test_a_step_plays_the_action_that_its_index_stands_for():
    batch, encoding, rng = (
        fast.Batch("deluxe", 4, 8),
        Encoding("deluxe", 4),
        np.random.default_rng(0),
    )
    step, verbs = batch.observe(), set()
    for _ in range(500):
        before, chosen = [batch.state(game) for game in range(8)], random_actions(step, rng)
        step = batch.step(chosen)
        for game, state in enumerate(before):
            if state.is_over:
                continue
            action = encoding.action(state, chosen[game])
            if not (after := mk.apply(state, action).state).is_chance:
                assert batch.state(game) == after
                verbs.add(action.verb)
    assert verbs >= {"take", "swap", "give", "build"}


def test_each_game_is_rewarded_once_and_can_be_reset():
    batch, rng = fast.Batch("machi_koro_2", 3, 50), np.random.default_rng(0)
    step, rewards = batch.observe(), np.zeros((50, 3))
    while not step.terminated.all():
        step = batch.step(random_actions(step, rng))
        rewards += step.rewards
    assert (np.sort(rewards) == [-0.5, -0.5, 1]).all()
    assert rewards.argmax(axis=1).tolist() == [batch.state(game).winner for game in range(50)]
    assert not step.masks.any()
    assert (batch.reset(np.arange(50) < 5).terminated == (np.arange(50) >= 5)).all()


def test_the_turn_limit_truncates():
    batch = fast.Batch("machi_koro_2", 2, 1, max_turns=1)
    step = batch.step([len(batch.actions) - 1])
    assert (step.truncated[0], step.terminated[0]) == (True, False)
    assert not step.masks.any()
    assert not step.rewards.any()


def test_a_seed_decides_the_games_and_a_reset_deals_new_ones():
    one, two = (fast.Batch("harbor", 2, 4, seed=3) for _ in range(2))
    first = one.observe().observations
    assert (first == two.observe().observations).all()
    assert (first != one.reset().observations).any()


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 1], "game 1: seat 0 needs the Train Station"),
        ([0, -1], "the action of game 1 must be a whole number from 0 to"),
        ([10**9, 0], "the action of game 0"),
        (np.array([0, 2**63], np.uint64), "the action of game 1"),
        ([0], "expected 2 actions"),
        ([0.0, 0.0], "must be whole numbers"),
        ([False, False], "must be whole numbers"),
        ([0, [0]], "must be an array"),
    ],
)
def test_a_bad_step_changes_no_game(actions, message):
    batch = fast.Batch("online", 2, 2)
    batch.observe().masks[:] = True
    with pytest.raises(mk.MachiKoroError, match=message):
        batch.step(actions)
    assert batch.state(0) == batch.state(1) == mk.new_game(2)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda batch: batch.state(2),
        lambda batch: batch.set_state(-1, mk.new_game(2)),
        lambda batch: batch.set_state(0, mk.new_game(5)),
        lambda batch: batch.reset([0, 1]),
    ],
)
def test_a_game_that_is_not_there_is_refused(misuse):
    with pytest.raises(mk.MachiKoroError):
        misuse(fast.Batch("online", 2, 2))


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_has_its_own_games_and_the_same_dice(duplicate):
    batch = fast.Batch("online", 2, 20)
    rolls = batch.observe().masks.argmax(axis=1)
    twin = duplicate(batch)
    played = twin.step(rolls)
    assert batch.state(0) == mk.new_game(2) != twin.state(0)
    assert (batch.step(rolls).observations == played.observations).all()


def test_a_step_is_judged_by_the_games_as_they_are_now():
    batch = fast.Batch("online", 2, 1)
    batch.observe()
    batch.set_state(0, mk.resolve_roll(mk.new_game(2), [1]).state)
    with pytest.raises(mk.IllegalActionError):
        batch.step([batch.actions.index(mk.Roll(1))])
