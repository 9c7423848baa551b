"""The files of the commands: reading saves, and writing without destroying anything precious."""

import contextlib
import json
import os
from itertools import count
from pathlib import Path
from typing import Literal

import machikoro as mk
from machikoro._checks import decoded
from machikoro._files import check_writable, write_atomically
from machikoro.display import LANGUAGES
from machikoro.rules.loader.toml_text import parse_toml
from machikoro.saves.games import FORMAT, MAX_BYTES

Kind = Literal["a report", "a saved game", "an evaluator", "a rules or language file"]


def write(path: Path, content: str | bytes, kind: Kind = "a report") -> None:
    """Write a file, if `check` allows it. A save holds a seed, so only its owner may read it."""
    check(path, kind)
    write_atomically(path, content, secret=kind == "a saved game")


def check(path: Path, kind: Kind = "a report") -> None:
    """Refuse a path that cannot be written, or that holds a file of another kind."""
    check_writable(path)
    if (held := kind_of(path)) not in (None, kind):
        what = f"not {kind}" if held == "a report" else held
        raise mk.MachiKoroError(f"{path} exists and is {what}; choose another file")


def kind_of(path: Path) -> Kind | None:
    """Return what a file holds, even if it is damaged. Any unknown content counts as a report.

    The result is ``None`` if the file is missing, empty or unreadable, or is a pipe or a device.
    """
    raw = b""
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                raw = file.read(MAX_BYTES)
    if raw.startswith(b"\x1f\x8b"):  # gzip
        return "an evaluator"
    with contextlib.suppress(UnicodeDecodeError, mk.RulesError):
        if f'"{FORMAT}"' in (text := decoded(raw)):
            return "a saved game"
        if parse_toml(text, ""):
            return "a rules or language file"
    if not raw:
        return None
    return "a rules or language file" if path.suffix.lower() == ".toml" else "a report"


def free_name(stem: str) -> Path:
    """Return the first of ``stem-1.json``, ``stem-2.json`` and so on that does not exist yet."""
    names = (Path(f"{stem}-{number}.json") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def read_game(path: Path) -> mk.Game:
    """Return the game in a file, or raise a `SaveError` that names the file and the fault."""
    try:
        with path.open("rb") as file:
            return mk.loads(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise mk.SaveError(f"{path}: cannot be read: {error.strerror}") from None
    except mk.SaveError as error:
        raise mk.SaveError(f"{path}: {error}") from None


def seats_of(game: mk.Game) -> list[str] | None:
    """Return the person's or bot's name for each seat, if ``play`` saved them with the game."""
    try:
        seats = json.loads(game.tags.get("seats", ""))
    except (ValueError, RecursionError):
        return None
    fits = isinstance(seats, list) and len(seats) == game.state.players
    return list(map(str, seats)) if fits else None


def language_of(game: mk.Game) -> str:
    """Return the language that the terminal game was played in."""
    return game.tags["lang"] if game.tags.get("lang") in LANGUAGES else "en"


def names_of(seats: list[str] | None) -> list[str] | None:
    """Return what to call each seat, numbering any that share a name."""
    return seats and [
        f"{name} {seat + 1}" if seats.count(name) > 1 else name for seat, name in enumerate(seats)
    ]
