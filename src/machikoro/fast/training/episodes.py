"""The compiled loop in which the network plays whole games, for training and for rollouts.

The network chooses the purchases (`purchases`) and the dice (`throws`). The seat's compiled bot
makes the choices that cards offer, such as what to trade.

Each turn has a row of *corrections*, which are added to the game's result: minus the luck of the
dice, plus the win chance lost to exploration. The corrected result has the same mean as the result
of best play, and much less variance. Training learns from it (`backward`); a rollout averages it.
"""

import math
from typing import Any

from machikoro._arrays import codes, inputs
from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import Layout
from machikoro.fast.jit import Kernel, not_inlined
from machikoro.fast.kernel import chance, phases
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.play import NO_ACTION
from machikoro.fast.kernel.players import GREEDY
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord
from machikoro.fast.training import exploring, network, throws
from machikoro.fast.training.backward import backward_pass
from machikoro.fast.training.exploring import below, uniform
from machikoro.fast.training.job import FIRST_TURN, TRIED, Buffers, SelfPlayJob
from machikoro.fast.training.purchases import choose_purchase

# In a random position it may be that nobody can earn, so such a game is cut short.
_ROUNDS_FROM_A_RANDOM_POSITION = 100
_MAX_FORCED_COPIES = 4


@Kernel
def play_episodes(
    rulesets: Records,
    start: Records,
    layouts: Records,
    jobs: Records,
    bots: Any,
    games: Records,
    tables: Records,
    buffers: Buffers,
    corrections: Records,
    errors: Records,
    gradient: Records,
    results: Records,
) -> None:
    """Play a job's games. Write each seat's corrected result, and add to the gradient."""
    rules, layout, job, game, table = rulesets[0], layouts[0], jobs[0], games[0], tables[0]
    for played in range(job.games):
        number, max_turns = job.first + played, len(corrections) - 1
        games[0] = start[0]
        refresh(rules, game)
        chance.seed_game(game, job.seed, number)
        job.learner, kind = number % rules.players, uniform(game)
        if kind < job.position_rate:
            exploring.scramble(rules, game, layout.slots > inputs.CARDS + rules.cards)
            max_turns = _ROUNDS_FROM_A_RANDOM_POSITION * rules.players
        elif kind < job.position_rate + job.coins_rate:
            exploring.change_coins(rules, game)
        _assign_policies(rules, game, job, bots[1], buffers.levels[TRIED])
        _clear(corrections[0])
        is_rated = False

        while game.phase != phases.OVER and game.turns < max_turns and not game.overflowed:
            seat, phase, correction = game.active, game.phase, corrections[game.turns]
            is_rolling = job.rates_dice and phases.ROLL <= phase <= phases.KEEP
            if is_rolling and not is_rated:
                throws.rate_throws(rules, layout, job, buffers, games, bots, table)
                is_rated = True
            if chance.is_chance(game):
                action = chance.sample(rules, game)
                if is_rolling:
                    throws.subtract_luck(rules, game, table, action, correction)
            elif is_rolling and not job.is_bot[seat]:
                action = throws.choose_dice(rules, game, table)
            else:
                action = NO_ACTION
                if job.is_bot[seat] or phase < phases.BUILD:
                    action = throws.bot_action(rules, game, bots)
                if phase >= phases.BUILD:
                    action = choose_purchase(
                        rules, layout, job, buffers, games, bots[2][0], action, correction
                    )
            throws.play_action(rules, game, action)
            if codes.parts(action)[0] == codes.END:
                is_rated = False
                _clear(corrections[game.turns])
                if job.learns:
                    _record_turn(layout, game, rules.players, buffers)

        winner = game.active if game.phase == phases.OVER else -1
        job.wins += winner == job.learner
        job.unfinished += winner < 0
        job.turns += game.turns
        if job.barred != NO_CARD:
            job.built += game.builds[job.barred]
        for seat in range(rules.players):
            results[played, seat] = seat == winner
            for turn in range(game.turns + 1):
                results[played, seat] += corrections[turn, seat]
        if job.learns:
            backward_pass(layout, job, buffers, gradient, errors, corrections, game.turns, winner)


@not_inlined
def _clear(array: Records) -> None:
    for place in range(len(array)):
        array[place] = 0


@not_inlined
def _record_turn(layout: Layout, game: GameRecord, players: int, buffers: Buffers) -> None:
    """Store the position at the end of a turn, for the backward pass."""
    levels, stored = buffers.levels[TRIED], buffers.levels[FIRST_TURN + game.turns - 1]
    network.encode(layout, game, players, levels, buffers.costs, network.EVERYBODY)
    for row in range(players + 1):
        for slot in range(layout.slots):
            stored[row, slot] = levels[row, slot]


@not_inlined
def _assign_policies(
    rules: RulesRecord, game: GameRecord, job: SelfPlayJob, seats: Records, levels: Records
) -> None:
    """Choose at random each seat's policy for this game (network or bot) and its exploration."""
    has_lists = uniform(game) < job.list_rate
    for seat in range(rules.players):
        job.is_bot[seat] = seat != job.learner and (has_lists or uniform(game) < job.bot_rate)
        if has_lists and seat and uniform(game) < 0.5:
            seats[seat] = seats[0]
        elif has_lists:
            exploring.draw_buy_list(rules, game, seats[seat])
        elif job.list_rate:  # The last game may have left a list.
            seats[seat].style = GREEDY
        levels[seat, inputs.BARRED] = seat != job.learner and job.barred != NO_CARD
        for card in range(rules.cards):
            job.bias[seat][card] = 1.0
        if uniform(game) < job.bias_rate:
            for _ in range(2):
                card = below(game, rules.cards)
                job.bias[seat][card] = math.exp(job.max_bias * uniform(game))
    job.forced_copies = 0
    if job.barred != NO_CARD and uniform(game) < job.forcing_rate:
        job.forced_copies = 1 + below(game, _MAX_FORCED_COPIES)
