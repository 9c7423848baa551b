"""The ``train`` command, and loading the evaluator files it writes for ``--evaluator``."""

from argparse import Namespace
from pathlib import Path

import machikoro as mk
from machikoro import analysis
from machikoro.analysis.advice import chances_in
from machikoro.analysis.evaluator import to_bytes
from machikoro.cli import console, files
from machikoro.display.voice import Voice


def train(args: Namespace) -> None:
    """Learn house rules, for hints, reviews and the expert bot. It needs the fast extra."""
    if args.file not in mk.RULESETS and files.holds(Path(args.file), "a saved game"):
        start = files.read_game(Path(args.file)).start
        rules, players = start.rules, start.players
    else:
        rules, players = mk.load_rules(args.file), 2
    players = players if args.players is None else args.players
    path = args.output or Path(f"{Path(args.file).stem}-{players}.evaluator")
    files.check(path, "an evaluator")

    from machikoro import fast

    evaluator = fast.train(
        *(rules, players, args.seed),
        progress=console.long_progress(),
        **({} if args.turns is None else {"turns": args.turns}),
    )
    files.write(path, to_bytes(evaluator), "an evaluator")
    console.say(Voice(args.lang or "en")("terminal.trained", path=console.quoted(path)))


def load(path: Path | None, state: mk.State) -> analysis.Evaluator | None:
    """Load the ``--evaluator`` file and check that it fits `state`. With no file, return None."""
    if path is None:
        return None
    evaluator = analysis.Evaluator.load(path)
    try:
        chances_in(state, evaluator)
    except mk.MachiKoroError as error:
        raise mk.MachiKoroError(f"{path}: {error}") from None
    return evaluator


def require(path: Path | None, state: mk.State, *source: object) -> analysis.Evaluator | None:
    """Like `load`, but raise an error if no file is given and no bundled evaluator fits `state`.

    `source` holds the arguments of the ``machikoro train`` command that the error suggests.
    """
    if path is None and (lack := how_to_train(state, Voice("en"), *source)):
        raise mk.MachiKoroError(lack)
    return load(path, state)


def how_to_train(state: mk.State, say: Voice, *source: object) -> str | None:
    """Return a hint to run ``machikoro train SOURCE``, or ``None`` if an evaluator is bundled."""
    try:
        chances_in(state, None)
    except mk.MachiKoroError:
        command = console.quoted("machikoro", "train", *source)
        return say("terminal.no_evaluator", command=command)
    return None
