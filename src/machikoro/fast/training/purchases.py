"""How the network chooses what to buy: it tries each option, and rates the next turn's start."""

import math

from machikoro._arrays import codes
from machikoro._arrays.inputs import Layout
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import building, phases, turn
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord
from machikoro.fast.training import network
from machikoro.fast.training.exploring import below, uniform
from machikoro.fast.training.job import NOW, TRIED, Buffers, SelfPlayJob


@not_inlined
def rate_purchase(
    rules: RulesRecord,
    layout: Layout,
    job: SelfPlayJob,
    buffers: Buffers,
    trial: GameRecord,
    action: int,
    only: int,
) -> None:
    """Play a build-step action on `trial`, end the turn, and write the win chances to `job.tried`.

    `only` is the one seat whose city changed since the last call, or `network.EVERYBODY`.
    """
    verb, _, card, _ = codes.parts(action)
    if verb == codes.BUILD:
        building.build(rules, trial, card)
    elif verb == codes.INVEST:
        building.invest(trial)
    if trial.phase == phases.OVER:
        for seat in range(rules.players):
            job.tried[seat] = seat == trial.active
        return
    turn.end(rules, trial)
    totals, levels, sums, costs = buffers
    network.encode(layout, trial, rules.players, levels[TRIED], costs, only)
    network.shift(layout, totals, sums, levels[NOW], levels[TRIED], only)
    network.chances(sums, job.tried)


@compiled
def is_barred(job: SelfPlayJob, seat: int, action: int) -> bool:
    """Return whether `action` builds a card that `seat` may not, since only the learner may."""
    verb, _, card, _ = codes.parts(action)
    return verb == codes.BUILD and card == job.barred and seat != job.learner


@not_inlined
def choose_purchase(
    rules: RulesRecord,
    layout: Layout,
    job: SelfPlayJob,
    buffers: Buffers,
    games: Records,
    options: Options,
    forced: int,
    corrections: Records,
) -> int:
    """Choose the build-step action in ``games[0]``: the network's best, or an exploratory one.

    An action that wins the game is always chosen. Otherwise `forced` is, unless it is `NO_ACTION`
    or builds a card that this seat may not. If the chosen action is not the best, the difference in
    each seat's win chance is added to `corrections`.
    """
    game, seat = games[0], games[0].active
    list_options(rules, game, options)
    if options.count == 1:
        return options.codes[0]
    if forced == NO_ACTION and uniform(game) < job.epsilon:
        forced = options.codes[below(game, options.count)]
    # Force it only half the time, so that the card is tried at different stages of a game.
    is_forcing = job.forced_copies > 0 and seat == job.learner
    if is_forcing and game.builds[job.barred] < job.forced_copies and uniform(game) < 0.5:
        forced = codes.code(codes.BUILD, 0, job.barred, 0)
    chosen, best, best_biased, only = NO_ACTION, -1.0, -1.0, network.EVERYBODY

    for place in range(options.count):
        action = options.codes[place]
        if is_barred(job, seat, action):
            continue
        games[1] = games[0]
        rate_purchase(rules, layout, job, buffers, games[1], action, only)
        if games[1].phase == phases.OVER:
            return action

        verb, _, card, _ = codes.parts(action)
        only, value = seat, job.tried[seat]
        biased = value * (job.bias[seat][card] if verb == codes.BUILD else 1.0)
        biased = math.inf if action == forced else biased
        if value > best:
            best = value
            network.copy_chances(job.tried, job.best)
        if biased > best_biased:
            chosen, best_biased = action, biased
            network.copy_chances(job.tried, job.chosen)

    for other in range(rules.players):
        corrections[other] += job.best[other] - job.chosen[other]
    return chosen
