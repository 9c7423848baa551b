"""Each environment against its framework's own checks."""

import pickle
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, render_test, seed_test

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


def test_pettingzoo_accepts_the_rendering():
    render_test(envs.pettingzoo_env)


@pytest.mark.parametrize("make", [envs.pettingzoo_env, envs.gymnasium_env])
def test_a_human_is_shown_the_table_after_every_reset_and_step(make, capsys):
    env = make(render_mode="human")
    assert capsys.readouterr().out == ""
    for call in (env.reset, lambda: env.step(0), env.render):
        call()
        assert capsys.readouterr().out == mk.display.describe(env.game.state) + "\n\n"
    make(render_mode="ansi").reset()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("method", ["observe", "observation_space", "action_space"])
@pytest.mark.parametrize("agent", ["player_2", 0, []])
def test_pettingzoo_names_an_unknown_agent(method, agent):
    with pytest.raises(mk.MachiKoroError, match=r"unknown agent .* player_0, player_1$"):
        getattr(envs.pettingzoo_env(), method)(agent)


def test_pettingzoo_refuses_a_step_after_every_agent_has_left():
    env = envs.pettingzoo_env(max_turns=1)
    play_pettingzoo(env)
    with pytest.raises(mk.MachiKoroError, match="call reset"):
        env.step(None)


@pytest.mark.parametrize("make", [envs.pettingzoo_env, envs.gymnasium_env])
@pytest.mark.parametrize("seed", [-1, 1.5, "7"])
def test_a_bad_seed_is_refused_and_the_game_stays(make, seed):
    env = make()
    game = env.game
    with pytest.raises(mk.MachiKoroError, match="the seed must be a whole number of 0 or more"):
        env.reset(seed=seed)
    assert env.game is game


def test_gymnasium_finds_the_environment_by_its_id_in_a_new_process():
    program = "import gymnasium; gymnasium.make('machikoro.envs:MachiKoro-v1').reset()"
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", program], check=True)


def test_gymnasium_samples_legal_actions_from_the_mask_in_info():
    env = gymnasium.make("MachiKoro-v1", opponents=["random"] * 2, rules=HOUSE, max_turns=40)
    (_, info), ended = env.reset(seed=0), [False]
    assert (env.unwrapped.game.rules, env.unwrapped.game.state.players) == (HOUSE, 3)
    while not any(ended):
        booleans = env.unwrapped.action_masks()
        assert (info["action_mask"].dtype, booleans.dtype) == (np.int8, bool)
        assert (info["action_mask"] == booleans).all()
        _, _, *ended, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not info["illegal_action"]


def test_gymnasium_stacks_the_masks_of_a_vector_of_environments():
    vector = gymnasium.make_vec("MachiKoro-v1", 2, max_turns=4)
    _, info = vector.reset(seed=0)
    for _ in range(12):
        *_, info = vector.step(vector.action_space.sample(tuple(info["action_mask"])))
        assert not np.any(info.get("illegal_action"))


@every_ruleset
def test_gymnasium_accepts_the_environment(rules, players):
    opponents = ["greedy"] * (players - 1)
    env = gymnasium.make("MachiKoro-v1", opponents=opponents, rules=rules, render_mode="ansi")
    check_env(env.unwrapped)


def test_gymnasium_replaces_an_action_outside_the_mask_and_plays_to_the_end():
    env = envs.gymnasium_env(["greedy", "random"], seat=2)
    env.reset(seed=1)
    assert env.action_masks().nonzero()[0].tolist() == [0]
    assert env.step(1)[4]["illegal_action"] is True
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
        _, *outcome, info = env.step(len(env.encoding.actions) - 1)
        assert outcome == [0, False, True]
        assert (info["illegal_action"], info["action_mask"].any()) == (False, False)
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


def random_states(game, seed):
    state, rng = game.new_initial_state(), random.Random(seed)
    yield state
    while not state.is_terminal():
        state = state.child(rng.choice(state.legal_actions()))
        yield state


@pytest.mark.parametrize("rules", ["base", "machi_koro_2"])
def test_openspiel_refuses_a_move_after_the_turn_limit(rules):
    game = envs.openspiel_game(2, rules, max_turns=1)
    for seed in range(10):
        *_, state = random_states(game, seed)
        history = state.history()
        for action in range(game.num_distinct_actions()):
            with pytest.raises(mk.IllegalActionError, match="turn limit"):
                state.apply_action(action)
        assert state.is_terminal()
        assert (state.history(), state.chance_outcomes()) == (history, [])


def test_openspiel_gives_different_states_different_strings():
    twins = {"ranch": {"name": "Wheat Field", "rolls": [1]}}
    rules = mk.load_rules("base", starting_coins=30, two_dice=True, cards=twins)
    game = envs.openspiel_game(2, rules, max_turns=20)
    by_string, by_observation = {}, {}
    for state in random_states(game, seed=0):
        for action in state.legal_actions():
            child = state.child(action)
            assert by_string.setdefault(str(child), child.state) == child.state
            assert (
                by_observation.setdefault(child.observation_string(0), child.state) == child.state
            )
    assert {state.dice_to_land for state in by_string.values()} == {0, 1, 2}


def test_openspiel_tells_a_state_from_the_same_table_some_turns_later():
    start = envs.openspiel_game(2, max_turns=2).new_initial_state()
    state = start.clone()
    for action in ("roll 1", "dice 6", "end") * 2:
        state.apply_action(state.string_to_action(action))
    assert state.state == start.state
    assert str(state) != str(start)


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_openspiels_bounds_allow_for_the_opening_draws(rules):
    game = envs.openspiel_game(2, rules, max_turns=1)
    for seed in range(5):
        *_, state = random_states(game, seed)
        chances = sum(move.player == pyspiel.PlayerId.CHANCE for move in state.full_history())
        assert chances <= game.max_chance_nodes_in_history()
        assert state.move_number() <= min(game.max_move_number(), game.max_history_length())


@pytest.mark.parametrize(
    "parameter", ["max_turns=-1", "max_turns=0", "players=6", "rules=moon", "rules=house_00"]
)
def test_openspiel_refuses_a_bad_parameter(parameter):
    envs.openspiel_game()
    with pytest.raises(mk.MachiKoroError):
        pyspiel.load_game(f"machikoro({parameter})")


def test_a_step_after_the_end_pays_nothing():
    env = envs.gymnasium_env(["greedy"], "base")
    env.reset(seed=0)
    while not (step := env.step(len(env.action_masks()) - 1))[2]:
        pass
    assert (step[1], env.step(0)[1:3]) == (-1, (0, True))


def test_reset_never_returns_a_finished_episode():
    env = envs.gymnasium_env(["random"] * 3, max_turns=1)
    assert all(env.reset(seed=seed)[1]["action_mask"].any() for seed in range(10))
    with pytest.raises(mk.MachiKoroError, match="max_turns=1, games end before seat 1 has a turn"):
        envs.gymnasium_env(["random"], max_turns=1, seat=1).reset()
