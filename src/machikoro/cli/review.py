"""``review``: luck and mistakes in a saved game, or the advice in one of its turns."""

import os
from argparse import Namespace

from attrs import evolve

import machikoro as mk
from machikoro import analysis, display
from machikoro._checks import whole
from machikoro._findings import Rollout
from machikoro.analysis.advice import advice_for
from machikoro.analysis.reviewing import by_turn
from machikoro.cli import console, evaluators, files
from machikoro.display import findings
from machikoro.display.voice import Voice

_BEST_FEW = 3
_GAMES = 2000


def review(args: Namespace) -> None:
    """Tell luck from mistakes in a saved game."""
    game = files.read_game(args.file)
    evaluator = evaluators.require(args.evaluator, game.start, args.file)
    if args.svg:
        files.check(args.svg, "a chart")
    lang, names = args.lang or files.language_of(game), files.names_of(files.seats_of(game))
    say = Voice(lang, game.rules, names)
    if args.turn is not None:
        _study(game, args.turn, evaluator, say, names, rollout=args.rollout)
        if not args.svg:
            return
    result = analysis.review(game, evaluator=evaluator)
    if args.svg:
        files.write(args.svg, display.svg(result, lang=lang, names=names) + "\n", "a chart")
    if args.turn is not None:
        return

    listed, checked = [], []
    for mistakes in findings.graded(result):
        own: list[analysis.Mistake] = []
        for mistake in mistakes:
            if len(own) == findings.LISTED and not args.all:
                break
            checked.append(_rolled_out(mistake, evaluator) if args.rollout else mistake)
            own += filter(findings.grade, checked[-1:])
        listed.append(sorted(own, key=lambda each: each.turn if args.all else -each.loss))
    console.lines("\n".join(findings.review_lines(result, listed, say)))
    if args.rollout and checked:
        dropped = len(checked) - sum(map(len, listed))
        console.say(say("review.rolled_out", checked=len(checked), dropped=dropped))


def _rollout(
    state: mk.State, actions: list[mk.Action], evaluator: analysis.Evaluator | None
) -> tuple[Rollout, ...]:
    from machikoro import fast

    return fast.rollout(
        *(state, actions, _GAMES),
        evaluator=evaluator,
        threads=min(os.cpu_count() or 1, 8),
        progress=lambda done: console.show_progress(round(100 * done), 100),
    )


def _rolled_out(
    mistake: analysis.Mistake, evaluator: analysis.Evaluator | None
) -> analysis.Mistake:
    """Return the mistake with its loss measured by a rollout, or 0 if not significant at 95%."""
    best, other = _rollout(mistake.state, [mistake.best, mistake.action], evaluator)
    stands = other.action == mistake.action and other.is_worse
    return evolve(mistake, loss=best.win_chance - other.win_chance if stands else 0.0)


def _study(
    game: mk.Game,
    turn: int,
    evaluator: analysis.Evaluator | None,
    say: Voice,
    names: list[str] | None,
    *,
    rollout: bool,
) -> None:
    """For each choice in a turn, print the position, the 3 best moves and the move played."""
    steps = list(by_turn(game))
    whole(turn, "--turn", 1, max((number for number, *_ in steps), default=1))
    choices = [
        (state, action)
        for number, state, action, _ in steps
        if number == turn and not state.is_chance
        if action in (options := mk.legal_actions(state)) and len(options) > 1
    ]
    if not choices:
        console.say(say("review.no_choice", turn=turn))
    for state, action in choices:
        console.lines(display.describe(state, lang=say.lang, names=names))
        advice = advice_for(state, evaluator)
        shown = [each for n, each in enumerate(advice) if n < _BEST_FEW or each.action == action]
        actions = [each.action for each in shown]
        for each in _rollout(state, actions, evaluator) if rollout else shown:
            line = display.describe([each], lang=say.lang, names=names)
            is_played = each.action == action
            console.say("  " + (say("review.played", action=line) if is_played else line), "blue")
        console.say()
