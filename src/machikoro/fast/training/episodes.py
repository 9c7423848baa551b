"""The entry point in which the network plays games, and works out how to change its weights."""

import math
from typing import Annotated, Any

from machikoro._arrays import codes, inputs
from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import Layout
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.jit import Kernel, apart
from machikoro.fast.kernel import building, chance, phases, turn
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options, play
from machikoro.fast.kernel.players import GREEDY, decide
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord
from machikoro.fast.training import exploring, network
from machikoro.fast.training.exploring import below, uniform

# A random position may be one in which nobody can earn, so such a game is given up early.
_ROUNDS_FROM_A_RANDOM_POSITION = 100
_MAX_FORCED_COPIES = 4


class Episodes:
    """Some games for the network to play. In game ``n``, seat ``n % players`` is the learner."""

    seed: int
    first: int
    games: int
    coins_rate: float
    """The chance that a game starts with other coins."""
    position_rate: float
    """The chance that it starts from a random position."""
    list_rate: float
    """The chance that all the other seats are played by random buy lists."""
    bot_rate: float
    """Otherwise, the chance that a seat other than the learner's is played by its bot."""
    epsilon: float
    """The ε of ε-greedy exploration: the chance that a purchase is made at random."""
    bias_rate: float
    """The chance that a seat favors two cards for a whole game, and so tries a new strategy."""
    max_bias: float
    """The most that it then adds to a card's log-odds."""
    lambda_: float
    """The λ of TD(λ): how much of a later surprise is passed back for each round of turns."""
    barred: int
    """A card that only the learner may build, or `NO_CARD`."""
    forcing_rate: float
    """The chance that the learner builds some copies of that card, whatever it thinks of them."""

    wins: int
    """How many games the learner has won."""
    unfinished: int
    turns: int
    built: int
    """How many copies of the barred card have been built."""

    # For one game.
    is_bot: Annotated[list[int], "i8", MAX_PLAYERS]
    bias: Annotated[list[list[float]], "f8", MAX_PLAYERS, "cards"]
    forced_copies: int
    """How many copies of the barred card the learner is forced to build."""


# The rows of `levels` and of `values`, before those for each turn of the game.
NOW, TRIED, BEST, BEHIND, EMPTY, FIRST_TURN = range(6)


@Kernel
def play_episodes(
    rulesets: Records,
    start: Records,
    models: Records,
    seats: Records,
    games: Records,
    options: Records,
    notes: Records,
    layouts: Records,
    all_episodes: Records,
    totals: Records,
    gradient: Records,
    levels: Records,
    values: Records,
    sums: Records,
    costs: Records,
) -> None:
    """Play some episodes with fixed totals, and add up the gradient of their errors.

    The network chooses the purchases, and the seat's compiled bot all else. `values` has, for each
    turn, the chances after the best purchase; `sums` has the network's sums, and then its errors.
    """
    rules, game, episodes, layout = rulesets[0], games[0], all_episodes[0], layouts[0]
    buffers = levels, values, sums[0], costs
    for number in range(episodes.first, episodes.first + episodes.games):
        games[0] = start[0]
        refresh(rules, game)
        chance.seed_game(game, episodes.seed, number)
        learner, rows, kind = number % rules.players, len(levels) - 1, uniform(game)
        if kind < episodes.position_rate:
            exploring.scramble(rules, game, layout.slots > inputs.CARDS + rules.cards)
            rows = FIRST_TURN + _ROUNDS_FROM_A_RANDOM_POSITION * rules.players
        elif kind < episodes.position_rate + episodes.coins_rate:
            exploring.change_coins(rules, game)
        _assign_policies(rules, game, episodes, seats, levels[TRIED], learner)
        network.encode(layout, game, rules.players, levels[TRIED], costs, -1)
        row = FIRST_TURN
        _clear(values[row])

        while game.phase != phases.OVER and row < rows and not game.overflowed:
            seat, buying = game.active, game.phase >= phases.BUILD
            if chance.is_chance(game):
                action = chance.sample(rules, game)
                if game.phase == phases.DICE and episodes.lambda_:
                    _add_control_variate(rules, games, layout, totals, buffers, action, row)
            else:
                action = NO_ACTION
                if episodes.is_bot[seat] or not buying:
                    action = decide(rules, game, models[seat], seats[seat], options[0], notes[0])
                if buying:
                    action = _choose_purchase(
                        rules, games, options[0], layout, episodes, totals, buffers, action, row
                    )
            _play(rules, game, action)
            if codes.parts(action)[0] == codes.END:
                network.encode(layout, game, rules.players, levels[TRIED], costs, -1)
                _copy(levels[TRIED], levels[row])
                row += 1
                _clear(values[row])

        winner = game.active if game.phase == phases.OVER else -1
        episodes.wins += winner == learner
        episodes.unfinished += winner < 0
        episodes.turns += game.turns
        if episodes.barred != NO_CARD:
            episodes.built += game.builds[episodes.barred]
        _backward_pass(layout, episodes, totals, gradient, levels, values, sums, row, winner)


@apart
def _play(rules: RulesRecord, game: GameRecord, action: int) -> None:
    play(rules, game, action)


@apart
def _clear(array: Records) -> None:
    for place in range(len(array)):
        array[place] = 0


@apart
def _copy(source: Records, target: Records) -> None:
    for row in range(len(source)):
        for slot in range(source.shape[1]):
            target[row, slot] = source[row, slot]


@apart
def _assign_policies(
    rules: RulesRecord,
    game: GameRecord,
    episodes: Episodes,
    seats: Records,
    levels: Records,
    learner: int,
) -> None:
    """Decide how each seat plays in this game."""
    has_lists = uniform(game) < episodes.list_rate
    for seat in range(rules.players):
        episodes.is_bot[seat] = seat != learner and (has_lists or uniform(game) < episodes.bot_rate)
        if has_lists and seat and uniform(game) < 0.5:
            seats[seat] = seats[0]
        elif has_lists:
            exploring.draw_buy_list(rules, game, seats[seat])
        elif episodes.list_rate:  # The last game may have left a list.
            seats[seat].style = GREEDY
        levels[seat, inputs.BARRED] = seat != learner and episodes.barred != NO_CARD
        for card in range(rules.cards):
            episodes.bias[seat][card] = 1.0
        if uniform(game) < episodes.bias_rate:
            for _ in range(2):
                card = below(game, rules.cards)
                episodes.bias[seat][card] = math.exp(episodes.max_bias * uniform(game))
    episodes.forced_copies = 0
    if episodes.barred != NO_CARD and uniform(game) < episodes.forcing_rate:
        episodes.forced_copies = 1 + below(game, _MAX_FORCED_COPIES)


@apart
def _choose_purchase(
    rules: RulesRecord,
    games: Records,
    options: Options,
    layout: Layout,
    episodes: Episodes,
    totals: Records,
    buffers: Any,
    forced: int,
    row: int,
) -> int:
    """Choose at the build step, and note in `values` what the choice gave up against the best."""
    levels, values, sums, costs = buffers
    game, trial, seat = games[0], games[1], games[0].active
    list_options(rules, game, options)
    if options.count == 1:
        return options.codes[0]
    if forced == NO_ACTION and uniform(game) < episodes.epsilon:
        forced = options.codes[below(game, options.count)]
    # Only at every other chance, so that the card is tried at different stages of a game.
    is_forcing = episodes.forced_copies > 0 and not levels[TRIED, seat, inputs.BARRED]
    if is_forcing and game.builds[episodes.barred] < episodes.forced_copies and uniform(game) < 0.5:
        forced = codes.code(codes.BUILD, 0, episodes.barred, 0)
    chosen, best, best_biased, only = NO_ACTION, -1.0, -1.0, -1

    for place in range(options.count):
        action = options.codes[place]
        verb, _, card, _ = codes.parts(action)
        if verb == codes.BUILD and card == episodes.barred and levels[TRIED, seat, inputs.BARRED]:
            continue
        games[1] = games[0]
        if verb == codes.BUILD:
            building.build(rules, trial, card)
        elif verb == codes.INVEST:
            building.invest(trial)
        if trial.phase == phases.OVER:
            return action
        turn.end(rules, trial)
        network.encode(layout, trial, rules.players, levels[TRIED], costs, only)
        network.shift(layout, totals, sums, levels[NOW], levels[TRIED], only)
        network.chances(sums, values[TRIED])

        only, value = seat, values[TRIED, seat]
        biased = value * (episodes.bias[seat][card] if verb == codes.BUILD else 1.0)
        biased = math.inf if action == forced else biased
        for other in range(rules.players):
            if value > best:
                values[BEST, other] = values[TRIED, other]
            if biased > best_biased:
                values[NOW, other] = values[TRIED, other]
        if biased > best_biased:
            chosen, best_biased = action, biased
        best = max(best, value)

    for other in range(rules.players):
        values[row, other] += values[BEST, other] - values[NOW, other]
    return chosen


@apart
def _add_control_variate(
    rules: RulesRecord,
    games: Records,
    layout: Layout,
    totals: Records,
    buffers: Any,
    thrown: int,
    row: int,
) -> None:
    """Note in `values` how much better than average a throw is, to be taken off the targets.

    That averages to nothing, so it changes no expectation. But the dice are most of the noise in
    the result of a game, and without them the network learns from far fewer games.
    """
    levels, values, sums, costs = buffers
    trial, only = games[1], -1
    for throw in chance.throws(games[0]):
        dice = chance.THROWS[throw]
        games[1] = games[0]
        for action in (dice, codes.code(codes.KEEP, 0, 0, 0)):
            if trial.phase == phases.DICE or trial.phase == phases.KEEP:
                _play(rules, trial, action)
        turn.end(rules, trial)
        network.encode(layout, trial, rules.players, levels[TRIED], costs, network.NOBODY)
        network.shift(layout, totals, sums, levels[NOW], levels[TRIED], only)
        network.chances(sums, values[TRIED])
        only = network.NOBODY
        for seat in range(rules.players):
            values[row, seat] += (chance.CHANCES[throw] - (dice == thrown)) * values[TRIED, seat]


@apart
def _backward_pass(
    layout: Layout,
    episodes: Episodes,
    totals: Records,
    gradient: Records,
    levels: Records,
    values: Records,
    sums: Records,
    rows: int,
    winner: int,
) -> None:
    """Go through a game from its end, and add the gradient of the errors in its chances.

    What a choice gave up is added back, so the network learns the chances of its best play even
    from games in which it tried something else.
    """
    players, target, guess, errors = len(sums[0]) - 1, values[BEST], values[TRIED], sums[1]
    lambda_ = episodes.lambda_ ** (1 / players)
    for row in range(rows - 1, FIRST_TURN - 1, -1):
        network.shift(layout, totals, sums[0], levels[NOW], levels[row], -1)
        network.shift_back(layout, gradient, errors, levels[BEHIND], levels[row])
        network.chances(sums[0], guess)
        for seat in range(players):
            if row == rows - 1:
                target[seat] = guess[seat] if winner < 0 else (seat == winner) + values[rows, seat]
            network.add_errors(sums[0], errors, seat, target[seat] - guess[seat])
            target[seat] = guess[seat] + lambda_ * (target[seat] - guess[seat]) + values[row, seat]

    network.shift_back(layout, gradient, errors, levels[BEHIND], levels[EMPTY])
    for seat in range(players + 1):
        _clear(errors[seat])
