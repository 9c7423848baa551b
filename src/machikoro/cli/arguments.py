"""The commands and their options."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import machikoro as mk
from machikoro.arena import balancing
from machikoro.cli import balance, cards, check, evaluators, play, review, simulate, watch
from machikoro.display.language import LANGUAGES, Language, as_language, load_language
from machikoro.rules.limits import MAX_TURNS


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise mk.MachiKoroError(f"{message} (see {self.prog} --help)")


def _language(name: str) -> Language:
    if name in LANGUAGES:
        return as_language(name)
    if Path(name).suffix or Path(name).exists():
        return load_language(name)
    raise argparse.ArgumentTypeError(f"expected {', '.join(LANGUAGES)} or a file, not {name!r}")


def parser() -> argparse.ArgumentParser:
    """Return the parser of the whole command line."""
    root = _Parser(prog="machikoro", description="The rules of Machi Koro.", allow_abbrev=False)
    root.add_argument("--version", action="version", version=f"machikoro {mk.__version__}")
    commands = root.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        run: Callable[[argparse.Namespace], None],
        *,
        rules: bool = True,
        lang: bool = True,
        evaluator: bool = False,
    ) -> argparse.ArgumentParser:
        summary = run.__doc__
        sub = commands.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        sub.set_defaults(run=run)
        if rules:
            sub.add_argument(
                "--rules", help=f"{', '.join(mk.RULESETS)}, or a rules file (default: online)"
            )
        if lang:
            sub.add_argument(
                "--lang",
                type=_language,
                help=f"{', '.join(LANGUAGES)}, or a language file (default: en)",
            )
        if evaluator:
            sub.add_argument(
                "--evaluator", type=Path, metavar="FILE", help="what train wrote for house rules"
            )
        return sub

    sub = command(watch.demo)
    sub.add_argument("--players", type=int, default=4, help="2 to 5 (default: 4)")
    sub.add_argument("--seed", type=int, default=0, help="decides the game (default: 0)")

    sub = command(play.play, evaluator=True)
    sub.add_argument(
        "seats",
        nargs="*",
        metavar="PLAYER",
        help="for each seat, a person's name, or a bot: random, greedy, expert, or search with "
        "the fast extra (default: one person and greedy)",
    )
    sub.add_argument("--seed", type=int, help="decides the dice (default: a secret one)")
    sub.add_argument("--save", type=Path, metavar="FILE", help="a new file to keep the game in")
    sub.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")

    command(watch.replay, rules=False).add_argument("file", type=Path, help="a saved game")
    sub = command(review.review, rules=False, evaluator=True)
    sub.add_argument("file", type=Path, help="a saved game")
    sub.add_argument("--svg", type=Path, metavar="FILE", help="draw the chances through the game")
    sub.add_argument(
        "--rollout",
        action="store_true",
        help="check each listed move by playing it out; needs the fast extra",
    )
    detail = sub.add_mutually_exclusive_group()
    detail.add_argument("--all", action="store_true", help="list every mistake, not only the worst")
    detail.add_argument(
        "--turn", type=int, metavar="N", help="show the position and the advice in that turn"
    )

    sub = command(cards.cards)
    sub.add_argument("names", nargs="*", metavar="CARD", help="only these cards")
    sub.add_argument("--sheet", type=Path, metavar="FILE", help="write an HTML page to print them")
    command(check.check, rules=False).add_argument("file", help="a rules file or a language file")

    sub = command(simulate.simulate, evaluator=True)
    sub.add_argument(
        "bots",
        nargs="*",
        metavar="BOT",
        help="random, greedy, search, expert, a buy list such as 'ranch 6, train_station', or "
        "your own module:function (default: greedy random)",
    )
    sub.add_argument("--games", type=int, default=200, help="how many (default: 200)")
    sub.add_argument("--seed", type=int, default=0, help="decides the games (default: 0)")
    sub.add_argument(
        "--max-turns", type=int, default=MAX_TURNS, help=f"the turn limit (default: {MAX_TURNS})"
    )
    sub.add_argument("--workers", type=int, default=1, help="how many cores to use (default: 1)")
    sub.add_argument(
        "--engine",
        choices=["auto", "core", "fast"],
        default="auto",
        help="auto is fast if that is installed and can play these bots, and the number of games "
        f"times the number of bots is {simulate.COMPILING_PAYS_FROM} or more (default: auto)",
    )
    sub.add_argument("--json", type=Path, metavar="FILE", help="write the result as JSON")
    sub.add_argument("--csv", type=Path, metavar="FILE", help="write the result as CSV")

    sub = command(balance.balance, rules=False)
    sub.add_argument("file", metavar="FILE", help="a rules file, or a bundled ruleset's id")
    sub.add_argument(
        "card",
        nargs="?",
        metavar="CARD",
        help="its id or name (default: each that the file adds or changes)",
    )
    sub.add_argument("--costs", help="such as 1-9 or 2,4,8 (default: the card's own cost)")
    sub.add_argument("--players", type=int, default=2, help="2 to 5 (default: 2)")
    sub.add_argument("--seed", type=int, default=0, help="decides the result (default: 0)")
    sub.add_argument(
        "--turns",
        type=int,
        default=balancing.TURNS,
        help="how many to learn from at the lowest cost; each later cost adds half as many "
        f"(default: {balancing.TURNS})",
    )
    sub.add_argument(
        "--games",
        type=int,
        default=balancing.GAMES,
        help=f"how many to play at each cost (default: {balancing.GAMES})",
    )

    sub = command(evaluators.train, rules=False)
    sub.add_argument("file", help="a rules file, or a saved game that is played by the rules")
    sub.add_argument("--players", type=int, help="2 to 5 (default: 2, or as in the saved game)")
    sub.add_argument("--seed", type=int, default=0, help="decides the training (default: 0)")
    sub.add_argument(
        "--turns", type=int, help="how many to learn from (default: a minute or two's worth)"
    )
    sub.add_argument(
        "--output",
        type=Path,
        metavar="FILE",
        help="where to write it (default: house-2.evaluator for house.toml and 2 players)",
    )
    return root
