"""The training loop, and the evaluator that it ends with."""

from collections.abc import Callable

import numpy as np

from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import layout_of
from machikoro._checks import MIN_PLAYERS, shown, whole
from machikoro.analysis.evaluator import Evaluator, fingerprint
from machikoro.analysis.network import ZERO
from machikoro.engine.positions import new_game
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.fast.simulation import stream_key
from machikoro.fast.training.self_play import SelfPlay, Weights
from machikoro.fast.training.whitening import Whitener
from machikoro.rules.ruleset import Rules

UNITS = 128
_TURNS = 2_000_000
_TURNS_A_STEP = 1200
_QUANTUM = 1 / 256
_LEARNING_RATE = 2.5
_MAX_CARDS = 100
# At first the other seats are greedy players, so that there is something to learn from.
_WARM_UP = 0.05
# One step in so many is played at a smaller table, for games from which somebody resigns.
_SMALLER_TABLE = 12


def train(
    rules: Rules | str,
    players: int,
    seed: int = 0,
    *,
    turns: int = _TURNS,
    progress: Callable[[float], object] | None = None,
) -> Evaluator:
    """Return an evaluator for some house rules, trained by playing against itself.

    By default that takes a minute or two on one core. On one machine, the same arguments always
    give the same evaluator.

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
) -> Weights:
    """Return weights learned by TD(λ), with whitened steps. `barred` is as in `Episodes`."""
    turns, key = whole(turns, "turns", 1), stream_key(seed)
    if progress is not None and not callable(progress):
        raise MachiKoroError(f"progress must be a function, not {shown(progress)}")
    if len(start.rules.cards) > _MAX_CARDS:
        raise MachiKoroError(
            f"training takes up to {_MAX_CARDS} cards, not {len(start.rules.cards)}"
        )
    smaller = [new_game(seats, start.rules) for seats in range(MIN_PLAYERS, start.players)]
    tables = [SelfPlay(state, key, barred) for state in (start, *smaller)]
    warm_up = _WARM_UP if weights is None else 0.0
    weights = _initial_weights(start, key) if weights is None else weights.copy()
    whitener, mean = Whitener(layout_of(board_of(start).tables)), np.zeros_like(weights)
    played = games = unfinished = step = 0

    while played < turns:
        done, step = played / turns, step + 1
        self_play = tables[0 if step % _SMALLER_TABLE else step // _SMALLER_TABLE % len(tables)]
        count = max(_TURNS_A_STEP * games // max(played, 1), 4)
        gradient, episodes = self_play.play(
            weights, count, **_schedule(done, warming=done < warm_up)
        )
        played += max(int(episodes["turns"]), count)
        games, unfinished = games + count, unfinished + int(episodes["unfinished"])
        if games >= 100 and unfinished > 0.9 * games:
            raise MachiKoroError(
                f"hardly any game of {start.rules!r} ends, so nothing can be learned"
            )

        mean += (gradient / max(int(episodes["turns"]), count) - mean) / 2
        weights += _LEARNING_RATE * (1.02 - done) * whitener.step(mean, self_play.last_game())
        if progress:
            progress(min(played / turns, 1.0))
    return weights


def _schedule(done: float, *, warming: bool) -> dict[str, float]:
    """Return the hyperparameters when so much of the training is done. Exploration decays."""
    return {
        "bot_rate": 1.0 if warming else 0.3,
        "lambda_": 0.9 if warming else 0.6,
        "epsilon": 0.06 - 0.04 * done,
        "bias_rate": 0.3,
        "max_bias": 0.36 - 0.3 * done,
        "forcing_rate": 0.4 - 0.3 * done,
    }


def _initial_weights(start: State, key: int) -> Weights:
    """Start only each slot's first level at random, so that a level never seen adds nothing."""
    layout = layout_of(board_of(start).tables)
    weights = np.random.default_rng(key).normal(0, 0.06, (layout.inputs, 2, UNITS))
    weights[~np.isin(np.arange(layout.inputs), layout.first)] = 0
    return weights.astype(np.float32)


def as_evaluator(weights: Weights, start: State) -> Evaluator:
    """Round the weights to whole numbers, and say what they are for."""
    tables = board_of(start).tables
    weights = weights.copy()
    weights[layout_of(tables).first[1][0] :, 0] = 0  # The table's inputs have no seat of their own.
    # Rounding the running totals keeps the errors of many levels from adding up.
    rounded = np.diff(np.round(np.cumsum(weights, 0, np.float64) / _QUANTUM), axis=0, prepend=0)
    stored = (rounded.clip(-32_000, 32_000) + ZERO).astype("<u2").view(np.uint8)
    return Evaluator(
        rules_name=start.rules.name,
        players=start.players,
        fingerprint=fingerprint(tables),
        units=weights.shape[2],
        scale=_QUANTUM,
        weights=stored.reshape(-1, 2).T.tobytes(),
    )


def as_weights(evaluator: Evaluator) -> Weights:
    """Undo `as_evaluator`, but for its rounding."""
    low, high = np.frombuffer(evaluator._weights, np.uint8).reshape(2, -1, 2, evaluator._units)
    steps = high.astype(np.float32) * 256 + low - ZERO
    return np.asarray(steps * evaluator._scale, np.float32)
