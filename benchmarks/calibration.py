"""How often a seat wins when it is given each chance. Draws ``docs/pictures/calibration.svg``."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from matplotlib import pyplot as plt

import machikoro as mk
from machikoro import analysis, arena

TABLES = (("online", 2), ("online", 4), ("base", 2), ("machi_koro_2", 3))
PICTURE = Path(__file__).parents[1] / "docs" / "pictures" / "calibration.svg"


def forecasts(rules: str, players: int, seed: int) -> list[tuple[float, bool]]:
    """Return each seat's chance after every third roll of one game, and whether it won."""
    game = arena.play_game(["expert"] * players, rules, seed)
    states = [after.state for _, after in game.replay() if after.state.phase is mk.Phase.BUILD]
    return [
        (chance, seat == game.state.winner)
        for state in states[seed % 3 :: 3]
        for seat, chance in enumerate(analysis.win_chances(state))
    ]


def by_tenth(pairs: list[tuple[float, bool]]) -> list[tuple[float, float]]:
    """Return the mean chance and the share of wins in each tenth of the range, in percent."""
    tenths = [[pair for pair in pairs if min(int(pair[0] * 10), 9) == n] for n in range(10)]
    return [tuple(100 * sum(part) / len(t) for part in zip(*t, strict=True)) for t in tenths if t]


def measure(games: int, pool: Executor) -> None:
    """Print the largest error in any tenth, for each table and for all together, and plot them."""
    found = {}
    for rules, players in TABLES:
        played = pool.map(partial(forecasts, rules, players), range(games // players), chunksize=10)
        found[f"{rules}, {players} players"] = [pair for game in played for pair in game]
    found["all together"] = [pair for pairs in found.values() for pair in pairs]

    _, axes = plt.subplots(figsize=(6.4, 3.4), layout="constrained")
    axes.axhspan(-3, 3, color="0.92")
    for (name, pairs), marker in zip(found.items(), "^vsDo", strict=True):
        errors = {chance: won - chance for chance, won in by_tenth(pairs)}
        style = {"color": "black", "linewidth": 2.5} if marker == "o" else {"linewidth": 0.8}
        axes.plot(
            list(errors), list(errors.values()), marker=marker, markersize=4, label=name, **style
        )
        print(f"calibration, {name}: off by {max(map(abs, errors.values())):.1f} points at most")
    axes.set(
        xlabel="chance given, %",
        ylabel="share won less chance, points",
        xlim=(0, 100),
        ylim=(-10, 10),
    )
    axes.legend(ncols=3, fontsize=8, frameon=False)
    plt.rcParams["svg.hashsalt"] = "machikoro"
    plt.savefig(PICTURE, metadata={"Date": None, "Creator": None})
