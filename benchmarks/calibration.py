"""How often a seat wins when it is given each chance."""

from concurrent.futures import Executor
from functools import partial

import machikoro as mk
from machikoro import analysis, arena


def errors_by_tenth(players: int, seed: int) -> list[list[float]]:
    """Return, for each tenth of the range, the result less the chance of each forecast in a game.

    There is a forecast for each seat after every third roll.
    """
    game = arena.play_game(["expert"] * players, seed=seed)
    states = [after.state for _, after in game.replay() if after.state.phase is mk.Phase.BUILD]
    tenths: list[list[float]] = [[] for _ in range(10)]
    for state in states[seed % 3 :: 3]:
        for seat, chance in enumerate(analysis.win_chances(state)):
            tenths[min(int(chance * 10), 9)].append((seat == game.state.winner) - chance)
    return tenths


def measure(games: int, pool: Executor) -> None:
    """Print the mean error in each tenth, in ``online``, with its 95% interval.

    The forecasts of one game share its result, so the interval treats each game as one sample.
    """
    for players in (2, 4):
        played = pool.map(partial(errors_by_tenth, players), range(games // players), chunksize=10)
        for tenth, by_game in enumerate(zip(*played, strict=True)):
            count = sum(map(len, by_game))
            mean = sum(map(sum, by_game)) / count
            spread = sum((sum(errors) - mean * len(errors)) ** 2 for errors in by_game) ** 0.5
            figures = f"{100 * mean:+.1f} ± {196 * spread / count:.1f}"
            print(f"calibration, {players} players, from {10 * tenth}%: {figures}", flush=True)
