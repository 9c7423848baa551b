"""The expert and its chances, away from the usual start."""

import random
from concurrent.futures import Executor
from functools import partial
from statistics import fmean, stdev, variance

import machikoro as mk
from machikoro import analysis, arena
from machikoro.arena.results import wilson

COINS = (0, 10, 20, 30, 50, 100)
TABLES = (*((rules, 2) for rules in mk.RULESETS), ("online", 4))
PLAYOUTS = 4


def starting_coins(games: int, pool: Executor) -> None:
    """Play the expert against greedy players, with other starting coins."""
    for edition, players in TABLES:
        seats, cells, unfinished = ["expert", *["greedy"] * (players - 1)], [], 0
        for coins in COINS:
            rules = mk.load_rules(edition, starting_coins=coins)
            result = arena.match(seats, rules, games // 12, seed=coins, executor=pool)
            low, high = wilson(result.wins[0], result.games)
            cells.append(f"{coins}: {result.win_rates[0]:.0%} ({low:.0%} to {high:.0%})")
            unfinished += result.unfinished
        print(f"{edition}, {players} players:", *cells, f"unfinished: {unfinished}", flush=True)


def typed_in(edition: str, players: int, rng: random.Random) -> mk.State:
    """Return a random position. This generator shares nothing with the one of the training."""
    rules = mk.load_rules(edition)
    landmarks = [card for card in rules.landmarks if card not in rules.starting_city]
    to_win = len(landmarks) if rules.landmarks_to_win == "all" else rules.landmarks_to_win
    while True:
        coins = [rng.randint(0, 40) for _ in range(players)]
        cities = [
            ["wheat_field", "bakery"] * (bool(rules.starting_city) and rng.random() < 0.8)
            + rng.choices([*rules.establishments], k=rng.randint(0, 12))
            + rng.sample(landmarks, rng.randrange(to_win))
            for _ in range(players)
        ]
        try:
            state = mk.position(coins, cities, rules, rng.randrange(players), refill=True)
        except mk.MachiKoroError:  # It has too many copies of a card, or a city has won.
            continue
        return mk.Game.from_state(state, rng.getrandbits(64)).state


def errors(edition: str, players: int, seed: int) -> list[float]:
    """Return by how much each playout of a position beat the chance given to its first seat.

    A game's luck averages 0, so taking it off the result removes most noise and adds no bias.
    """
    rng, expert, found = random.Random(f"{edition} {seed}"), mk.bots.get("expert"), []
    start = typed_in(edition, players, rng)
    chance = analysis.win_chances(start)[0]
    for _ in range(PLAYOUTS):
        game = mk.Game.from_state(start, rng.getrandbits(64))
        while not game.state.is_over and game.turns < 2000:
            game.play(expert(game.state, rng))
        found.append((game.state.winner == 0) - analysis.review(game).luck[0] - chance)
    return found


def typed_positions(games: int, pool: Executor) -> None:
    """Print how far the chances are from the expert's playouts, with and without their noise."""
    for edition, players in TABLES:
        runs = list(pool.map(partial(errors, edition, players), range(games // 12 // players)))
        sizes = [100 * abs(fmean(run)) for run in runs]
        reach = 1.96 * stdev(sizes) / len(sizes) ** 0.5
        squares = fmean(fmean(run) ** 2 - variance(run) / PLAYOUTS for run in runs)
        print(
            f"{edition}, {players} players, {len(runs)} positions: off by {fmean(sizes):.1f} "
            f"± {reach:.1f} points with the noise; root mean square without it "
            f"{100 * max(squares, 0) ** 0.5:.1f}",
            flush=True,
        )
