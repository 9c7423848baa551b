"""Listing and playing actions, as codes; compare `machikoro.engine.play`."""

from typing import Annotated

from machikoro._arrays import codes
from machikoro._arrays.codes import code
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import answers, building, income, phases, questions, rolling, turn
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.tables import RulesRecord

NO_ACTION = -1


class Options:
    """A buffer for the legal actions of one decision."""

    count: int
    """How many actions are legal."""
    codes: Annotated[list[int], "i8", "options"]
    """The legal actions' integer codes, in the first `count` places."""
    tried: int
    """How many of the legal actions the search for a certain win has tried."""


@compiled
def _add(options: Options, verb: int, seat: int, number: int, closed: int) -> None:
    options.codes[options.count] = code(verb, seat, number, closed)
    options.count += 1


@compiled
def list_options(rules: RulesRecord, game: GameRecord, options: Options) -> None:
    """Fill `options` with the actions of `machikoro.legal_actions`, in the same order."""
    options.count, phase = 0, game.phase
    if phase == phases.ROLL:
        for count in range(1, game.two_dice[game.active] + 2):
            _add(options, codes.ROLL, 0, count, 0)
    elif phases.BUILD <= phase <= phases.INVESTED:
        if phase == phases.BUILD:
            _list_builds(rules, game, options)
        if phase != phases.INVESTED and building.may_invest(rules, game):
            _add(options, codes.INVEST, 0, 0, 0)
        _add(options, codes.END, 0, 0, 0)
    elif phase == phases.KEEP:
        _list_changes(rules, game, options)
    elif phases.TAKE <= phase <= phases.EXHIBIT:
        _list_answers(rules, game, options)


@compiled
def _list_builds(rules: RulesRecord, game: GameRecord, options: Options) -> None:
    count, seat, coins = 0, game.active, game.coins[game.active]
    for card in range(rules.establishments):
        options.codes[count] = code(codes.BUILD, 0, card, 0)
        count += building.may_build_establishment(rules, game, seat, coins, card)
    if coins >= rules.cheapest_landmark:
        for card in range(rules.establishments, rules.cards):
            options.codes[count] = code(codes.BUILD, 0, card, 0)
            count += building.may_build_landmark(rules, game, card)
    options.count = count


@compiled
def _list_changes(rules: RulesRecord, game: GameRecord, options: Options) -> None:
    _add(options, codes.KEEP, 0, 0, 0)
    if rolling.may_reroll(game):
        for count in range(1, 3):
            allowed = count <= game.two_dice[game.active] + 1
            if allowed if rules.reroll_any_dice else count == game.dice_count:
                _add(options, codes.REROLL, 0, count, 0)
    last = 0
    for place in range(rules.adders_length):
        landmark = rules.adders[place]
        if rules.amount[landmark] != last and rolling.may_add(rules, game, landmark):
            last = rules.amount[landmark]
            _add(options, codes.ADD, 0, last, 0)


@not_inlined
def _list_answers(rules: RulesRecord, game: GameRecord, options: Options) -> None:
    phase, roller = game.phase, game.active
    verb = phase - phases.TAKE + codes.TAKE  # The questions and their verbs are in the same order.
    if phase == phases.OFFER:
        _list_copies(rules, game, options, verb, 0, roller)
    elif phase >= phases.DEMOLISH:
        for card in range(rules.cards):
            if questions.is_target(rules, game, phase, roller, card):
                _add(options, verb, 0, card, 0)
    else:
        for seat in range(rules.players):
            if not questions.may_choose(rules, game, seat):
                continue
            if phase == phases.TAKE:
                _add(options, verb, seat, 0, 0)
            else:
                _list_copies(
                    rules, game, options, verb, seat, seat if phase == phases.SWAP else roller
                )
    if phase == phases.EXHIBIT or (phase == phases.OFFER and not rules.must_trade):
        _add(options, codes.SKIP, 0, 0, 0)


@compiled
def _list_copies(
    rules: RulesRecord, game: GameRecord, options: Options, verb: int, seat: int, owner: int
) -> None:
    for card in range(rules.establishments):
        if rules.unique[card]:
            continue
        if game.cities[owner][card] > game.closed[owner][card]:
            _add(options, verb, seat, card, 0)
        if game.closed[owner][card]:
            _add(options, verb, seat, card, 1)


@compiled
def play(rules: RulesRecord, game: GameRecord, action: int) -> None:
    """Play an action, which must be legal."""
    verb, seat, number, closed = codes.parts(action)
    resumes = False
    if verb == codes.END:
        turn.end(rules, game)
    elif verb == codes.ROLL:
        game.throwing, game.phase = number, phases.DICE
    elif verb == codes.DICE:
        resumes = rolling.land(rules, game, seat, number)
    elif verb == codes.BUILD:
        resumes = building.build(rules, game, number)
    elif verb == codes.DRAW:
        turn.draw(rules, game, number)
    elif verb == codes.KEEP or verb == codes.ADD:
        game.total, game.rerolled, resumes = game.total + number, 0, True
    elif verb == codes.REROLL:
        game.dice_count, game.total, game.rerolled = 0, 0, 1
        game.throwing, game.phase = number, phases.DICE
    elif verb == codes.INVEST:
        building.invest(game)
    elif verb == codes.OFFER:
        game.offered, game.offered_closed, game.phase = number, closed, phases.SWAP
    else:
        answers.answer(rules, game, verb, seat, number, closed)
        resumes = True
    if resumes:
        income.resume(rules, game)
