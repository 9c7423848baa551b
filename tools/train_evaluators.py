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

import machikoro as mk
from machikoro.fast.training.trainer import learn
from machikoro.fast.training.weights import as_evaluator

FOLDER = Path(mk.__file__).parent / "analysis" / "weights"
TURNS = {2: 5_000_000, 4: 3_000_000, 3: 3_000_000, 5: 2_500_000}
# The default edition's usual tables get more.
MORE_TURNS = {("online", 2): 9_000_000, ("online", 4): 9_000_000}


def train(table, seed, anew):
    players, edition = table
    began, start = time.process_time(), mk.new_game(players, edition)
    turns = MORE_TURNS.get((edition, players), TURNS[players])
    weights = learn(start, seed, turns, None, borrow=not anew)
    as_evaluator(weights, start).save(FOLDER / f"{edition}-{players}.evaluator")
    print(f"{edition}, {players} players: {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("editions", nargs="*", default=mk.RULESETS)
    parser.add_argument("--players", type=int, nargs="+", default=TURNS, choices=TURNS)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--anew", action="store_true")
    args = parser.parse_args()
    tables = sorted(product(args.players, args.editions), key=lambda t: t[::-1] not in MORE_TURNS)
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(train, seed=args.seed, anew=args.anew), tables))
