"""Each environment against its framework's own checks."""

import pickle

import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import machikoro as mk
from machikoro import envs

HOUSE = mk.load_rules("base", name="House, (rules)", starting_coins=9, remove="mine")
every_ruleset = pytest.mark.parametrize(
    ("rules", "players"), [*zip(mk.RULESETS, [2, 3, 4, 5, 3, 4], strict=True), (HOUSE, 2)], ids=str
)


@every_ruleset
@pytest.mark.filterwarnings("ignore:Observation")  # Advice against any observation that is a dict.
def test_pettingzoo_accepts_the_environment(rules, players):
    api_test(envs.pettingzoo_env(players, rules), num_cycles=500)
    seed_test(lambda: envs.pettingzoo_env(players, rules), num_cycles=50)


def play_pettingzoo(env):
    env.reset(seed=0)
    endings = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        assert seen["action_mask"].dtype == np.int8
        if terminated or truncated:
            endings[agent] = reward, terminated, truncated, seen["action_mask"].any()
        env.step(None if agent in endings else env.action_space(agent).sample(seen["action_mask"]))
    return endings


def test_pettingzoo_pays_the_winner_and_truncates_at_the_turn_limit():
    env = envs.pettingzoo_env(3, "machi_koro_2")
    endings = play_pettingzoo(env)
    assert endings.pop(f"player_{env.game.state.winner}") == (1, True, False, False)
    assert list(endings.values()) == [(-0.5, True, False, False)] * 2
    short = play_pettingzoo(envs.pettingzoo_env(2, max_turns=3))
    assert list(short.values()) == [(0, False, True, False)] * 2


def test_pettingzoo_refuses_an_action_outside_the_mask():
    env = envs.pettingzoo_env(render_mode="ansi")
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(mk.IllegalActionError, match="Train Station"):
        env.step(1)
    assert env.render().endswith("Player 1: roll the dice")


@every_ruleset
@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasium_accepts_the_environment(rules, players):
    check_env(envs.gymnasium_env(["greedy"] * (players - 1), rules, render_mode="ansi"))


def test_gymnasium_replaces_an_action_outside_the_mask_and_plays_to_the_end():
    env = envs.gymnasium_env(["greedy", "random"], seat=2)
    env.reset(seed=1)
    assert env.action_masks().nonzero()[0].tolist() == [0]
    assert env.step(1)[4] == {"illegal_action": True}
    terminated = False
    while not terminated:
        _, reward, terminated, truncated, _ = env.step(1)
    assert (reward, truncated, env.game.state.winner) == (-0.5, False, 0)
    assert not env.action_masks().any()


def test_gymnasium_truncates_and_varies_the_seat():
    env, seats = envs.gymnasium_env(["random"], max_turns=2), set()
    for seed in range(10):
        env.reset(seed=seed)
        seats.add(env.game.state.active)
        env.step(0)
        assert env.step(len(env.encoding.actions) - 1)[1:] == (
            0,
            False,
            True,
            {"illegal_action": False},
        )
    assert seats == {0, 1}


@every_ruleset
def test_openspiel_accepts_the_game(rules, players):
    pyspiel.random_sim_test(envs.openspiel_game(players, rules), 1, serialize=False, verbose=False)


def test_openspiel_serializes_states_of_house_rules():
    game = envs.openspiel_game(2, HOUSE, max_turns=10)
    pyspiel.random_sim_test(game, 2, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().state.rules == HOUSE


def test_openspiels_own_mcts_plays_a_game():
    envs.openspiel_game()
    game, rng = pyspiel.load_game("machikoro(rules=machi_koro_2)"), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(outcomes, p=chances))
        else:
            state.apply_action(bot.step(state))
    assert state.returns()[state.state.winner] == 1 == -min(state.returns())


def test_openspiels_turn_limit_is_nobodys_win():
    state = envs.openspiel_game(2, max_turns=1).new_initial_state()
    for action in ("roll 1", "dice 6", "end"):
        state.apply_action(state.string_to_action(action))
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])
