"""Listing and playing actions, as codes; compare `machikoro.engine.play`."""

from typing import Annotated

from machikoro._arrays import codes
from machikoro._arrays.codes import code
from machikoro.fast.kernel import answers, building, income, phases, questions, rolling, turn
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet


class Options:
    """Room for the legal actions of one decision."""

    count: int
    codes: Annotated[list[int], "i4", "options"]


@compiled
def _add(options: Options, verb: int, seat: int, number: int, closed: int) -> None:
    options.codes[options.count] = code(verb, seat, number, closed)
    options.count += 1


@compiled
def list_options(s: Sheet, g: Board, options: Options) -> None:
    """List the legal actions in the core's order. There are none for chance or after the win."""
    options.count, phase = 0, g.phase
    if phase == phases.ROLL:
        for count in range(1, g.two_dice[g.active] + 2):
            _add(options, codes.ROLL, 0, count, 0)
    elif phases.BUILD <= phase <= phases.INVESTED:
        if phase == phases.BUILD:
            _list_builds(s, g, options)
        if phase != phases.INVESTED and building.may_invest(s, g):
            _add(options, codes.INVEST, 0, 0, 0)
        _add(options, codes.END, 0, 0, 0)
    elif phase == phases.KEEP:
        _list_changes(s, g, options)
    elif phases.TAKE <= phase <= phases.EXHIBIT:
        _list_answers(s, g, options)


@compiled
def _list_builds(s: Sheet, g: Board, options: Options) -> None:
    count = 0
    for card in range(s.establishments):
        options.codes[count] = code(codes.BUILD, 0, card, 0)
        count += building.may_build_establishment(s, g, card)
    options.count = count
    if g.coins[g.active] >= s.cheapest_landmark:
        for card in range(s.establishments, s.cards):
            if building.may_build_landmark(s, g, card):
                _add(options, codes.BUILD, 0, card, 0)


@compiled
def _list_changes(s: Sheet, g: Board, options: Options) -> None:
    _add(options, codes.KEEP, 0, 0, 0)
    if rolling.may_reroll(g):
        for count in range(1, 3):
            allowed = count <= g.two_dice[g.active] + 1
            if allowed if s.reroll_any_dice else count == g.dice_count:
                _add(options, codes.REROLL, 0, count, 0)
    last = 0
    for place in range(s.adders_length):
        landmark = s.adders[place]
        if s.amount[landmark] != last and rolling.may_add(s, g, landmark):
            last = s.amount[landmark]
            _add(options, codes.ADD, 0, last, 0)


@compiled
def _list_answers(s: Sheet, g: Board, options: Options) -> None:
    phase, roller = g.phase, g.active
    verb = phase - phases.TAKE + codes.TAKE  # The questions and their verbs are in the same order.
    if phase == phases.OFFER:
        _list_copies(s, g, options, verb, 0, roller)
    elif phase >= phases.DEMOLISH:
        for card in range(s.cards):
            if questions.is_target(s, g, phase, roller, card):
                _add(options, verb, 0, card, 0)
    else:
        for seat in range(s.players):
            if not questions.may_choose(s, g, seat):
                continue
            if phase == phases.TAKE:
                _add(options, verb, seat, 0, 0)
            else:
                _list_copies(s, g, options, verb, seat, seat if phase == phases.SWAP else roller)
    if phase == phases.EXHIBIT or (phase == phases.OFFER and not s.must_trade):
        _add(options, codes.SKIP, 0, 0, 0)


@compiled
def _list_copies(s: Sheet, g: Board, options: Options, verb: int, seat: int, owner: int) -> None:
    for card in range(s.establishments):
        if s.unique[card]:
            continue
        if g.cities[owner][card] > g.closed[owner][card]:
            _add(options, verb, seat, card, 0)
        if g.closed[owner][card]:
            _add(options, verb, seat, card, 1)


@compiled
def play(s: Sheet, g: Board, action: int) -> None:
    """Play an action, which must be legal."""
    verb, seat, number, closed = codes.parts(action)
    resumes = False
    if verb == codes.END:
        turn.end(s, g)
    elif verb == codes.ROLL:
        g.throwing, g.phase = number, phases.DICE
    elif verb == codes.DICE:
        resumes = rolling.land(s, g, seat, number)
    elif verb == codes.BUILD:
        resumes = building.build(s, g, number)
    elif verb == codes.DRAW:
        turn.draw(s, g, number)
    elif verb == codes.KEEP or verb == codes.ADD:
        g.total, g.rerolled, resumes = g.total + number, 0, True
    elif verb == codes.REROLL:
        g.dice_count, g.total, g.rerolled = 0, 0, 1
        g.throwing, g.phase = number, phases.DICE
    elif verb == codes.INVEST:
        building.invest(g)
    elif verb == codes.OFFER:
        g.offered, g.offered_closed, g.phase = number, closed, phases.SWAP
    else:
        answers.answer(s, g, verb, seat, number, closed)
        resumes = True
    if resumes:
        income.resume(s, g)
