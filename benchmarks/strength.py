"""Measure bots and advice, with 95% confidence intervals: ``nox -s strength [-- PART ...]``.

Seats rotate, and no seed here was trained or tuned on.
"""

import argparse
import random
import time
from concurrent.futures import Executor, ProcessPoolExecutor

import advice
import calibration
import odd_starts
from exploit import list_against_the_expert
from fields import field

import machikoro as mk
from machikoro import arena, bots

# The list that showed a hole in the greedy player.
BAKERIES = "bakery 5, radio_tower, ranch 5, shopping_mall, convenience_store 3"


def summary(*results: arena.MatchResult) -> str:
    """Return the first bot's share of the wins in several matches, with its interval."""
    games, wins = sum(r.games for r in results), sum(r.wins[0] for r in results)
    low, high = arena.MatchResult(("",), games, (wins,), 0, {}, {}, {}).intervals[0]
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"


def against_greedy(games: int, pool: Executor) -> None:
    """Play the expert against greedy players."""
    for rules, players in odd_starts.TABLES:
        # The lead is narrowest under an open market, so it takes more games to see there.
        count = games if mk.load_rules(rules).market == "open" else games // 2
        result = arena.match(["expert", *["greedy"] * (players - 1)], rules, count, executor=pool)
        print(f"expert against greedy, {rules}, {players} players: {summary(result)}", flush=True)


def against_search(games: int, pool: Executor) -> None:
    """Play the expert against the search player, whose games are slow."""
    for rules in mk.RULESETS:
        count = games // 2 if mk.load_rules(rules).market == "open" else games // 6
        result = arena.match(["expert", "search"], rules, count, executor=pool)
        print(f"expert against search, {rules}: {summary(result)}", flush=True)


def against_lists(games: int, pool: Executor) -> None:
    """Play bots at tables of the held-out buy lists, on which every list sits equally often."""
    for bot, count in (("expert", games), ("greedy", games * 8)):
        for players in (2, 4):
            lists, rng = field("held_out", players), random.Random(players)
            columns = [rng.sample(lists * (24 // len(lists)), 24) for _ in range(players - 1)]
            each = max(count // 24 // players, 1) * players
            results = (
                arena.match(
                    [bot, *table], "online", each, n, executor=pool, compiled=bot == "greedy"
                )
                for n, table in enumerate(zip(*columns, strict=True))
            )
            print(f"{bot} against lists, {players} players: {summary(*results)}", flush=True)


def against_exploits(games: int, pool: Executor) -> None:
    """Play the expert against buy lists that were made to beat it, and to beat greedy."""
    lists = [(rules, list_against_the_expert(rules)) for rules in ("online", "base")]
    for rules, rival in (*lists, ("base", bots.BuyList.parse(BAKERIES))):
        result = arena.match(["expert", rival], rules, games, executor=pool)
        print(f"expert in {rules} against {rival.cards}: {summary(result)}", flush=True)


def against_a_crowd(games: int, pool: Executor) -> None:
    """Play bots against three copies of one simple list, which leaves the market lopsided."""
    for rival in field("classic", 4):
        for bot in ("expert", "greedy"):
            result = arena.match([bot, *[rival] * 3], "online", games // 6, executor=pool)
            print(f"{bot} against three of {rival.cards[:2]}: {summary(result)}", flush=True)


def decision_times(_games: int, _pool: Executor) -> None:
    """Time the bots on the same decisions: those with a real choice, in the expert's games."""
    for players in (2, 4):
        games = (arena.play_game(["expert"] * players, seed=seed) for seed in range(8))
        states = [after.state for game in games for _, after in game.replay()]
        states = [s for s in states if not s.is_chance and len(mk.legal_actions(s)) > 1]
        seconds = dict.fromkeys(("greedy", "search", "expert"), 0.0)
        bots.get("search")(states[0], random.Random(0))  # This compiles.
        for state in states:
            for name in seconds:
                bot, rng, start = bots.get(name), random.Random(0), time.process_time()
                bot(state, rng)
                seconds[name] += time.process_time() - start
        times = (f"{name} {1000 * total / len(states):.2f} ms" for name, total in seconds.items())
        print(f"a decision, {players} players:", ", ".join(times), flush=True)


PARTS = {
    "times": decision_times,
    "greedy": against_greedy,
    "search": against_search,
    "lists": against_lists,
    "crowd": against_a_crowd,
    "exploits": against_exploits,
    "coins": odd_starts.starting_coins,
    "typed": odd_starts.typed_positions,
    "rulings": odd_starts.rulings,
    "gaps": advice.gaps,
    "flags": advice.flags,
    "players": advice.players,
    "luck": advice.luck,
    "calibration": calibration.measure,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--games", type=int, default=1200, help="for most of the expert's matches")
    args = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for part in args.parts:
            PARTS[part](args.games, executor)
