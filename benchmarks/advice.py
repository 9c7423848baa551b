"""How far advice is from rollouts, and how much work a rollout saves."""

import random
import time
from concurrent.futures import Executor
from functools import partial
from statistics import fmean, median, stdev

import machikoro as mk
from machikoro import analysis, arena, fast
from machikoro.analysis.evaluator import bundled
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.weights import as_weights

ROUNDS, GAMES_A_ROUND = 9, 1000


def luck(_games: int, _pool: Executor) -> None:
    """Time plain playouts beside those of a rollout, and compare the work for the same interval."""
    for players in (2, 4):
        weights, rounds = as_weights(bundled("online", players)), []
        self_play = SelfPlay(mk.new_game(players), seed=0)
        self_play.play(weights, 1)  # This compiles.
        for _ in range(ROUNDS):
            row = []
            for rates_dice in (False, True):
                began = time.process_time()
                results = self_play.play(weights, GAMES_A_ROUND, rates_dice=rates_dice).results
                row += results[:, 0].std(), GAMES_A_ROUND / (time.process_time() - began)
            plain_deviation, plain_speed, deviation, speed = row
            rounds.append((*row, (deviation / plain_deviation) ** 2 * plain_speed / speed))
        line = "plain: deviation {:.3f}, {:.0f} games/s; rollout: {:.3f}, {:.0f}; work {:.3f}"
        print(f"{players} players,", line.format(*map(median, zip(*rounds, strict=True))))


def gap_error(players: int, seed: int) -> float:
    """Return the mean squared error of the gaps between the best three choices of one purchase.

    Two rollouts have independent noise, so the product of the two errors is free of it on average.
    """
    game = arena.play_game(["expert"] * players, seed=seed)
    states = [after.state for _, after in game.replay() if after.state.phase is mk.Phase.BUILD]
    state = random.Random(seed).choice([s for s in states if len(mk.legal_actions(s)) > 2])
    advice = {each.action: each.win_chance for each in analysis.advise(state)[:3]}
    best, *others = actions = list(advice)
    first, second = (
        {r.action: advice[r.action] - r.win_chance for r in fast.rollout(state, actions, 150, dice)}
        for dice in (2 * seed, 2 * seed + 1)
    )
    return fmean((first[best] - first[other]) * (second[best] - second[other]) for other in others)


def gaps(games: int, pool: Executor) -> None:
    """Print how far the advised gaps between purchases are from those of rollouts."""
    for players, count in ((2, games // 2), (4, games // 6)):
        squares = list(pool.map(partial(gap_error, players), range(count)))
        print(f"gaps, {players} players, {count} purchases: {root_mean(squares)}", flush=True)


def root_mean(squares: list[float]) -> str:
    """Return the root of a mean squared error in percentage points, with its 95% interval."""
    mean, margin = fmean(squares), 1.96 * stdev(squares) / len(squares) ** 0.5
    root, low, high = (100 * max(each, 0) ** 0.5 for each in (mean, mean - margin, mean + margin))
    return f"{root:.2f} ({low:.2f} to {high:.2f})"
