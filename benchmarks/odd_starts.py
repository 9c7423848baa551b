"""The expert and its chances, away from the usual start."""

import random
from concurrent.futures import Executor
from functools import partial
from itertools import permutations, product
from math import prod

from advice import root_mean

import machikoro as mk
from machikoro import analysis, arena, fast
from machikoro.arena.results import wilson

COINS = (0, 10, 20, 30, 50, 100)
TABLES = (*((rules, 2) for rules in mk.RULESETS), ("online", 4))
EVERY_TABLE = tuple(product(mk.RULESETS, range(2, 6)))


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


def typed_in(rules: mk.Rules, players: int, rng: random.Random) -> mk.State:
    """Return a random position. This generator shares nothing with the one of the training."""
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


def squared_error(rules: mk.Rules, players: int, seed: int) -> float:
    """Return how far a random position's chance is from that of rollouts, squared.

    Two rollouts have independent noise, so the product of the two errors is free of it on average.
    """
    state = typed_in(rules, players, random.Random(seed))
    advice = analysis.advise(state)[0]
    return prod(
        advice.win_chance - fast.rollout(state, [advice.action], 25, dice)[0].win_chance
        for dice in (2 * seed, 2 * seed + 1)
    )


def typed_positions(games: int, pool: Executor) -> None:
    """Print the error of the chances in random positions, for every bundled evaluator."""
    for edition, players in EVERY_TABLE:
        _report(f"{edition}, {players} players", mk.load_rules(edition), players, games // 3, pool)


def rulings(games: int, pool: Executor) -> None:
    """Print it for the rules that borrow the weights of ``online``, and play the Russian box."""
    box = mk.load_rules("harbor", market="open")
    _report("the Russian box", box, 2, games // 4, pool)
    for order in permutations(("red", "blue", "green", "purple")):
        _report(" ".join(order), mk.load_rules(income_order=order), 2, games // 12, pool)
    for players in (2, 4):
        result = arena.match(["expert", *["greedy"] * (players - 1)], box, games, executor=pool)
        low, high = result.intervals[0]
        print(f"the box, {players} players: {result.win_rates[0]:.1%} ({low:.1%} to {high:.1%})")


def _report(title: str, rules: mk.Rules, players: int, positions: int, pool: Executor) -> None:
    squares = list(pool.map(partial(squared_error, rules, players), range(positions)))
    print(f"{title}, {positions} positions: {root_mean(squares)}", flush=True)
