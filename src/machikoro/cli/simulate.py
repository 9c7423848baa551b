"""``simulate``: a match between bots, as a table, JSON or CSV."""

import csv
import io
import json
import os
import pickle
import pkgutil
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import attrs

import machikoro as mk
from machikoro import arena, bots
from machikoro._checks import plain, shown, whole
from machikoro.arena.results import wilson
from machikoro.cli import console, evaluators, files, workers
from machikoro.display.voice import Voice

COMPILING_PAYS_FROM = 2000
"""From this value of games × bots, compiling the fast engine saves more time than it takes."""


def simulate(args: Namespace) -> None:
    """Play many games between bots, and print who won."""
    rules, specs = mk.load_rules(args.rules or "online"), args.bots or ["greedy", "random"]
    if len(specs) == 1:
        raise mk.MachiKoroError(f"{shown(specs[0])} needs an opponent, such as greedy")
    seated = [_bot(spec, rules) for spec in specs]
    if "expert" in specs:
        start, source = mk.new_game(len(specs), rules), (args.rules, "--players", len(specs))
        expert = bots.Expert(evaluators.require(args.evaluator, start, *source))
        seated = [expert if bot == bots.Expert() else bot for bot in seated]
    elif args.evaluator:
        raise mk.MachiKoroError("--evaluator is for the bot expert, which is not playing")
    engine = _engine_for(seated, args.games) if args.engine == "auto" else args.engine
    if args.json and args.csv and files.is_same_regular_file(args.json, args.csv):
        raise mk.MachiKoroError(
            f"--json and --csv both name {args.csv}; choose another file for one"
        )
    if args.json:
        files.check(args.json, "a JSON report")
    if args.csv:
        files.check(args.csv, "a CSV report")

    result = _play(seated, rules, args, compiled=engine == "fast")
    reports: list[tuple[Path, str, files.Kind]] = []
    if args.json:
        about = {"rules": rules.name, "seed": args.seed, "engine": engine}
        text = json.dumps({**about, **_as_data(result)}, indent=2) + "\n"
        reports.append((args.json, text, "a JSON report"))
    if args.csv:
        reports.append((args.csv, _as_csv(result, rules), "a CSV report"))
    # Write the files before printing, and try every output even if another one fails.
    failures = _write_each(reports)
    try:
        _print(result, rules, engine, Voice(args.lang or "en", rules))
    finally:
        if failures:
            raise mk.MachiKoroError("; ".join(failures))


def _engine_for(seated: Sequence[bots.Bot], games: int) -> str:
    """Return "fast" or "core", whichever engine should finish first, counting compile time.

    The engines have different dice. So that a seed gives one result, the choice must not depend
    on the cache, the clock or the number of workers.
    """
    simple = (bots.get("random"), bots.get("greedy"))
    compilable = all(bot in simple or isinstance(bot, bots.BuyList) for bot in seated)
    pays = games * len(seated) >= COMPILING_PAYS_FROM
    can_compile = find_spec("numba") and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0"
    return "fast" if compilable and pays and can_compile else "core"


def _play(
    seated: Sequence[bots.Bot], rules: mk.Rules, args: Namespace, *, compiled: bool
) -> arena.MatchResult:
    if (count := whole(args.workers, "--workers", 1, 1024)) > 1:
        try:
            pickle.dumps(seated)
        except Exception as error:
            raise mk.MachiKoroError(f"a bot cannot be sent to other --workers: {error}") from None
    try:
        with workers.pool(count, compiled=compiled) as pool:
            return arena.match(
                *(seated, rules, args.games, args.seed),
                max_turns=args.max_turns,
                executor=pool,
                progress=partial(console.show_progress, total=args.games),
                compiled=compiled,
            )
    except arena.BotError as error:
        path = files.free_name("machikoro-failure")
        try:
            files.write(path, error.save, "a saved game")
        except mk.MachiKoroError as failure:
            raise mk.MachiKoroError(f"{error}; {failure}") from None
        raise mk.MachiKoroError(f"{error}; the game is saved in {path}") from None


def _write_each(reports: Sequence[tuple[Path, str, files.Kind]]) -> list[str]:
    """Write every file that can be written, and return what went wrong with the others."""
    failures = []
    for report in reports:
        try:
            files.write(*report)
        except mk.MachiKoroError as error:
            failures.append(str(error))
    return failures


def _bot(spec: str, rules: mk.Rules) -> bots.Bot:
    """Return the bot for a name, a buy list or a ``module:function``."""
    if re.search(r"\.py(:|$)|/", spec):
        raise mk.MachiKoroError(
            f"give your own bot as module:function, with no path or .py, not as {shown(spec)}"
        )
    if re.fullmatch(r"[\w.]+:\w+", spec):
        try:
            sys.path.append(str(Path.cwd()))
            bot: bots.Bot = pkgutil.resolve_name(spec)
        except Exception as error:
            raise mk.MachiKoroError(f"cannot load the bot {shown(spec)}: {error}") from None
        return bot
    if not re.search(r"[,\s]", spec):
        try:
            return bots.get(spec)
        except mk.MissingExtraError:
            raise
        except mk.MachiKoroError as error:
            raise mk.MachiKoroError(f"{error} (or give a buy list, or module:function)") from None
    buy_list = bots.BuyList.parse(spec, name=spec)
    for card, _ in buy_list.cards:
        rules.find(card)
    return buy_list


def _print(result: arena.MatchResult, rules: mk.Rules, engine: str, say: Voice) -> None:
    turns = "-" if result.mean_turns is None else f"{result.mean_turns:.1f}"
    games = result.games
    figures = {"games": games, "unfinished": result.unfinished, "turns": turns}
    console.say(say("terminal.match", rules=rules.name, engine=engine, **figures))
    console.say()
    seats = map(say.player, range(len(result.names)))
    _print_wins("bot", result.names, result.wins, games, say)
    _print_wins("seat", seats, result.wins_by_seat, games, say)
    console.table(
        [
            say.columns("card", "built", "earned"),
            *(
                [say.card(card), f"{built / games:.2f}", f"{earned / games:.1f}" if earned else "-"]
                for (card, built), earned in zip(
                    result.built.items(), result.earned.values(), strict=True
                )
            ),
        ]
    )


def _print_wins(
    what: str, names: Iterable[str], wins: Sequence[int], games: int, say: Voice
) -> None:
    rows: list[Sequence[object]] = [say.columns(what, "wins", "share", "interval")]
    for name, won in zip(names, wins, strict=True):
        low, high = wilson(won, games)
        rows.append([name[:40], won, f"{won / games:.1%}", f"{low:.1%}–{high:.1%}"])
    console.table(rows)
    console.say()


def _as_data(result: arena.MatchResult) -> dict[str, object]:
    derived = {name: getattr(result, name) for name in ("win_rates", "intervals", "mean_turns")}
    return {
        **attrs.asdict(result),
        **{name: {**getattr(result, name)} for name in ("lengths", "built", "earned")},
        **derived,
    }


def _as_csv(result: arena.MatchResult, rules: mk.Rules) -> str:
    def text(name: str) -> str:
        """Escape a name for a CSV cell, so that a spreadsheet does not run it as a formula."""
        return re.sub(r"^(?=\s*[=+@-])", "'", plain(name))

    out = io.StringIO()
    writer = csv.DictWriter(out, files.CSV_COLUMNS)
    writer.writeheader()
    for place, (low, high) in enumerate(result.intervals):
        row = {"id": place, "name": text(result.names[place]), "wins": result.wins[place]}
        writer.writerow({"kind": "bot", "games": result.games, "low": low, "high": high, **row})
    writer.writerow({"kind": "unfinished", "games": result.unfinished})
    for card, built in result.built.items():
        row = {"id": card, "name": text(rules.find(card).name), "earned": result.earned[card]}
        writer.writerow({"kind": "card", "games": result.games, "built": built, **row})
    return out.getvalue()
