import copy
import pickle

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
        lambda batch: batch.copy([0, 2]),
        lambda batch: batch.copy([-1]),
        lambda batch: batch.copy([]),
        lambda batch: batch.copy(0),
        lambda batch: batch.copy([True, False]),
    ],
)
def test_a_game_that_is_not_there_is_refused(misuse):
    with pytest.raises(mk.MachiKoroError):
        misuse(fast.Batch("online", 2, 2))


@pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, fast.Batch.copy, lambda batch: pickle.loads(pickle.dumps(batch))],
)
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


@given(any_state, seeds)
def test_looking_ahead_shows_each_action_to_its_player_and_plays_none(state, seed):
    states = [here for _, _, here, _ in walk(state, seed, 12) if not here.is_chance]
    batch = fast.Batch(state.rules, state.players, len(states) + 1)
    encoding = Encoding(state.rules, state.players)
    for game, here in enumerate(states):
        batch.set_state(game, here)
    states.append(batch.state(len(states)))
    pairs = zip(*batch.observe().masks.nonzero(), strict=True)
    for (game, index), seen in zip(pairs, batch.look_ahead(), strict=True):
        here = states[game]
        after = mk.apply(here, encoding.action(here, index)).state
        assert (seen == encoding.observe(after, here.active)).all()
    assert [batch.state(game) for game in range(len(batch))] == states


def test_chosen_games_are_copied_and_a_seed_gives_each_its_own_dice():
    batch = fast.Batch("base", 2, 3)
    batch.set_state(2, state := mk.position([7, 0], [["ranch"], []], "base"))
    dice = batch.observation_slices["total"]

    def totals(seed):
        copies = batch.copy([2] * 60, seed=seed)
        assert copies.state(59) == state
        return copies.step([0] * 60).observations[:, dice].ravel().tolist()

    assert set(totals(1)) == {1, 2, 3, 4, 5, 6}
    assert totals(1) == totals(1) != totals(2)
    assert set(totals(None)) == set(batch.step([0] * 3).observations[2, dice])


@pytest.mark.parametrize("rules", ["base", "machi_koro_2"])
def test_auto_reset_is_a_step_and_then_a_reset(rules):
    auto, manual = (fast.Batch(rules, 2, 8, max_turns=36, auto_reset=on) for on in (True, False))
    wins = limits = 0
    for _ in range(400):
        chosen = auto.bot_actions()
        step, ended = auto.step(chosen), manual.step(chosen)
        fresh = manual.reset(ended.terminated | ended.truncated)
        assert all(map(np.array_equal, step, (*fresh[:3], *ended[3:])))
        wins, limits = wins + step.terminated.sum(), limits + step.truncated.sum()
    assert wins > 0 < limits


def test_skipping_forced_moves_plays_the_same_games_in_fewer_steps():
    def finish(batch, fewest_options):
        step, steps, rewards = batch.observe(), 0, 0
        while step.masks.any():
            assert (step.masks.sum(axis=1) >= fewest_options)[step.masks.any(axis=1)].all()
            step, steps = batch.step(batch.bot_actions()), steps + 1
            rewards += step.rewards
        return steps, rewards.tolist(), [batch.state(game) for game in range(len(batch))]

    quick = finish(fast.Batch("deluxe", 3, 20, max_turns=90, skip_forced=True), 2)
    slow = finish(fast.Batch("deluxe", 3, 20, max_turns=90), 1)
    assert quick[1:] == slow[1:]
    assert quick[0] < slow[0]


@pytest.mark.parametrize("option", ["auto_reset", "skip_forced"])
def test_an_option_must_be_a_boolean(option):
    with pytest.raises(mk.MachiKoroError, match=f"{option} must be True or False, not 'no'"):
        fast.Batch("base", 2, 1, **{option: "no"})


def test_the_slices_name_every_number_of_an_observation_once():
    cities = [["business_center", "winery:closed", "ranch"], ["mine"], ["tech_startup"]]
    state = mk.position([5, 6, 7], cities, "deluxe", invested=[0, 0, 4], market={"cafe": 2})
    state = mk.apply(mk.resolve_roll(state, [6]).state, "offer winery:closed").state
    encoding, cards = Encoding("deluxe", 3), list(state.rules.cards)
    seen, slices = encoding.observe(state, 1), encoding.observation_slices
    assert slices == fast.Batch("deluxe", 3, 1).observation_slices
    assert np.concatenate([np.r_[part] for part in slices.values()]).tolist() == [*range(len(seen))]

    figures = {name: seen[at][0] for name, at in slices.items() if len(seen[at]) == 1}
    assert {name: value for name, value in figures.items() if value} == {
        "coins_0": 6,
        "coins_1": 7,
        "invested_1": 4,
        "active_2": 1,
        "coins_2": 5,
        "total": 6,
        "copies_left": 1,
        "offered_closed": 1,
    }
    marked = {"city_0": "mine", "closed_2": "winery", "market": "cafe", "offered": "winery"}
    for name, card in {**marked, "asking": "business_center"}.items():
        assert cards[seen[slices[name]].argmax()] == card
    assert list(mk.Phase)[seen[slices["phase"]].argmax()] == "swap"
    assert seen[slices["dice"]].tolist() == [6, 0]
