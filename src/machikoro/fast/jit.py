"""The only module that uses numba. `compiled` marks a helper, and `Kernel` an entry point.

Inlining the helpers makes games about 1.5 times as fast. But LLVM optimizes each function again
with everything that it calls. So, to keep compiling short, call a large function such as ``play``
from one place, and through few levels of callers.
"""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from numba.core import event
from numba.extending import overload

from machikoro._arrays import codes, inputs, observation
from machikoro._parallel import result_of
from machikoro._players import appraisal, rating, throws
from machikoro.errors import MachiKoroError

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")

# Every module with compiled code, and all that those import. A test checks that none is missing.
SOURCES = (
    *("fast/jit.py", "fast/kernel/*.py", "fast/training/*.py", "analysis/network.py"),
    *("_checks.py", "_frozen.py", "_located.py", "_parallel.py", "errors.py"),
    *("_arrays/*.py", "_players/*.py", "engine/*.py", "rules/**/*.py"),
)
_FILES = sorted(path for pattern in SOURCES for path in Path(__file__).parents[1].glob(pattern))
_SOURCE_HASH = sha256(b"".join(map(Path.read_bytes, _FILES))).hexdigest()


def compiled(function: F, **options: Any) -> F:
    """Let compiled code call a function, and inline it. To Python it stays the same function."""
    options = {"error_model": "numpy", "forceinline": True, **options}
    overload(function, options, strict=False)(lambda *types: _stamped(function, types))
    return function


def not_inlined(function: F) -> F:
    """Like `compiled`, but never inlined. Use it for a large or seldom called function."""
    return compiled(function, forceinline=False)


def vectorized(function: F) -> F:
    """Like `compiled`, with ``fastmath``, so that sums of floats can use SIMD instructions."""
    return compiled(function, fastmath=True)


class Kernel(Generic[P, R]):
    """A compiled function that Python calls. It runs without the GIL.

    Its first argument is the rules record, whose size (64 or 512 cards) decides the other types.
    The first call for each size compiles the function, or loads it from the cache. That runs on a
    separate thread, because LLVM cannot be interrupted. After Ctrl-C the thread keeps running, and
    the next call uses its result.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._by_size: dict[object, Future[Callable[P, R]]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the function.

        Raises:
            MachiKoroError: numba's compiler is switched off.
        """
        rules: Any = args[0]
        future = self._by_size.get(rules.dtype) or self._start(rules.dtype, args)
        return result_of(future)(*args, **kwargs)

    def _start(self, size: object, args: tuple[object, ...]) -> Future[Callable[P, R]]:
        future: Future[Callable[P, R]] = Future()

        def prepare() -> None:
            try:
                future.set_result(_compile(self._function, tuple(map(numba.typeof, args))))
            except BaseException as error:
                del self._by_size[size]  # The next call tries again.
                future.set_exception(error)

        if (first := self._by_size.setdefault(size, future)) is future:
            threading.Thread(target=prepare, name="machikoro compiler", daemon=True).start()
        return first


def _stamped(function: Callable[..., Any], types: tuple[object, ...]) -> FunctionType:
    """Return a copy of a function, with a hash of our sources and of its types in its name.

    numba names a cache after its function, and would not notice a change in any other file. Nor
    do its symbols tell apart two sizes of record that were compiled in different processes.
    """
    twin = FunctionType(function.__code__, function.__globals__)
    twin.__qualname__ += "_" + sha256(f"{_SOURCE_HASH} {types}".encode()).hexdigest()[:12]
    return twin


def _compile(function: Callable[..., Any], types: tuple[object, ...]) -> Any:
    stamped = _stamped(function, types)
    jit = partial(numba.njit, types, nogil=True, error_model="numpy")
    try:
        with event.install_listener("numba:compile", _Notice()):
            try:
                result = jit(cache=True)(stamped)
            except numba.NumbaError:
                raise
            except Exception:  # A file may be damaged. `recompile` empties the function's cache.
                numba.njit(cache=True)(stamped).recompile()
                result = jit(cache=True)(stamped)
    except numba.NumbaError:
        raise
    except Exception:  # No folder can be written, or the disk is full.
        _say(
            "compiling the fast engine without its cache, which cannot be written; "
            "set NUMBA_CACHE_DIR to a writable folder"
        )
        result = jit()(stamped)
    if result is stamped:
        raise MachiKoroError(
            "the fast engine cannot run while NUMBA_DISABLE_JIT is set; "
            "unset it, or use the core engine"
        )
    return result


class _Notice(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        _say(
            "compiling the fast engine, which takes up to about two minutes; "
            "it is cached for next time"
        )

    def on_end(self, _: object) -> None:
        pass


@cache
def _say(notice: str) -> None:
    """Print a notice to standard error once per process, ignoring a closed or missing stream."""
    with suppress(OSError, ValueError, AttributeError):
        sys.stderr.write(f"machikoro: {notice}\n")
        sys.stderr.flush()


# The core engine runs these modules as plain Python. Register them, unchanged, with numba too.
for _module in (appraisal, codes, inputs, observation, rating, throws):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            compiled(_function)
