"""Train the evaluators that ship with the library: ``nox -s weights [-- online base ...]``.

Each goes on from its present weights. With ``--anew`` it starts from random ones, and then needs a
second run to be as strong.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each table has a process, and threads would compete.

import numpy as np

import machikoro as mk
from machikoro.analysis.evaluator import bundled
from machikoro.fast.training.trainer import learn
from machikoro.fast.training.weights import as_evaluator, as_weights

FOLDER = Path(mk.__file__).parent / "analysis" / "weights"
# How many million turns to train for, by the number of players. The default edition gets the most.
TURNS = {2: 18, 4: 6, 3: 4, 5: 3}
ONLINE_TURNS = {2: 56, 4: 28, 3: 8, 5: 6}
HIDDEN_UNITS = {2: 256, 3: 128, 4: 128, 5: 128}

# Compared with `fast.train`, the steps are smaller, and fewer games have a random start.
LEARNING_RATE = 0.9
SETTINGS = {"lambda_": 0.75, "position_rate": 0.3, "coins_rate": 0.07, "list_rate": 0.09}
# With two players it explores more, to learn what the second-best purchases are worth.
EXPLORING = {"epsilon": 0.1, "bias_rate": 0.5}


def widened(weights, units, seed):
    """Add hidden units in equal pairs, one in each half, so that at first they cancel."""
    adding, subtracting = np.split(weights, 2, axis=2)
    noise = np.random.default_rng(seed).normal(0, 0.7, weights.shape).astype(np.float32)
    new = (weights * noise)[:, :, : (units - weights.shape[2]) // 2]
    return np.concatenate([adding, new, subtracting, new], axis=2)


def train(table, seed, anew):
    players, edition = table
    began, start = time.process_time(), mk.new_game(players, edition)
    turns = (ONLINE_TURNS if edition == "online" and not anew else TURNS)[players] * 1_000_000
    if anew:
        weights = learn(start, seed, turns, None, borrow=False)
    else:
        weights = learn(
            *(start, seed, turns, None),
            weights=widened(as_weights(bundled(edition, players)), HIDDEN_UNITS[players], seed),
            fine_tuning_rate=LEARNING_RATE,
            overrides=SETTINGS | (EXPLORING if players == 2 else {}),
        )
    as_evaluator(weights, start).save(FOLDER / f"{edition}-{players}.evaluator")
    print(f"{edition}, {players} players: {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=mk.RULESETS)
    parser.add_argument("--players", type=int, nargs="+", default=TURNS, choices=TURNS)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--anew", action="store_true")
    args = parser.parse_args()
    tables = product(args.players, args.editions)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(train, seed=args.seed, anew=args.anew), tables))
