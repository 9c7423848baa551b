"""Measure the bots, with 95% confidence intervals: ``nox -s strength``.

In the online game, each bot plays every seat against opponents drawn from a field of buy lists.
Then one search player meets a greedy one in every edition.
"""

import argparse
import random
import time
from concurrent.futures import Executor, ProcessPoolExecutor

from fields import field

import machikoro as mk
from machikoro import arena, bots


def summary(results: list[arena.MatchResult]) -> str:
    """Return the first bot's share of the wins in several matches, with its interval."""
    games, wins = sum(r.games for r in results), sum(r.wins[0] for r in results)
    low, high = arena.MatchResult(("",), games, (wins,), 0, {}, {}, {}).intervals[0]
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"


def against_lists(bot: str, name: str, players: int, games: int, pool: Executor) -> str:
    """Play a bot at tables of buy lists, on which every list sits equally often."""
    lists, rng = field(name, players), random.Random(players)
    columns = [rng.sample(lists * (24 // len(lists)), 24) for _ in range(players - 1)]
    tables = list(zip(*columns, strict=True))
    each = games // len(tables) // players * players
    return summary(
        [
            arena.match([bot, *table], "online", each, n, executor=pool)
            for n, table in enumerate(tables)
        ]
    )


def decision_time(name: str, players: int) -> str:
    """Return a bot's mean processor time for a decision that has more than one option."""
    bot, times = bots.get(name), []

    def timed(state: mk.State, rng: random.Random) -> mk.Action:
        start = time.process_time()
        action = bot(state, rng)
        if len(mk.legal_actions(state)) > 1:
            times.append(time.process_time() - start)
        return action

    arena.play_game([bot] * players)
    arena.match([timed] * players, games=6)
    return f"{1000 * sum(times) / len(times):.2f} ms a decision"


def main() -> None:
    """Print every figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2400, help="for search against each field")
    games = parser.parse_args().games
    with ProcessPoolExecutor() as pool:
        for bot in ("greedy", "search"):
            for players in (2, 4):
                print(f"{bot}, {players} players: {decision_time(bot, players)}")
                for name in ("classic", "held_out"):
                    count = games * (4 if bot == "greedy" else 1)
                    rate = against_lists(bot, name, players, count, pool)
                    print(f"  against the {name} lists: {rate}", flush=True)
        for rules in mk.RULESETS:
            # Greedy is best under an open market, so the gap there takes more games to see.
            count = games if mk.load_rules(rules).market == "open" else games // 4
            rate = summary([arena.match(["search", "greedy"], rules, count, executor=pool)])
            print(f"search against greedy, {rules}: {rate}", flush=True)


if __name__ == "__main__":
    main()
