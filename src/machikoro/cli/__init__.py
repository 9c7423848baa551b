"""The ``machikoro`` command."""

import os
import sys
from collections.abc import Sequence

from machikoro.cli import console
from machikoro.cli.arguments import parser
from machikoro.errors import MachiKoroError


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    try:
        args = parser().parse_args(argv)
        args.run(args)
        sys.stdout.flush()
    except MachiKoroError as error:
        console.complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
