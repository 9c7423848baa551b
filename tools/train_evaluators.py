"""Train the evaluators that ship with the library: ``nox -s weights [-- online base ...]``.

Each edition is trained for two players first, and each larger table goes on from the one before.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each edition has a process, and threads would compete.

import machikoro as mk
from machikoro.fast import training

FOLDER = Path(__file__).parents[1] / "src" / "machikoro" / "analysis" / "weights"
SEED = 1
TURNS = 2_500_000


def train(edition, share):
    weights = None
    for players in range(mk.MIN_PLAYERS, mk.MAX_PLAYERS + 1):
        began, start = time.process_time(), mk.new_game(players, edition)
        weights = training.learn(start, SEED, int(TURNS * share), None, weights=weights)
        training.as_evaluator(weights, start).save(FOLDER / f"{edition}-{players}.evaluator")
        print(f"{edition}, {players} players: {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=mk.RULESETS)
    parser.add_argument("--share", type=float, default=1.0, help="the part of the turns to play")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(train, share=args.share), args.editions))
