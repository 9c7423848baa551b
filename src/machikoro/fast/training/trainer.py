"""The training loop, which produces an `Evaluator` by self-play."""

from collections.abc import Callable, Mapping

import numpy as np

from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import layout_of
from machikoro._checks import MIN_PLAYERS, reporter, whole
from machikoro.analysis.evaluator import Evaluator
from machikoro.engine.positions import new_game
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.fast.simulation import stream_key
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.transfer import borrowed_weights
from machikoro.fast.training.weights import Weights, as_evaluator, random_weights
from machikoro.fast.training.whitening import Whitener
from machikoro.rules.ruleset import Rules

_TURNS = 2_000_000
_TURNS_A_STEP = 1200
# The initial learning rate: from random weights, and from trained ones.
_LEARNING_RATE, _FINE_TUNING_RATE = 2.5, 1.4
_MAX_CARDS = 100
# From random weights, the opponents are greedy for the first 5% of the turns, so that there is
# something to learn.
_WARM_UP = 0.05
# Every 12th step is played at a smaller table, to learn the positions after a player resigns.
_SMALLER_TABLE = 12
# The share of games with each kind of random start or opponent; see `SelfPlayJob`.
_ODD_GAMES = {"position_rate": 0.52, "coins_rate": 0.12, "list_rate": 0.15}


def train(
    rules: Rules | str,
    players: int,
    seed: int = 0,
    *,
    turns: int = _TURNS,
    progress: Callable[[float], object] | None = None,
) -> Evaluator:
    """Return an evaluator for some house rules, trained by playing against itself.

    It starts from the weights of the most similar edition, and plays from the usual start and from
    random positions. By default that takes a minute or two on one core. On one machine, the same
    arguments always give the same evaluator.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: How many players its games have, from 2 to 5.
        seed: Decides the first weights and every game.
        turns: How many turns to learn from. More take longer, and give better advice.
        progress: Called often with the part of the work that is done, from 0 to 1.

    Raises:
        MachiKoroError: An argument is bad, the rules have over 100 cards or an effect that is
            written in Python, or hardly any of their games come to an end.

    >>> from machikoro import analysis, fast
    >>> rules = mk.load_rules("base", cards={"ranch": {"cost": 2}})
    >>> evaluator = fast.train(rules, players=2, turns=50_000)
    >>> len(analysis.win_chances(mk.new_game(2, rules), evaluator=evaluator))
    2
    """
    start = new_game(players, rules)
    return as_evaluator(learn(start, seed, turns, progress), start)


def learn(
    start: State,
    seed: int,
    turns: int,
    progress: Callable[[float], object] | None,
    *,
    barred: int = NO_CARD,
    weights: Weights | None = None,
    borrow: bool = True,
    fine_tuning_rate: float = _FINE_TUNING_RATE,
    overrides: Mapping[str, float] | None = None,
) -> Weights:
    """Train for about `turns` turns by TD(λ) with whitened gradients, and return the weights.

    Training starts from `weights` if given, else from the most similar edition's if `borrow` is
    true and one is similar enough, else from random weights. `barred` is a card that only the
    learner may build. `overrides` sets fields of `SelfPlayJob` for the whole run, in place of their
    usual values.
    """
    turns, key, report = whole(turns, "turns", 1), stream_key(seed), reporter(progress)
    if len(start.rules.cards) > _MAX_CARDS:
        raise MachiKoroError(
            f"training takes up to {_MAX_CARDS} cards, not {len(start.rules.cards)}"
        )
    _check_that_games_end(start, key, barred)
    tables = board_of(start).tables
    if weights is None and borrow:
        weights = borrowed_weights(tables)
    warm_up, rate = (_WARM_UP, _LEARNING_RATE) if weights is None else (0.0, fine_tuning_rate)
    weights = random_weights(start, key) if weights is None else weights.copy()
    smaller = [new_game(seats, start.rules) for seats in range(MIN_PLAYERS, start.players)]
    by_size = [SelfPlay(state, key, barred) for state in (start, *smaller)]
    whitener, mean = Whitener(layout_of(tables)), np.zeros_like(weights)
    odd = _ODD_GAMES if barred == NO_CARD else {}  # Measure a card's balance in normal games only.
    played = games = step = 0

    while played < turns:
        done, step = played / turns, step + 1
        self_play = by_size[0 if step % _SMALLER_TABLE else step // _SMALLER_TABLE % len(by_size)]
        count = max(_TURNS_A_STEP * games // max(played, 1), 4)
        settings = {**_schedule(done, warming=done < warm_up), **odd, **(overrides or {})}
        gradient, counts, _ = self_play.play(weights, count, **settings)
        batch = max(int(counts["turns"]), count)
        played, games = played + batch, games + count

        mean += (gradient / batch - mean) / 2
        weights += rate * (1.02 - done) * whitener.step(mean, self_play.last_game())
        report(min(played / turns, 1.0))
    return weights


def _check_that_games_end(start: State, key: int, barred: int) -> None:
    """Refuse rules under which fewer than 10 of 100 games from the usual start have a winner."""
    self_play, weights, finished = SelfPlay(start, key, barred), random_weights(start, key), 0
    for _ in range(20):
        counts = self_play.play(weights, 5, bot_rate=1, epsilon=0.1).counts
        if (finished := finished + 5 - int(counts["unfinished"])) >= 10:
            return
    raise MachiKoroError(f"hardly any game of {start.rules!r} ends, so nothing can be learned")


def _schedule(done: float, *, warming: bool) -> dict[str, float]:
    """Return the hyperparameters when the fraction `done` of the training is over."""
    return {
        "learns": True,
        "rates_dice": True,
        "bot_rate": 1.0 if warming else 0.3,
        "lambda_": 0.9 if warming else 0.6,
        "epsilon": 0.06 - 0.04 * done,
        "bias_rate": 0.3,
        "max_bias": 0.36 - 0.3 * done,
        "forcing_rate": 0.4 - 0.3 * done,
    }
