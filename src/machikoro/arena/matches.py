"""Many games between the same bots, on any executor."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

from machikoro._checks import reporter, shown, whole
from machikoro._frozen import FrozenMap
from machikoro._parallel import chunks, map_on
from machikoro._tally import Tally
from machikoro.arena.games import checked_bots, name_of, play, unfinished_start
from machikoro.arena.results import MatchResult
from machikoro.bots import Bot
from machikoro.engine.state import State
from machikoro.errors import MachiKoroError
from machikoro.game import Game, checked_seed, derive
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.ruleset import Rules

# How many games are in one task for the executor.
_CHUNK, _COMPILED_CHUNK = 10, 12_000


def match(
    bots: Sequence[Bot | str],
    rules: Rules | str = "online",
    games: int = 200,
    seed: int = 0,
    *,
    max_turns: int = MAX_TURNS,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    compiled: bool = False,
    start: State | None = None,
) -> MatchResult:
    """Play many games, each with its own seed, moving the bots one seat on after each.

    The result does not depend on the executor or on its number of workers.

    Args:
        bots: 2 to 5 bots, or their names.
        rules: The rules, or a bundled ruleset's id.
        games: How many games to play.
        seed: Decides every game.
        max_turns: The turn limit, at which a game counts as unfinished.
        executor: A pool of threads or processes to play on; by default, the games are played in
            the calling thread. Other processes need bots that can be pickled.
        progress: Called now and then with the number of games played so far.
        compiled: Play on `machikoro.fast`, which has its own dice and takes only ``random``,
            ``greedy`` and buy lists.
        start: The state that every game starts from, which must be of these rules and players.
            The bots change seats and the cities do not, so see `MatchResult.wins_by_seat` too.

    Raises:
        BotError: A bot raised an error or chose an illegal action.
        MachiKoroError: An argument is not valid, or the compiled engine cannot play a bot.
        MissingExtraError: `compiled` needs the ``fast`` extra.

    >>> from machikoro import arena
    >>> arena.match(["greedy", "random"], games=10)
    MatchResult(names=('greedy', 'random'), games=10, wins=(10, 0), unfinished=0)
    """
    seated, rules = checked_bots(bots), as_rules(rules)
    games, max_turns = whole(games, "the number of games", 1), whole(max_turns, "max_turns", 1)
    if executor is not None and not hasattr(executor, "submit"):
        raise MachiKoroError(f"expected a concurrent.futures.Executor, not {shown(executor)}")
    report = reporter(progress)
    player, size = (_play_compiled, _COMPILED_CHUNK) if compiled else (_play_games, _CHUNK)
    start = unfinished_start(start, rules, len(seated))
    work = partial(player, seated, start, checked_seed(seed), max_turns)

    total = Tally()
    with closing(map_on(executor, work, chunks(games, size))) as tallies:
        for tally in tallies:
            total.add(tally)
            report(total.wins.total())
    return MatchResult(
        names=tuple(map(name_of, seated)),
        games=games,
        wins=tuple(total.wins[bot] for bot in range(len(seated))),
        unfinished=total.wins[-1],
        lengths=FrozenMap(sorted(total.lengths.items())),
        built=FrozenMap((card, total.built[card]) for card in rules.cards),
        earned=FrozenMap((card, total.earned[card]) for card in rules.cards),
        wins_by_seat=tuple(total.wins_by_seat[seat] for seat in range(len(seated))),
    )


def _seating(players: int, number: int) -> list[int]:
    """Return the index of the bot in each seat for game `number`. Bots move 1 seat per game."""
    return [(seat - number) % players for seat in range(players)]


def _play_games(
    bots: Sequence[Bot], start: State, seed: int, max_turns: int, numbers: range
) -> Tally:
    tally = Tally()
    for number in numbers:
        seating = _seating(len(bots), number)
        game = Game.from_state(start, derive(seed, f"game {number}"))
        tally.count_cards(play(game, [bots[bot] for bot in seating], max_turns))
        _count(tally, seating, game.state.winner, game.turns)
    return tally


def _play_compiled(
    bots: Sequence[Bot], start: State, seed: int, max_turns: int, numbers: range
) -> Tally:
    from machikoro import fast

    tally = Tally()
    for shift, number in enumerate(numbers[: len(bots)]):
        seating, games = _seating(len(bots), number), len(numbers[shift :: len(bots)])
        seated, own_seed = [bots[bot] for bot in seating], derive(seed, f"game {number}")
        results = fast.simulate(
            start.rules, seated, games, own_seed, start=start, max_turns=max_turns
        )
        tally.add(Tally(built=Counter(results.built), earned=Counter(results.earned)))
        for winner, turns in zip(results.winners.tolist(), results.turns.tolist(), strict=True):
            _count(tally, seating, None if winner < 0 else winner, turns)
    return tally


def _count(tally: Tally, seating: list[int], winner: int | None, turns: int) -> None:
    if winner is None:
        tally.wins[-1] += 1
    else:
        tally.wins[seating[winner]] += 1
        tally.wins_by_seat[winner] += 1
        tally.lengths[turns] += 1
