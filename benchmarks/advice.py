"""How far advice is from rollouts, and how much work a rollout saves."""

import random
import time
from concurrent.futures import Executor
from functools import partial
from math import prod
from statistics import fmean, median, stdev

import machikoro as mk
from machikoro import analysis, arena, fast
from machikoro.analysis.evaluator import bundled
from machikoro.display.findings import graded
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.weights import as_weights

ROUNDS, GAMES_A_ROUND = 9, 1000
UNTUNED = 1000  # The thresholds were chosen on the games of seeds 0 to 15.
TABLES = [(edition, players) for players in (2, 4) for edition in mk.RULESETS]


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


def purchases(edition: str, players: int, seed: int, count: int) -> list[mk.State]:
    """Return some build steps with a real choice, from one game between experts."""
    game = arena.play_game(["expert"] * players, edition, seed)
    states = [after.state for _, after in game.replay() if after.state.phase is mk.Phase.BUILD]
    return random.Random(seed).sample([s for s in states if len(mk.legal_actions(s)) > 2], count)


def gap_error(state: mk.State, seed: int) -> float:
    """Return the mean squared error of the gaps between the best three choices of one purchase.

    Two rollouts have independent noise, so the product of the two errors is free of it on average.
    """
    advice = {each.action: each.win_chance for each in analysis.advise(state)[:3]}
    best, *others = actions = list(advice)
    first, second = (
        {r.action: advice[r.action] - r.win_chance for r in fast.rollout(state, actions, 100, dice)}
        for dice in (2 * seed, 2 * seed + 1)
    )
    return fmean((first[best] - first[other]) * (second[best] - second[other]) for other in others)


def game_error(edition: str, players: int, seed: int) -> float:
    """Return the mean `gap_error` of five purchases in one game, which are not independent."""
    states = purchases(edition, players, seed, 5)
    return fmean(gap_error(state, 5 * seed + n) for n, state in enumerate(states))


def gaps(games: int, pool: Executor) -> None:
    """Print how far the advised gaps between purchases are from those of rollouts."""
    for edition, players in TABLES:
        seeds = range(games // 15 // players)
        squares = list(pool.map(partial(game_error, edition, players), seeds))
        print(f"gaps, {edition}, {players}, {len(seeds)} games: {root_mean(squares)}", flush=True)


def checked_flags(edition: str, players: int, seed: int) -> list[tuple[float, bool]]:
    """Return up to five flagged losses of a game, each with whether a rollout confirms it.

    One seat plays at random, and the others are greedy, so there are large and small mistakes.
    """
    seats = ["random" if seat == seed % (2 * players) else "greedy" for seat in range(players)]
    review = analysis.review(arena.play_game(seats, edition, seed))
    flagged = [mistake for own in graded(review) for mistake in own]

    def is_confirmed(mistake: analysis.Mistake) -> bool:
        # One rollout, as in `review --rollout`. The best of several would not be 95% confidence.
        _, other = fast.rollout(mistake.state, [mistake.best, mistake.action], 2000, seed)
        return other.action == mistake.action and other.is_worse

    sample = random.Random(seed).sample(flagged, min(len(flagged), 5))
    return [(mistake.loss, is_confirmed(mistake)) for mistake in sample]


def flags(games: int, pool: Executor) -> None:
    """Print how many of the choices that reviews flag are confirmed by rollouts."""
    for edition, players in TABLES:
        seeds = range(UNTUNED, UNTUNED + games // 75)
        by_game = pool.map(partial(checked_flags, edition, players), seeds)
        checked = [flag for game in by_game for flag in game]
        doubted = sorted(round(100 * loss, 1) for loss, confirmed in checked if not confirmed)
        share = f"{len(checked) - len(doubted)} of {len(checked)}"
        print(f"flags, {edition}, {players}: {share}; not confirmed: {doubted}", flush=True)


def player_error(seed: int) -> float:
    """Return how far a rollout is from games between experts, squared, in one position.

    The experts' games have their luck subtracted by `review`. Noise is removed as in `gap_error`.
    """
    (state,) = purchases("online", 2, seed, 1)
    action, errors = analysis.advise(state)[0].action, []
    start = mk.apply(state, action).state
    if start.is_over:
        return 0.0
    for half in (2 * seed, 2 * seed + 1):
        games = [
            arena.play_game(["expert"] * 2, "online", 9 * half + n, start=start) for n in range(5)
        ]
        results = [
            (game.state.winner == state.active) - analysis.review(game).luck[state.active]
            for game in games
        ]
        errors.append(fmean(results) - fast.rollout(state, [action], 300, half)[0].win_chance)
    return prod(errors)


def players(games: int, pool: Executor) -> None:
    """Print how far a rollout's chance is from the chance when experts play on."""
    squares = list(pool.map(player_error, range(games // 30)))
    print(f"players, online, {len(squares)} positions: {root_mean(squares)}", flush=True)


def root_mean(squares: list[float]) -> str:
    """Return the root of a mean squared error in percentage points, with its 95% interval."""
    mean, margin = fmean(squares), 1.96 * stdev(squares) / len(squares) ** 0.5
    root, low, high = (100 * max(each, 0) ** 0.5 for each in (mean, mean - margin, mean + margin))
    # The products of two noisy errors can have a negative mean, which estimates nothing.
    return f"{root:.2f} ({low:.2f} to {high:.2f})" if mean > 0 else f"under {high:.2f}"
