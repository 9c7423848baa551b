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
TURNS = {2: 5_000_000, 4: 3_000_000, 3: 3_000_000, 5: 2_500_000}

# The default edition is trained for longer, in smaller steps, and on fewer odd games. Each table
# has its turns and its hidden units.
ONLINE = {2: (56_000_000, 256), 4: (28_000_000, 128), 3: (8_000_000, 128), 5: (6_000_000, 128)}
ONLINE_RATE = 0.9
ONLINE_SETTINGS = {"lambda_": 0.75, "position_rate": 0.3, "coins_rate": 0.07, "list_rate": 0.09}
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
    if edition == "online" and not anew:
        turns, units = ONLINE[players]
        weights = learn(
            *(start, seed, turns, None),
            weights=widened(as_weights(bundled(edition, players)), units, seed),
            fine_tuning_rate=ONLINE_RATE,
            overrides=ONLINE_SETTINGS | (EXPLORING if players == 2 else {}),
        )
    else:
        weights = learn(start, seed, TURNS[players], None, borrow=not anew)
    as_evaluator(weights, start).save(FOLDER / f"{edition}-{players}.evaluator")
    print(f"{edition}, {players} players: {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=mk.RULESETS)
    parser.add_argument("--players", type=int, nargs="+", default=TURNS, choices=TURNS)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--anew", action="store_true")
    args = parser.parse_args()
    tables = sorted(product(args.players, args.editions), key=lambda table: table[1] != "online")
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(train, seed=args.seed, anew=args.anew), tables))
