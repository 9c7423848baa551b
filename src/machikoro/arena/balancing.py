"""Whether a card is fair: how much it helps to be the only player who may build it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from attrs import frozen

from machikoro._checks import plain, reporter, whole
from machikoro.arena.results import wilson
from machikoro.engine.positions import new_game
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.game import checked_seed, derive
from machikoro.rules import effects
from machikoro.rules.ruleset import Rules

TURNS, GAMES = 600_000, 4000

_GAMES_A_CALL = 40  # Compiled code cannot be interrupted by Ctrl-C, so each call has to be short.
_TRAINING_SHARE = 0.8  # The share of the total time that training takes, by default.


@frozen(kw_only=True)
class BalanceResult:
    """What `balance` returns. The *buyer* is the one player who may build the card."""

    card: str
    """The card's id."""
    cost: int
    """What the card cost. For a landmark with several prices, this is the first."""
    players: int
    """How many players each game had."""
    games: int
    """How many games were played to measure the card, not counting those for training."""
    wins: int
    """How many games were won by the only player who may build the card."""
    unfinished: int
    """How many games reached the turn limit. They count as games that were not won."""
    built: int
    """How many copies of the tested card were built in all the games."""

    @property
    def advantage(self) -> float:
        """The win rate of the only player who may build the card, minus ``1 / players``.

        Near 0, nobody needs the card. Near ``1 - 1 / players``, it decides the game.
        """
        return self.wins / self.games - 1 / self.players

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson confidence interval of the advantage, as its lower and upper end.

        It covers the sampling error of the games, and not the randomness of the training.
        """
        low, high = wilson(self.wins, self.games)
        return low - 1 / self.players, high - 1 / self.players


def balance(
    rules: Rules | str,
    card: str,
    players: int = 2,
    seed: int = 0,
    *,
    turns: int = TURNS,
    games: int = GAMES,
    progress: Callable[[float], object] | None = None,
) -> BalanceResult:
    """Measure how much a card helps the one player who may build it. Needs the ``fast`` extra.

    A network learns such games by self-play, both for that player and for the others. Then it plays
    its best in every seat, with the buyer moving one seat on after each game.
    The ``greedy`` bot makes the choices that cards offer, like trades. :doc:`/balance` shows how to
    read the result. On one machine, the same arguments always give the same result.

    Args:
        rules: The rules, or a bundled ruleset's id.
        card: The card's id, or any of its names.
        players: How many players each game has, from 2 to 5.
        seed: Decides the training and every game.
        turns: How many turns to learn from. More take longer, and find more uses for the card.
        games: How many games to play then. More make the interval narrower.
        progress: Called often with the part of the work that is done, from 0 to 1.

    Raises:
        MachiKoroError: An argument is not valid, nobody can build the card or nobody can win
            without it, or `fast.train <machikoro.fast.train>` would refuse the rules.
        MissingExtraError: The ``fast`` extra is not installed.

    >>> from machikoro import arena
    >>> rules = mk.load_rules("base", cards={"ranch": {"effect": {"amount": 20}}})
    >>> arena.balance(rules, "ranch", turns=20_000, games=200).advantage > 0.4
    True
    """
    (result,) = sweep([new_game(players, rules)], card, seed, turns, games, progress)
    return result


def sweep(
    starts: Sequence[State],
    card: str,
    seed: int,
    turns: int,
    games: int,
    progress: Callable[[float], object] | None,
) -> Iterator[BalanceResult]:
    """Yield the `balance` of a card for each of `starts`, which differ only in the card's cost.

    Each network after the first is fine-tuned from the previous one, and so trains for half of
    `turns`. `progress` starts again from 0 for each start.
    """
    card = starts[0].rules.find(card).id
    if why := obstacle(starts[0], card):
        raise MachiKoroError(why)
    turns, games = whole(turns, "turns", 1), whole(games, "the number of games", 1)
    seed, report_all = checked_seed(seed), reporter(progress)

    from machikoro.fast.simulation import stream_key
    from machikoro.fast.training.self_play import SelfPlay
    from machikoro.fast.training.trainer import learn

    def report(first: float, last: float, done: float) -> None:
        report_all(first + (last - first) * done)

    barred, weights = board_of(starts[0]).tables.by_id[card].index, None
    for start in starts:
        training = partial(report, 0, _TRAINING_SHARE)
        effort = turns if weights is None else (turns + 1) // 2
        # Start from random weights. An edition's weights may never try the card.
        weights = learn(start, seed, effort, training, barred=barred, weights=weights, borrow=False)
        self_play, counts = (
            SelfPlay(start, stream_key(derive(seed, "test")), barred),
            Counter[str](),
        )
        for played in range(0, games, _GAMES_A_CALL):
            count = min(_GAMES_A_CALL, games - played)
            job = self_play.play(weights, count, rates_dice=True).counts
            counts.update({name: int(job[name]) for name in ("wins", "unfinished", "built")})
            report(_TRAINING_SHARE, 1, (played + count) / games)
        cost = start.rules.cards[card].cost
        yield BalanceResult(card=card, cost=cost, players=start.players, games=games, **counts)


def obstacle(start: State, card: str) -> str | None:
    """Return the reason why `balance` cannot test this card, or ``None`` if it can."""
    tables = board_of(start).tables
    tested = tables.by_id[card]
    name = plain(tested.name)
    for other in tables.cards:
        if isinstance(other.effect, effects.Custom):
            return (
                f"the {plain(other.name)} has an effect that is written in Python, which the "
                "trainer cannot run; compare buy lists with arena.match instead"
            )
    if tested.unique and tables.starting_city[tested.index]:
        return f"everyone starts with the {name}, so nobody can build it"
    if tested.is_landmark:
        rest = [c for c in tables.landmarks if c.bit & tables.buildable and c is not tested]
        if len(rest) < tables.to_win and not any(isinstance(c.effect, effects.Win) for c in rest):
            return (
                f"everyone needs the {name} to win, so those who may not build it would always "
                "lose; to test it, lower landmarks_to_win"
            )
    elif not tables.supply[tested.index]:
        return f"the supply has no copies of the {name}, so nobody can build it"
    return None
