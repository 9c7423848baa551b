"""The ``machikoro`` command."""

import contextlib
import os
import threading
from collections.abc import Sequence

from machikoro.cli import console
from machikoro.cli.arguments import parser
from machikoro.errors import MachiKoroError

_FAILED, _INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 0, 2 after an error, or 130 after Ctrl-C.

    Args:
        argv: The words after ``machikoro``; by default, those that started this process.
    """
    try:
        _run(argv)
    except BrokenPipeError:  # The reader, such as `head`, has closed the pipe.
        return 0
    except MachiKoroError as error:
        console.complain(str(error))
    except OSError as error:
        console.complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        console.complain("there is not enough memory")
    except KeyboardInterrupt:
        if argv is None and threading.active_count() > 1:
            # A usual exit would wait for threads that are in the compiler or in compiled code.
            os._exit(_INTERRUPTED)
        return _INTERRUPTED
    else:
        return 0
    return _FAILED


def _run(argv: Sequence[str] | None) -> None:
    """Run a command and flush its output, which could otherwise fail while Python exits."""
    try:
        console.prepare()
        args = parser().parse_args(argv)
        args.run(args)
    except SystemExit:  # This is how --help and --version end.
        console.flush()
        raise
    else:
        console.flush()
    finally:
        # An output that fails too must not hide the error that came first.
        with contextlib.suppress(MachiKoroError, BrokenPipeError):
            console.flush()
