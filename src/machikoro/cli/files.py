"""Reading saves, and writing files so that a crash never leaves half of one."""

import contextlib
import errno
import json
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import machikoro as mk
from machikoro.display import LANGUAGES
from machikoro.saves.games import MAX_BYTES


def write(path: Path, content: str | bytes, *, secret: bool = False) -> None:
    """Replace a file in one step, keeping its permissions and, if allowed, its owner.

    Args:
        path: The file. A symbolic link is followed, and a device or a pipe is written in place.
        content: What the file is to hold.
        secret: Let only the owner read the file, if it is a new one.

    Raises:
        MachiKoroError: The file cannot be written. What it held is still there.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    with _writing(path) as old:
        if old and not stat.S_ISREG(old.st_mode):
            path.write_bytes(data)
            return
        with _draft(path, 0o600 if secret or old else 0o666) as draft:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if old:
                with contextlib.suppress(OSError, AttributeError):  # Windows has no owners.
                    os.chown(draft, old.st_uid, old.st_gid)
                with contextlib.suppress(OSError):  # FAT has no permissions.
                    shutil.copymode(path, draft)
            draft.replace(os.path.realpath(path))


def check_writable(path: Path) -> None:
    """Raise now what `write` would raise after a long job, as far as that can be foreseen."""
    with _writing(path) as old:
        if old and stat.S_ISDIR(old.st_mode):
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        if not old or stat.S_ISREG(old.st_mode):
            with _draft(path, 0o600):
                pass


def check_not_a_source(option: str, path: Path, *sources: Path | str | None) -> None:
    """Refuse to write a command's result over a file that it has read."""
    for source in filter(None, sources):
        with contextlib.suppress(OSError):  # One of them is not there, so they differ.
            if path.samefile(source):
                raise mk.MachiKoroError(f"{option} would overwrite {source}; choose another file")


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[os.stat_result | None]:
    """Give the status of the file if it exists, and word any failure inside the block."""
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            old = None
        yield old
    except OSError as error:
        cause = "there is no such folder" if error.errno == errno.ENOENT else error.strerror
        raise mk.MachiKoroError(f"{path}: cannot be written: {cause}") from None


@contextlib.contextmanager
def _draft(path: Path, mode: int) -> Iterator[Path]:
    """Give a new file beside `path`, so that it gets the same folder's disk and access rights."""
    draft = Path(os.path.realpath(path)).parent / f".machikoro-{secrets.token_hex(8)}"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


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
