"""Console input and output that cope with pipes, other encodings, and full or closed streams."""

import contextlib
import errno
import io
import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

import machikoro as mk
from machikoro import display
from machikoro._checks import plain
from machikoro.display.language import Language

STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "purple": 35}


def prepare() -> None:
    """Write UTF-8 to a file or a pipe. A terminal gets "?" for a character that it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def quoted(*words: object) -> str:
    """Join words into a command line, quoted for this system's shell."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    # cmd.exe knows only double quotes, which no path can contain.
    return " ".join(w if re.fullmatch(r"[\w.:/\\-]+", w) else f'"{w}"' for w in map(str, words))


def say(line: str = "", style: str | None = None, end: str = "\n") -> None:
    """Print one line, in one of `STYLES` if the output has color. Control characters are replaced.

    Raises:
        BrokenPipeError: The reader of the output has gone.
        MachiKoroError: The output is closed or cannot be written.
    """
    with _output() as stream:
        text = plain(line)
        if style and _has_color():
            text = f"\x1b[{STYLES[style]}m{text}\x1b[0m"
        print(text, end=end, file=stream, flush=not end)


def lines(text: str, style: str | None = None) -> None:
    """Print a text of several lines, as `say` prints one."""
    for line in text.split("\n"):
        say(line, style)


def flush() -> None:
    """Flush standard output. A failure raises the same errors as in `say`."""
    if _is_open(sys.stdout):
        with _output() as stream:
            stream.flush()


def complain(message: str) -> None:
    """Print an error on standard error, on one line."""
    if _is_open(sys.stderr):
        _aside(plain(f"machikoro: {message}") + "\n")


def show_progress(done: int, total: int) -> None:
    """Show "done / total" on standard error if it is a terminal, and erase it when finished."""
    if _is_open(sys.stderr) and sys.stderr.isatty():
        line = f"{done:,} / {total:,}"
        _aside(f"\r{' ' * len(line)}\r" if done == total else f"\r{line}")


def long_progress() -> Callable[[float], None]:
    """Return a progress callback for a long job. A log file gets a line for every 10%."""
    logged = 0

    def show(done: float) -> None:
        nonlocal logged
        show_progress(int(100 * done), 100)
        if _is_open(sys.stderr) and not sys.stderr.isatty() and int(10 * done) > logged:
            logged = int(10 * done)
            _aside(f"machikoro: {10 * logged}% done\n")

    return show


def read_line() -> str:
    """Return the next line of the input, or an empty one in place of a line that is not text.

    Raises:
        EOFError: The input has ended, is closed or cannot be read.
    """
    try:
        line = sys.stdin.readline() if _is_open(sys.stdin) else ""
    except UnicodeDecodeError:
        return ""
    except OSError:
        raise EOFError from None
    if not line:
        raise EOFError
    return line


def tell(
    events: Iterable[mk.Event],
    rules: mk.Rules,
    lang: Language | str,
    names: Sequence[str] | None,
    cause: mk.Action | None = None,
) -> None:
    """Print a line for each event of an action, with a heading for each turn."""
    if isinstance(cause, mk.Reroll):  # A reroll has no event of its own.
        say(f"  {display.describe([cause], rules, lang, names)}")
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


def show(state: mk.State, lang: Language | str, names: Sequence[str] | None) -> None:
    """Print the market and the cities, without the last line that says who is to act."""
    say()
    for line in display.describe(state, lang=lang, names=names).split("\n")[:-1]:
        say(line)
    say()


def table(rows: Sequence[Sequence[object]]) -> None:
    """Print a table whose first row is the heading. Only the first column is left-aligned."""
    cells = [[plain(str(cell)) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    for number, (name, *figures) in enumerate(cells):
        line = "  ".join([name.ljust(first), *map(str.rjust, figures, widths)])
        say(line, None if number else "bold")


def _is_open(stream: TextIO | None) -> bool:
    # Python has None for a stream that was closed when it started.
    return stream is not None and not getattr(stream, "closed", False)


@contextlib.contextmanager
def _output() -> Iterator[TextIO]:
    """Yield standard output, and turn a failure to write it into the errors that `say` lists."""
    if not _is_open(sys.stdout):
        raise mk.MachiKoroError("the output cannot be written: it is closed")
    try:
        yield sys.stdout
    except OSError as error:
        _discard(sys.stdout)
        # Windows reports a pipe without a reader as an invalid argument.
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL):
            raise BrokenPipeError from None
        raise mk.MachiKoroError(f"the output cannot be written: {error.strerror}") from None


def _aside(text: str) -> None:
    """Write to standard error. If that fails, there is nowhere left to report it."""
    try:
        print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send a failed stream to the null device, or Python would fail to flush it on exit."""
    with contextlib.suppress(OSError), Path(os.devnull).open("wb") as null:
        os.dup2(null.fileno(), stream.fileno())


def _has_color() -> bool:
    # The old Windows console prints escapes as text, and Windows Terminal says when it is in use.
    capable = "WT_SESSION" in os.environ if os.name == "nt" else os.environ.get("TERM") != "dumb"
    return capable and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
