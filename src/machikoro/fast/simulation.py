"""Playing many whole games."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing

import attrs
import numpy as np
from numpy.typing import NDArray

from machikoro._checks import as_integer, listed, player_count, whole
from machikoro._parallel import chunks, map_on_threads
from machikoro._tally import Tally
from machikoro.engine.actions import Action
from machikoro.engine.positions import checked_start
from machikoro.engine.state import State, board_of
from machikoro.fast.fallback import CoreLineup
from machikoro.fast.lineups import Lineup
from machikoro.fast.states import allocating
from machikoro.game import checked_seed, derive
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules, custom_effects

# How many games a thread takes at a time. Small chunks keep the threads evenly loaded.
_CHUNK = 2000


@attrs.frozen(eq=False)
class Results:
    """What happened in the games that `simulate` played."""

    winners: NDArray[np.int8]
    """For each game, the winning seat, or -1 if it reached the turn limit."""
    turns: NDArray[np.int64]
    """For each game, how many turns were ended. The winning turn is not counted."""
    built: Mapping[str, int]
    """By card id, how many times the card was built in all the games."""
    earned: Mapping[str, int]
    """By card id, the coins that players received through the card in all the games."""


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

    The compiled engine cannot run an effect that is written in Python, and knows nothing of
    resigning. Such games are played on the core engine instead, about a hundred times as slowly.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: A number of random players; or, for each seat, ``"random"``, ``"greedy"`` or a
            `~machikoro.bots.BuyList`.
        games: How many games to play.
        seed: Decides the dice, the draws and the random players' choices.
        threads: How many threads to play on.
        start: The state to play from, which must be of these rules and players.
        max_turns: The turn limit, at which a game is given up as unfinished.

    Raises:
        MachiKoroError: An argument is bad, a player is not one of those above, or the results of
            the games do not fit in memory. Also if `start` gives a seat more than 10**12
            coins, or if in one game a seat's coins or a card's earnings pass 10**18.

    >>> from machikoro import fast
    >>> results = fast.simulate("online", ["greedy", "random"], games=1000)
    >>> bool((results.winners == 0).mean() > 0.95)
    True
    """
    count = as_integer(players)
    bots = listed(players, "the players") if count is None else ("random",) * player_count(count)
    start = checked_start(start, rules, len(bots))
    tables = board_of(start).tables
    games, threads = whole(games, "the number of games"), whole(threads, "the threads", 1, 1024)
    max_turns = whole(max_turns, "max_turns", 1, 10**9)
    on_the_core = custom_effects(tables.rules) or start.resigned
    lineup, key = (CoreLineup if on_the_core else Lineup)(start, bots), stream_key(seed)
    with allocating(games):
        winners, turns = np.empty(games, np.int8), np.empty(games, np.int64)

    def play_chunk(numbers: range) -> Tally:
        tally, chunk = Tally(), slice(numbers.start, numbers.stop)
        outcomes = lineup.play(key, numbers, max_turns, tally=tally)
        winners[chunk], turns[chunk] = outcomes["winner"], outcomes["turns"]
        return tally

    total = Tally()
    with closing(map_on_threads(threads, play_chunk, chunks(games, _CHUNK))) as parts:
        for part in parts:
            total.add(part)
    built = {card: total.built[card] for card in tables.by_id}
    return Results(winners, turns, built, {card: total.earned[card] for card in tables.by_id})


def stream_key(seed: int | None) -> int:
    """Hash a seed of any size to 63 bits, so that it fits an int64 in compiled code."""
    return derive(checked_seed(seed), "fast") >> 65
