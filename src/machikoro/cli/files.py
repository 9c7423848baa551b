"""Reading saves, and writing files so that a crash never leaves half of one."""

import json
import os
import tempfile
from itertools import count
from pathlib import Path

import machikoro as mk
from machikoro.display import LANGUAGES
from machikoro.saves.games import MAX_BYTES


def write(path: Path, text: str) -> None:
    """Replace a file in one step."""
    try:
        target = path.resolve()
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_text(text, encoding="utf-8", newline="")
            return
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".machikoro-") as folder:
            draft = Path(folder, "draft")
            with draft.open("w", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise mk.MachiKoroError(f"{path}: cannot be written: {error.strerror}") from None


def free_name(stem: str) -> Path:
    """Return the name of a JSON file that does not exist yet."""
    names = (Path(f"{stem}-{number}.json") for number in count(1))
    return next(name for name in names if not name.exists())


def read_game(path: Path) -> mk.Game:
    """Return the game in a file."""
    try:
        with path.open("rb") as file:
            return mk.loads(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise mk.SaveError(f"{path}: cannot be read: {error.strerror}") from None
    except mk.SaveError as error:
        raise mk.SaveError(f"{path}: {error}") from None


def seats_of(game: mk.Game) -> list[str] | None:
    """Return who sits where, if the terminal game saved that."""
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
