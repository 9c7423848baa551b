"""Train a player with MaskablePPO, and measure it. Needs the ``rl`` extra and ``sb3-contrib``."""

import random

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import machikoro as mk
from machikoro import arena, envs

RULES = "base"
STEPS = 500_000


def main() -> None:
    """Train against the greedy bot, and then play matches."""
    torch.set_num_threads(1)
    games = make_vec_env(lambda: envs.gymnasium_env(["greedy"], RULES), n_envs=16, seed=0)
    games = VecNormalize(games, norm_reward=False)
    model = MaskablePPO("MlpPolicy", games, n_steps=256, batch_size=512, gamma=1.0, seed=0)
    encoding = envs.Encoding(RULES, players=2)

    def trained(state: mk.State, rng: random.Random) -> mk.Action:
        seen = games.normalize_obs(encoding.observe(state))
        index, _ = model.predict(seen, action_masks=encoding.mask(state), deterministic=True)
        return encoding.action(state, int(index))

    model.learn(STEPS)
    for rival in ("random", "greedy"):
        result = arena.match([trained, rival], RULES, games=1000, seed=1)
        low, high = result.intervals[0]
        print(f"Against {rival}: {result.win_rates[0]:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
