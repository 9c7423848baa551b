"""File access for the commands: reading saves, and overwriting only their own earlier output."""

import csv
import io
import json
import os
import re
from itertools import count
from pathlib import Path
from typing import Literal, assert_never

import machikoro as mk
from machikoro._checks import decoded
from machikoro._files import check_writable, write_atomically
from machikoro.analysis.evaluator import from_bytes
from machikoro.display import LANGUAGES
from machikoro.saves.games import FORMAT, MAX_BYTES

Kind = Literal[
    "a CSV report", "a JSON report", "a chart", "a sheet of cards", "a saved game", "an evaluator"
]

CSV_COLUMNS = ("kind", "id", "name", "games", "wins", "low", "high", "built", "earned")
# These recognize the output of every release. A change must keep matching older output too.
_CSV_CELLS = {  # By the kind of row, the columns that it fills.
    "bot": {"kind", "id", "name", "games", "wins", "low", "high"},
    "unfinished": {"kind", "games"},
    "card": {"kind", "id", "name", "games", "built", "earned"},
}
_REQUIRED_JSON_KEYS = {"rules", "seed", "engine", "names", "games", "wins", "unfinished"}
_JSON_KEYS = _REQUIRED_JSON_KEYS | {
    *("wins_by_seat", "lengths", "built", "earned", "win_rates", "intervals", "mean_turns")
}
_CHART = rb'<svg xmlns="[^"]*" viewBox="0 0 380 .*?</title><rect [^>]*"#fbf8f0" stroke="#d8d0bd"'
_SHEET = rb'<!DOCTYPE html>\s<html [^>]*>\s<meta charset="utf-8">\s<title>.*<svg class="cuts" '


def write(path: Path, content: str | bytes, kind: Kind) -> None:
    """Write a file if `check` allows it. A saved game is owner-only, as it holds the dice seed."""
    check(path, kind)
    write_atomically(path, content, secret=kind == "a saved game")


def check(path: Path, kind: Kind) -> None:
    """Raise an error if `path` is unwritable, or holds data other than our output of `kind`."""
    check_writable(path)
    if has_content(path) and not holds(path, kind):
        raise mk.MachiKoroError(
            f"{path} exists and is not {kind} as this command wrote it; "
            "remove it, or choose another file"
        )


def is_same_regular_file(first: Path, second: Path) -> bool:
    """Return whether two outputs would overwrite each other. A device or a pipe can take both."""
    is_regular = os.path.isfile(first) or not os.path.exists(first)  # noqa: PTH110, PTH113
    return is_regular and os.path.realpath(first) == os.path.realpath(second)


def has_content(path: Path) -> bool:
    """Return whether `path` is a regular file that is not empty, so writing would destroy data."""
    # Unlike the methods of Path, this never raises.
    return os.path.isfile(path) and path.stat().st_size > 0  # noqa: PTH113


def holds(path: Path, kind: Kind) -> bool:
    """Return whether a file is this program's output of this `kind`, judging by content alone."""
    try:
        if not has_content(path):
            return False
        with path.open("rb") as file:
            return _is_ours(file.read(MAX_BYTES), kind)
    except (OSError, ValueError, RecursionError, csv.Error, mk.MachiKoroError):
        return False


def _is_ours(raw: bytes, kind: Kind) -> bool:
    match kind:
        case "a CSV report":
            rows = csv.DictReader(io.StringIO(decoded(raw), newline=""))
            return rows.fieldnames == list(CSV_COLUMNS) and all(
                {column for column in row if row[column]} <= _CSV_CELLS.get(row["kind"], set())
                for row in rows
            )
        case "a JSON report":
            data = json.loads(raw)
            if not (isinstance(data, dict) and _REQUIRED_JSON_KEYS <= data.keys() <= _JSON_KEYS):
                return False
            tables = (each for each in data.values() if isinstance(each, dict))
            return all(type(count) is int for table in tables for count in table.values())
        case "a chart":
            return bool(re.match(_CHART, raw))
        case "a sheet of cards":
            return bool(re.match(_SHEET, raw, re.DOTALL))
        case "a saved game":
            return bool(re.match(rf'\s*{{.*"format"\s*:\s*"{FORMAT}"', decoded(raw), re.DOTALL))
        case "an evaluator":
            return bool(from_bytes(raw, ""))
        case _:
            assert_never(kind)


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
