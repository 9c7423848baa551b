"""The gradient of one game, by TD(λ)."""

from machikoro._arrays.inputs import Layout
from machikoro.fast.jit import not_inlined
from machikoro.fast.kernel.records import Records
from machikoro.fast.training import network
from machikoro.fast.training.job import BEHIND, EMPTY, FIRST_TURN, NOW, Buffers, SelfPlayJob


@not_inlined
def backward_pass(
    layout: Layout,
    job: SelfPlayJob,
    buffers: Buffers,
    gradient: Records,
    errors: Records,
    corrections: Records,
    turns: int,
    winner: int,
) -> None:
    """Go through a game from its end, and add the gradient of each turn's error to `gradient`.

    A turn's target is the λ-return: a mix of the next turn's prediction and the next turn's target,
    plus the `corrections` between the two turns. `errors` is a scratch buffer, which must be all
    zeros and is left all zeros.
    """
    totals, levels, sums, _ = buffers
    players, target, guess = len(sums) - 1, job.best, job.tried
    lambda_ = job.lambda_ ** (1 / players)
    for turn in range(turns - 1, -1, -1):
        network.shift(
            layout, totals, sums, levels[NOW], levels[FIRST_TURN + turn], network.EVERYBODY
        )
        network.shift_back(layout, gradient, errors, levels[BEHIND], levels[FIRST_TURN + turn])
        network.chances(sums, guess)
        for seat in range(players):
            if turn == turns - 1:
                result = (seat == winner) + corrections[turns, seat]
                target[seat] = guess[seat] if winner < 0 else result
            error = target[seat] - guess[seat]
            network.add_errors(sums, errors, seat, error)
            target[seat] = guess[seat] + lambda_ * error + corrections[turn, seat]

    network.shift_back(layout, gradient, errors, levels[BEHIND], levels[EMPTY])
    for row in range(len(errors)):
        for unit in range(errors.shape[1]):
            errors[row, unit] = 0
