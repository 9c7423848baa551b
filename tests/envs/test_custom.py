"""The environments play a card whose effect is written in Python."""

import pickle

import machikoro as mk
from machikoro import envs


def tip(state, owner, copies):
    return [(None, owner, 50)]


EFFECT = mk.effects.Custom(name="tip", pay=tip)
RULES = mk.load_rules("base", cards={"bakery": {"rolls": "1-6", "effect": EFFECT}})


def test_pettingzoo():
    env = envs.pettingzoo_env(2, RULES)
    env.reset(seed=0)
    env.step(0)
    assert env.unwrapped.game.state.coins[0] >= 53


def test_gymnasium():
    env = envs.gymnasium_env(["greedy"], RULES, seat=1)
    env.reset(seed=0)
    env.step(0)
    assert env.unwrapped.game.state.coins[1] >= 53


def test_openspiel_after_a_pickle_and_a_clone():
    state = pickle.loads(pickle.dumps(envs.openspiel_game(2, RULES))).new_initial_state()
    state.apply_action(state.legal_actions()[0])
    twin = state.clone()
    twin.apply_action(twin.chance_outcomes()[-1][0])
    assert (state.state.coins, twin.state.coins) == ((3, 3), (53, 3))
