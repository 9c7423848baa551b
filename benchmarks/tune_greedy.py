"""Tune one set of the greedy player's weights with CMA-ES, and write it to ``weights.toml``.

    python benchmarks/tune_greedy.py every_landmark 2

It starts from the present weights. They play the tuning field of buy lists in the online game,
and the present greedy player in every edition. It needs the ``cma`` package.
"""

import argparse
import random
import tomllib
from pathlib import Path

import attrs
import cma
import numpy as np
from fields import field

import machikoro as mk
from machikoro._players import weights
from machikoro._players.model import weighted_model
from machikoro.fast.kernel.records import fill
from machikoro.fast.lineups import Lineup, model_records

FILE = Path(weights.__file__).with_suffix(".toml")
SIGNED = {
    "purchase",
    "landmark_price",
    "landmark_delay",
    "stacking",
    "two_dice_base",
    "landmark",
    "last_coins",
}


def wins(candidate: weights.Weights, rules: str, tables: list[list[object]], seed: int) -> float:
    """Return the candidate's share of wins, sitting at each table in the next seat."""
    players, games, won = len(tables[0]), 50, 0
    start = mk.new_game(players, rules)
    ours = model_records(start._board.tables)[:1].copy()
    fill(ours, 0, attrs.asdict(weighted_model(start._board.tables, candidate), recurse=False))
    for number, bots in enumerate(tables):
        seat = number % players
        lineup = Lineup(start, [*bots[:seat], "greedy", *bots[seat + 1 :]])
        lineup.models = lineup.models.copy()
        lineup.models[seat] = ours[0]
        outcomes = lineup.play(seed, range(number * games, (number + 1) * games), 300)
        won += int((outcomes["winner"] == seat).sum())
    return won / (games * len(tables))


def fitness(candidate: weights.Weights, race: str, players: int, seed: int) -> float:
    """Return a weighted share of wins. Candidates that share a seed meet the same games."""
    rng, greedy = random.Random(seed), [["greedy"] * players] * (4 if players == 2 else players)
    if race == "some_landmarks":
        return wins(candidate, "machi_koro_2", greedy * 2, seed)
    lists = field("tuning", players)
    tables = [rng.choices(lists, k=players) for _ in range(24)]
    edition = rng.choice(["online", "base", "harbor", "millionaires_row", "deluxe"])
    return 0.85 * wins(candidate, "online", tables, seed) + 0.15 * wins(
        candidate, edition, greedy, seed
    )


def main() -> None:
    """Tune and write."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("race", choices=["every_landmark", "some_landmarks"])
    parser.add_argument("players", type=int, choices=[2, 3, 4])
    parser.add_argument("--generations", type=int, default=60)
    args = parser.parse_args()
    key = f"players_{args.players}"
    present = tomllib.loads(FILE.read_text())[args.race][key]
    center = np.array(list(present.values()))
    steps = 0.15 * np.abs(center) + 0.06

    def named(point: np.ndarray) -> dict[str, float]:
        values = zip(present, np.round(center + steps * point, 3).tolist(), strict=True)
        return {name: value if name in SIGNED else abs(value) for name, value in values}

    search = cma.CMAEvolutionStrategy(
        [0] * len(center), 1, {"popsize": 36, "seed": 1, "CMA_mu": 12, "verbose": -9}
    )
    means = []
    for generation in range(args.generations):
        points = search.ask()
        scores = [
            fitness(weights.Weights(**named(p)), args.race, args.players, generation)
            for p in points
        ]
        search.tell(points, [-score for score in scores])
        means.append(search.mean.copy())
        print(generation, f"{np.mean(scores):.3f}", flush=True)

    tuned = tomllib.loads(FILE.read_text())
    tuned[args.race][key] = named(np.mean(means[-10:], axis=0))  # The last few, as each is noisy.
    lines = ["# Written by benchmarks/tune_greedy.py."]
    for race, sets in tuned.items():
        for name, values in sets.items():
            lines += [f"\n[{race}.{name}]", *(f"{key} = {value}" for key, value in values.items())]
    FILE.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
