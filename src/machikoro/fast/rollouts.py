"""Rollouts: checking advice by playing each action out many times."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import product

import numpy as np
from numpy.typing import NDArray

from machikoro._checks import Z_95, listed, reporter, whole
from machikoro._findings import Rollout
from machikoro._parallel import chunks, map_on_threads
from machikoro.analysis.advice import advise, best_action
from machikoro.analysis.evaluator import Evaluator, evaluator_for
from machikoro.engine.actions import Action, Offer
from machikoro.engine.host.remaining import among_remaining
from machikoro.engine.play import apply, as_action, legal_actions
from machikoro.engine.state import State, board_of
from machikoro.fast.simulation import stream_key
from machikoro.fast.states import allocating
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.weights import as_weights

_BEST_FEW = 4
_DOUBT = 1e-6  # Keeps estimates away from 0 and 1, so that an immediate win always ranks first.
_CHUNK = 100  # Games in one call of compiled code, which cannot be interrupted.


def rollout(
    state: State,
    actions: Iterable[Action | str] | None = None,
    games: int = 4000,
    seed: int = 0,
    *,
    evaluator: Evaluator | None = None,
    threads: int = 1,
    progress: Callable[[float], object] | None = None,
) -> tuple[Rollout, ...]:
    """Play each action out to the end of the game many times, and return the results, best first.

    Every action gets the same dice. After it, the evaluator chooses every seat's purchases and
    dice, and the ``greedy`` bot makes the choices of cards such as the TV Station. An `Offer` is
    completed by the `Swap` that `~machikoro.analysis.advise` rates best. A game with no winner
    after 2,000 turns is not a win. The luck of each game's dice is subtracted from its result, so
    a chance is far more precise than the plain share of wins.

    There is one `Rollout` for each different action, and none if the game is over.

    Args:
        state: A state in which a player is to decide.
        actions: The actions to compare, as objects or strings. The default is the best four of
            `~machikoro.analysis.advise`.
        games: How many games to play for each action. Four times as many halve the interval.
        seed: Decides the dice and the draws.
        evaluator: Who plays. The bundled editions need none.
        threads: How many threads to play on. The result does not depend on it.
        progress: Called often with the part of the work that is done, from 0 to 1.

    Raises:
        IllegalActionError: An action is not legal.
        MachiKoroError: An argument is bad, the state waits for dice or a draw, there is no
            evaluator for the rules, or no actions are given and ``advise`` refuses the state.

    >>> from machikoro import fast
    >>> state = mk.position([3, 3], [["bakery"], ["bakery"]], "base", phase="build")
    >>> best, other = fast.rollout(state, ["end", "build ranch"], games=500)
    >>> best.action, other.is_worse
    (Build(card='ranch'), True)
    """
    games, threads = whole(games, "the number of games", 1), whole(threads, "the threads", 1, 1024)
    key, report, tables = stream_key(seed), reporter(progress), board_of(state).tables
    if not legal_actions(state) and actions is None:
        return ()
    if actions is None:
        actions = [advice.action for advice in advise(state, evaluator=evaluator)[:_BEST_FEW]]
    chosen = list(dict.fromkeys(map(as_action, listed(actions, "the actions"))))
    after = [_after(state, action, evaluator) for action in chosen]
    starts, swaps = [start for start, _ in after], [swap for _, swap in after]
    weights, seat = as_weights(evaluator_for(tables, evaluator)), tables.seated.index(state.active)
    with allocating(games):
        scores = np.empty((len(chosen), games))

    def play(task: tuple[int, range]) -> int:
        row, numbers = task
        self_play = SelfPlay(among_remaining(starts[row]), key)
        played = self_play.play(weights, len(numbers), first=numbers.start, rates_dice=True)
        scores[row, numbers.start : numbers.stop] = played.results[:, seat]
        return len(numbers)

    done, tasks = 0, product(range(len(chosen)), chunks(games, _CHUNK))
    with closing(map_on_threads(threads, play, tasks)) as counts:
        for count in counts:
            done += count
            report(done / scores.size)

    means, results = scores.mean(axis=1), []
    chances = np.where([start.is_over for start in starts], 1.0, means.clip(_DOUBT, 1 - _DOUBT))
    order = np.lexsort((-means, -chances))
    for row in order:
        chance, behind = float(chances[row]), scores[order[0]] - scores[row]
        margin = 0.0 if starts[row].is_over else _margin(scores[row])
        interval = max(chance - margin, 0.0), min(chance + margin, 1.0)
        is_worse = bool(behind.mean() > _margin(behind))
        results.append(
            Rollout(chosen[row], chance, interval, is_worse, state=state, swap=swaps[row])
        )
    return tuple(results)


def _after(
    state: State, action: Action, evaluator: Evaluator | None
) -> tuple[State, Action | None]:
    """Return the state after an action, and the best swap if it is an `Offer` (else ``None``).

    The swap is already applied to the state.
    """
    state = apply(state, action).state
    swap = best_action(state, evaluator) if isinstance(action, Offer) else None
    return apply(state, swap).state if swap else state, swap


def _margin(scores: NDArray[np.float64]) -> float:
    """Return half the width of the 95% interval of a mean.

    A sample may have missed a rare upset, and then looks more precise than it is. So it is given
    one more game that deviates by 0.5, much as the Agresti–Coull interval adds wins and losses.
    """
    squares = float(np.square(scores - scores.mean()).sum()) + 0.5**2
    return Z_95 * math.sqrt(squares) / len(scores)
