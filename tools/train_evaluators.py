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
from machikoro.analysis import Evaluator
from machikoro.fast.training import trainer

FOLDER = Path(__file__).parents[1] / "src" / "machikoro" / "analysis" / "weights"
SEED = 1
TURNS = {2: 3_000_000, 3: 1_500_000, 4: 1_500_000, 5: 1_500_000}
EFFORT = {"online": 2}  # The default edition gets more.
SECOND_RUN = ("online", 4, 5_000_000)  # And its usual table gets more again.


def train(players, edition, weights):
    began, start = time.process_time(), mk.new_game(players, edition)
    turns = TURNS[players] * EFFORT.get(edition, 1)
    weights = trainer.learn(start, SEED, turns, None, weights=weights)
    trainer.as_evaluator(weights, start).save(FOLDER / f"{edition}-{players}.evaluator")
    print(f"{edition}, {players} players: {time.process_time() - began:.0f} s", flush=True)
    return weights


def train_further(edition, players, turns):
    path, start = FOLDER / f"{edition}-{players}.evaluator", mk.new_game(players, edition)
    weights = trainer.as_weights(Evaluator.load(path))
    weights = trainer.learn(start, SEED + 1, turns, None, weights=weights)
    trainer.as_evaluator(weights, start).save(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=mk.RULESETS)
    editions = parser.parse_args().editions
    learned = [None] * len(editions)
    with ProcessPoolExecutor() as pool:
        for players in TURNS:
            learned = list(pool.map(partial(train, players), editions, learned))
    if SECOND_RUN[0] in editions:
        train_further(*SECOND_RUN)
