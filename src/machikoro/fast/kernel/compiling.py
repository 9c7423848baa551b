"""How functions get compiled and cached."""

import sys
import zlib
from collections.abc import Callable
from inspect import isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.extending import register_jitable

from machikoro._arrays import codes, observation
from machikoro._players import appraisal, rating, throws

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[2]
_SOURCES = sorted(_PACKAGE.rglob("*.py"))
_STAMP = zlib.crc32(b"".join(path.read_bytes() for path in _SOURCES))


def compiled(function: F) -> F:
    """Let compiled code call a function."""
    # Inlining everything makes games about 1.5 times as fast, and compiling no slower.
    register_jitable(error_model="numpy", forceinline=True)(function)
    return function


def kernel(function: F) -> F:
    """Compile a function that Python calls. It runs without the GIL."""
    # numba would not notice a change in another file, so the cache's name covers them all.
    function.__qualname__ += f"_{_STAMP:08x}"
    return cast("F", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


class _Notice(event.Listener):  # type: ignore[misc]
    """Says, once, that the wait is for the compiler."""

    said = False

    def on_start(self, started: Any) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("machikoro."):
            self.said = True
            print(
                "machikoro: compiling the fast engine; it is cached for next time", file=sys.stderr
            )

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Notice())

compiled(codes.code)
compiled(codes.parts)
for _module in (appraisal, observation, rating, throws):
    for _value in vars(_module).values():
        if isfunction(_value) and _value.__module__ == _module.__name__:
            compiled(_value)
