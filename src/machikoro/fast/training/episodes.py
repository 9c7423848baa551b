"""The entry point in which the network plays games, and works out how to change its weights."""

import math
from typing import Annotated, Any

from machikoro._arrays import codes, inputs
from machikoro._arrays.board import NO_CARD
from machikoro._arrays.inputs import Layout
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.jit import Kernel, apart, compiled
from machikoro.fast.kernel import building, chance, phases, turn
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options, play
from machikoro.fast.kernel.players import decide
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord
from machikoro.fast.training import network

_FINE = 1 << 20
_MOST_ON_TRIAL = 4


class Lesson:
    """Some games for the network to play. In game ``n``, seat ``n % players`` is the pupil."""

    seed: int
    first: int
    games: int
    rivals: float
    """The chance that a seat other than the pupil's is played by its compiled bot instead."""
    whims: float
    """The chance that a purchase is made at random."""
    tastes: float
    """The chance that a seat favors two cards for a whole game, and so tries a new strategy."""
    taste: float
    """The most that it then adds to a card's log-odds."""
    memory: float
    """The λ of TD(λ): how much of a later surprise is passed back for each round of turns."""
    barred: int
    """A card that only the pupil may build, or `NO_CARD`."""
    trials: float
    """The chance that the pupil builds some copies of that card, whatever it thinks of them."""

    wins: int
    """How many games the pupil has won."""
    unfinished: int
    turns: int
    built: int
    """How many copies of the barred card have been built."""

    # For one game.
    is_bot: Annotated[list[int], "i8", MAX_PLAYERS]
    liking: Annotated[list[list[float]], "f8", MAX_PLAYERS, "cards"]
    to_try: int
    """How many copies of the barred card the pupil is to build on trial."""


# The rows of `levels` and of `values`, before those for each turn of the game.
NOW, TRIED, BEST, BEHIND, EMPTY, FIRST_TURN = range(6)


@Kernel
def learn(
    rulesets: Records,
    start: Records,
    models: Records,
    seats: Records,
    games: Records,
    options: Records,
    notes: Records,
    layouts: Records,
    lessons: Records,
    totals: Records,
    gradient: Records,
    levels: Records,
    values: Records,
    sums: Records,
    costs: Records,
) -> None:
    """Play a lesson's games with fixed totals, and add up the gradient of their errors.

    The network chooses the purchases, and the seat's compiled bot all else. `values` has, for each
    turn, the chances after the best purchase; `sums` has the network's sums, and then its errors.
    """
    rules, game, lesson, layout = rulesets[0], games[0], lessons[0], layouts[0]
    room = levels, values, sums[0], costs
    for number in range(lesson.first, lesson.first + lesson.games):
        games[0] = start[0]
        refresh(rules, game)
        chance.seed_game(game, lesson.seed, number)
        pupil = number % rules.players
        _seat(rules, game, lesson, levels[TRIED], pupil)
        network.describe(layout, game, rules.players, levels[TRIED], costs, -1)
        row = FIRST_TURN
        _clear(values[row])

        while game.phase != phases.OVER and row < len(levels) - 1 and not game.overflowed:
            seat, buying = game.active, game.phase >= phases.BUILD
            if chance.is_chance(game):
                action = chance.sample(rules, game)
                if game.phase == phases.DICE and lesson.memory:
                    _take_out_luck(rules, games, layout, totals, room, action, row)
            else:
                action = NO_ACTION
                if lesson.is_bot[seat] or not buying:
                    action = decide(rules, game, models[seat], seats[seat], options[0], notes[0])
                if buying:
                    action = _buy(
                        rules, games, options[0], layout, lesson, totals, room, action, row
                    )
            _play(rules, game, action)
            if codes.parts(action)[0] == codes.END:
                network.describe(layout, game, rules.players, levels[TRIED], costs, -1)
                _copy(levels[TRIED], levels[row])
                row += 1
                _clear(values[row])

        winner = game.active if game.phase == phases.OVER else -1
        lesson.wins += winner == pupil
        lesson.unfinished += winner < 0
        lesson.turns += game.turns
        if lesson.barred != NO_CARD:
            lesson.built += game.builds[lesson.barred]
        _look_back(layout, lesson, totals, gradient, levels, values, sums, row, winner)


@apart
def _play(rules: RulesRecord, game: GameRecord, action: int) -> None:
    play(rules, game, action)


@compiled
def _random(game: GameRecord) -> float:
    return chance.below(game, chance.CHOICES, _FINE) / _FINE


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
def _seat(
    rules: RulesRecord, game: GameRecord, lesson: Lesson, levels: Records, pupil: int
) -> None:
    """Decide how each seat plays in this game."""
    for seat in range(rules.players):
        lesson.is_bot[seat] = seat != pupil and _random(game) < lesson.rivals
        levels[seat, inputs.BARRED] = seat != pupil and lesson.barred != NO_CARD
        for card in range(rules.cards):
            lesson.liking[seat][card] = 1.0
        if _random(game) < lesson.tastes:
            for _ in range(2):
                card = chance.below(game, chance.CHOICES, rules.cards)
                lesson.liking[seat][card] = math.exp(lesson.taste * _random(game))
    lesson.to_try = 0
    if lesson.barred != NO_CARD and _random(game) < lesson.trials:
        lesson.to_try = 1 + chance.below(game, chance.CHOICES, _MOST_ON_TRIAL)


@apart
def _buy(
    rules: RulesRecord,
    games: Records,
    options: Options,
    layout: Layout,
    lesson: Lesson,
    totals: Records,
    room: Any,
    forced: int,
    row: int,
) -> int:
    """Choose at the build step, and note in `values` what the choice gave up against the best."""
    levels, values, sums, costs = room
    game, trial, seat = games[0], games[1], games[0].active
    list_options(rules, game, options)
    if options.count == 1:
        return options.codes[0]
    if forced == NO_ACTION and _random(game) < lesson.whims:
        forced = options.codes[chance.below(game, chance.CHOICES, options.count)]
    # Only at every other chance, so that the card is tried at different stages of a game.
    on_trial = lesson.to_try > 0 and not levels[TRIED, seat, inputs.BARRED]
    if on_trial and game.builds[lesson.barred] < lesson.to_try and _random(game) < 0.5:
        forced = codes.code(codes.BUILD, 0, lesson.barred, 0)
    chosen, best, most_liked, only = NO_ACTION, -1.0, -1.0, -1

    for place in range(options.count):
        action = options.codes[place]
        verb, _, card, _ = codes.parts(action)
        if verb == codes.BUILD and card == lesson.barred and levels[TRIED, seat, inputs.BARRED]:
            continue
        games[1] = games[0]
        if verb == codes.BUILD:
            building.build(rules, trial, card)
        elif verb == codes.INVEST:
            building.invest(trial)
        if trial.phase == phases.OVER:
            return action
        turn.end(rules, trial)
        network.describe(layout, trial, rules.players, levels[TRIED], costs, only)
        network.shift(layout, totals, sums, levels[NOW], levels[TRIED], only)
        network.chances(sums, values[TRIED])

        only, value = seat, values[TRIED, seat]
        liked = value * (lesson.liking[seat][card] if verb == codes.BUILD else 1.0)
        liked = math.inf if action == forced else liked
        for other in range(rules.players):
            if value > best:
                values[BEST, other] = values[TRIED, other]
            if liked > most_liked:
                values[NOW, other] = values[TRIED, other]
        if liked > most_liked:
            chosen, most_liked = action, liked
        best = max(best, value)

    for other in range(rules.players):
        values[row, other] += values[BEST, other] - values[NOW, other]
    return chosen


@apart
def _take_out_luck(
    rules: RulesRecord,
    games: Records,
    layout: Layout,
    totals: Records,
    room: Any,
    thrown: int,
    row: int,
) -> None:
    """Note in `values` how much better than average a throw is, to be taken off the targets.

    That averages to nothing, so it changes no expectation. But the dice are most of the noise in
    the result of a game, and without them the network learns from far fewer games.
    """
    levels, values, sums, costs = room
    trial, two_dice, only = games[1], games[0].throwing == 2, -1
    for low in range(1, 7):
        for high in range(low if two_dice else 0, 7 if two_dice else 1):
            dice = codes.code(codes.DICE, low, high, 0)
            games[1] = games[0]
            for action in (dice, codes.code(codes.KEEP, 0, 0, 0)):
                if trial.phase == phases.DICE or trial.phase == phases.KEEP:
                    _play(rules, trial, action)
            turn.end(rules, trial)
            network.describe(layout, trial, rules.players, levels[TRIED], costs, network.NOBODY)
            network.shift(layout, totals, sums, levels[NOW], levels[TRIED], only)
            network.chances(sums, values[TRIED])
            weight, only = (1 + (low != high)) / 36 if two_dice else 1 / 6, network.NOBODY
            for seat in range(rules.players):
                values[row, seat] += (weight - (dice == thrown)) * values[TRIED, seat]


@apart
def _look_back(
    layout: Layout,
    lesson: Lesson,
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
    memory = lesson.memory ** (1 / players)
    for row in range(rows - 1, FIRST_TURN - 1, -1):
        network.shift(layout, totals, sums[0], levels[NOW], levels[row], -1)
        network.shift_back(layout, gradient, errors, levels[BEHIND], levels[row])
        network.chances(sums[0], guess)
        for seat in range(players):
            if row == rows - 1:
                target[seat] = guess[seat] if winner < 0 else (seat == winner) + values[rows, seat]
            network.add_errors(sums[0], errors, seat, target[seat] - guess[seat])
            target[seat] = guess[seat] + memory * (target[seat] - guess[seat]) + values[row, seat]

    network.shift_back(layout, gradient, errors, levels[BEHIND], levels[EMPTY])
    for seat in range(players + 1):
        _clear(errors[seat])
