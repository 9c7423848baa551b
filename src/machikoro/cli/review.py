"""``review``: luck and mistakes in a saved game, or the advice in one of its turns."""

from argparse import Namespace

import machikoro as mk
from machikoro import analysis, display
from machikoro._checks import whole
from machikoro.analysis.advice import advice_for
from machikoro.analysis.reviewing import by_turn
from machikoro.cli import console, evaluators, files
from machikoro.display import findings
from machikoro.display.voice import Voice

_BEST_FEW = 3


def review(args: Namespace) -> None:
    """Tell luck from mistakes in a saved game."""
    game = files.read_game(args.file)
    evaluator = evaluators.require(args.evaluator, game.start, args.file)
    if args.svg:
        files.check_writable(args.svg)
        files.check_not_a_source("--svg", args.svg, args.file, args.evaluator)
    lang, names = args.lang or files.language_of(game), files.names_of(files.seats_of(game))
    say = Voice(lang, game.rules, names)
    if args.turn is not None:
        _study(game, args.turn, evaluator, say, names)
        if not args.svg:
            return
    result = analysis.review(game, evaluator=evaluator)
    if args.svg:
        files.write(args.svg, display.svg(result, lang=lang, names=names) + "\n")
    if args.all:
        console.lines("\n".join(findings.in_full(result, say)))
    elif args.turn is None:
        console.lines(display.describe(result, lang=lang, names=names))


def _study(
    game: mk.Game,
    turn: int,
    evaluator: analysis.Evaluator | None,
    say: Voice,
    names: list[str] | None,
) -> None:
    """Print the table, and then each choice in a turn with the best few moves and the one made."""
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
        played = [each for each in advice[_BEST_FEW:] if each.action == action]
        for each in (*advice[:_BEST_FEW], *played):
            line = display.describe([each], lang=say.lang, names=names)
            is_played = each.action == action
            console.say("  " + (say("review.played", action=line) if is_played else line), "blue")
        console.say()
