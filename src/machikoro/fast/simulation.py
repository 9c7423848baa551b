"""Playing many whole games."""

import random
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import attrs
import numpy as np
from numpy.typing import NDArray

from machikoro._checks import as_integer, listed, player_count, shown, whole
from machikoro._players.appraisal import Notes
from machikoro._players.buy_lists import BuyList, shopping_list
from machikoro._players.model import Model, model_of
from machikoro._players.simple import greedy, random_bot
from machikoro.engine.actions import Action
from machikoro.engine.positions import check_same_game, new_game
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel import players
from machikoro.fast.kernel.games import _play_games
from machikoro.fast.kernel.play import Options
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.states import to_record
from machikoro.game import checked_seed, derive
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules

# Small enough to share out evenly, and for Ctrl-C to be heard between two of them.
_CHUNK = 2000


@attrs.frozen(eq=False)
class Results:
    """What `simulate` returns."""

    winners: NDArray[np.int8]
    """For each game, the winning seat, or -1 if it reached the turn limit."""
    turns: NDArray[np.int64]
    """For each game, how many turns were ended."""
    built: Mapping[str, int]
    """For each card, how many times it was built in all the games."""
    earned: Mapping[str, int]
    """For each card, the coins that players received through it in all the games."""


def simulate(
    rules: Rules | str,
    players: int | Sequence[str | Callable[[State, random.Random], Action]],
    games: int,
    seed: int = 0,
    threads: int = 1,
    *,
    start: State | None = None,
    max_turns: int = MAX_TURNS,
) -> Results:
    """Play whole games. The same seed gives the same results on any number of threads.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: A number of random players; or, for each seat, ``"random"``, ``"greedy"`` or a
            `~machikoro.bots.BuyList`.
        games: How many games to play.
        seed: Decides the dice, the draws and the random players' choices.
        threads: How many threads to play on.
        start: The state to play from, which must be of these rules and players.
        max_turns: After so many turns, a game is given up as unfinished.

    >>> from machikoro import fast
    >>> results = fast.simulate("online", ["greedy", "random"], games=1000)
    >>> bool((results.winners == 0).mean() > 0.95)
    True
    """
    count = as_integer(players)
    bots = listed(players, "the players") if count is None else ("random",) * player_count(count)
    tables = board_of(new_game(len(bots), rules)).tables
    start = new_game(len(bots), rules) if start is None else start
    check_same_game(start, tables)
    games, threads = whole(games, "the number of games"), whole(threads, "the threads", 1, 1024)
    max_turns = whole(max_turns, "max_turns", 1, 10**9)
    setup = (
        rules_record(tables),
        to_record(start),
        model_records(tables),
        seat_records(bots, tables),
    )
    key, size = stream_key(seed), len(tables.cards)
    winners, turns = np.empty(games, np.int8), np.empty(games, np.int64)

    def play_chunk(first: int) -> NDArray[np.int64]:
        chunk, tallies = slice(first, first + _CHUNK), np.zeros((2, size), np.int64)
        room = setup[1].copy(), blank(Options, size), blank(Notes, size)
        _play_games(*setup, *room, key, first, max_turns, winners[chunk], turns[chunk], tallies)
        return tallies

    pool = ThreadPoolExecutor(threads)
    try:
        totals = sum(pool.map(play_chunk, range(0, games, _CHUNK)), np.zeros((2, size), np.int64))
    finally:
        pool.shutdown(cancel_futures=True)
    built, earned = (dict(zip(tables.by_id, row, strict=True)) for row in totals.tolist())
    return Results(winners, turns, built, earned)


def stream_key(seed: int | None) -> int:
    """Return a seed of any size as one that compiled code can hold."""
    return derive(checked_seed(seed), "fast") >> 65


@lru_cache(maxsize=32)
def model_records(tables: Tables) -> Records:
    """Return the greedy player's model of some rules, once for each seat."""
    record = blank(Model, len(tables.cards))
    fill(record, 0, attrs.asdict(model_of(tables), recurse=False))
    return record.repeat(tables.players)


def seat_records(bots: Sequence[object], tables: Tables) -> Records:
    """Return a record for each seat's way of playing."""
    seats = blank(players.Player, len(tables.cards), len(bots))
    for seat, bot in enumerate(bots):
        if bot in ("random", random_bot):
            seats[seat]["style"] = players.RANDOM
        elif bot in ("greedy", greedy):
            seats[seat]["style"] = players.GREEDY
        elif isinstance(bot, BuyList):
            wishes = shopping_list(bot, tables)
            whole(len(wishes), "the length of a buy list", 0, players.MAX_WISHES)
            cards, counts = [card.index for card, _ in wishes], [count for _, count in wishes]
            values = {"length": len(wishes), "cards": cards, "counts": counts}
            fill(seats, seat, {"style": players.BUY_LIST, **values})
        else:
            raise MachiKoroError(
                f"the fast engine plays random, greedy and buy lists, not {shown(bot)}"
            )
    return seats
