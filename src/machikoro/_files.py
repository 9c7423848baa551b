"""Writing a file so that a crash or a full disk never leaves half of one."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from machikoro.errors import MachiKoroError


def write_atomically(path: Path, content: str | bytes, *, secret: bool = False) -> None:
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
    """Check before a long job that `write_atomically` can write `path`, and raise if it cannot."""
    with _writing(path) as old:
        if old and stat.S_ISDIR(old.st_mode):
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        if not old or stat.S_ISREG(old.st_mode):
            with _draft(path, 0o600):
                pass


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[os.stat_result | None]:
    """Yield the file's ``stat`` if it exists, and turn an `OSError` into a `MachiKoroError`."""
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            old = None
        yield old
    except OSError as error:
        cause = "there is no such folder" if error.errno == errno.ENOENT else error.strerror
        raise MachiKoroError(f"{path}: cannot be written: {cause}") from None


@contextlib.contextmanager
def _draft(path: Path, mode: int) -> Iterator[Path]:
    """Yield a temporary file in the folder of `path`, so that renaming it is atomic."""
    draft = Path(os.path.realpath(path)).parent / f".machikoro-{secrets.token_hex(8)}"
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
