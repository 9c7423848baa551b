"""Writing to whatever the output is: a terminal, a pipe, or a console that is not UTF-8."""

import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

import machikoro as mk
from machikoro import display
from machikoro.display.language import plain

STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "purple": 35}

_STAND_INS = {"→": "->", "×": "x", "–": "-", "—": "-", "«": '"', "»": '"', "…": "..."}


def say(line: str = "", style: str | None = None, end: str = "\n") -> None:
    """Print one line. Control characters in it are replaced."""
    text = _printable(line, sys.stdout)
    if style and _has_color():
        text = f"\x1b[{STYLES[style]}m{text}\x1b[0m"
    print(text, end=end, flush=not end)


def complain(message: str) -> None:
    """Print an error, on one line."""
    print(_printable(f"machikoro: {message}", sys.stderr), file=sys.stderr)


def tell(
    events: Iterable[mk.Event], rules: mk.Rules, lang: str, names: Sequence[str] | None
) -> None:
    """Print what happened."""
    for event in events:
        text = display.describe(event, rules, lang, names)
        if isinstance(event, mk.TurnStarted | mk.Won):
            say()
            say(text, "bold")
        else:
            forgives = isinstance(event, mk.Payment) and event.forgiven
            say(
                f"  {text}",
                "yellow" if forgives else "green" if isinstance(event, mk.Built) else None,
            )


def show(state: mk.State, lang: str, names: Sequence[str] | None) -> None:
    """Print the whole table, without its last line: the prompt."""
    say()
    for line in display.describe(state, lang=lang, names=names).split("\n")[:-1]:
        say(line)
    say()


def table(rows: Sequence[Sequence[object]]) -> None:
    """Print a heading and rows: the first column to the left, and the others to the right."""
    cells = [[_printable(str(cell), sys.stdout) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for number, (name, *figures) in enumerate(cells):
        line = "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])
        say(line, None if number else "bold")


def _has_color() -> bool:
    # The old Windows console prints escapes as text, and Windows Terminal says when it is in use.
    capable = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return capable and sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def _printable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"

    def nearest(letter: str) -> str:
        if letter.encode(encoding, "ignore"):
            return letter
        bare = unicodedata.normalize("NFKD", letter).encode(encoding, "ignore").decode(encoding)
        return _STAND_INS.get(letter) or bare or "?"

    return "".join(letter if letter.isascii() else nearest(letter) for letter in plain(text))
