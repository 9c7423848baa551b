"""Keeping compiled code on disk. A cache that fails costs time, and never stops the program."""

import dis
import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from numba.core import caching

_COMPILING = "compiling the fast engine"
_ADVICE = "set NUMBA_CACHE_DIR to a folder that can be written"


def stamped(function: Callable[..., Any], settings: object) -> FunctionType:
    """Return a copy of a function, with a hash of the settings and of its code in its name.

    numba names a cache after its function, and would not notice a change in any other file.
    """
    return renamed(function, (settings, *ingredients(function, set())))


def renamed(function: Callable[..., Any], mark: object) -> FunctionType:
    """Return a copy of a function, with a hash of the `repr` of `mark` at the end of its name."""
    twin = FunctionType(function.__code__, function.__globals__, None, function.__defaults__)
    twin.__qualname__ += f"_{hashlib.sha256(repr(mark).encode()).hexdigest()[:12]}"
    return twin


def ingredients(value: Any, seen: set[object]) -> Iterator[object]:
    """Yield all that compiling a value takes in: its code, and every function and constant named.

    Comments, docstrings, line numbers and whatever is not reached are left out.
    """
    if not isinstance(value, FunctionType):
        yield value
    elif value not in seen:
        seen.add(value)
        yield value.__code__.co_argcount, value.__defaults__, value.__kwdefaults__
        yield from _instructions(value.__code__, value.__globals__, seen)
    else:
        yield value.__module__, value.__qualname__


def _instructions(code: CodeType, names: dict[str, Any], seen: set[object]) -> Iterator[object]:
    named = None  # What the instruction before this one loaded by name.
    for instruction in dis.get_instructions(code):
        operation, argument = instruction.opname, instruction.argval
        if operation == "EXTENDED_ARG":
            continue
        if operation == "LOAD_GLOBAL":
            named = names.get(argument)
        elif operation in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(named, ModuleType):
            named = getattr(named, argument)
        else:
            named = None
        if isinstance(argument, CodeType):
            yield from _instructions(argument, names, seen)
        else:
            yield operation, argument, instruction.arg if "FAST" in operation else None
        if named is not None and not isinstance(named, ModuleType):
            yield from ingredients(named, seen)


class ForgivingCache(caching.NullCache):  # type: ignore[misc]
    """numba's cache of one function, with a line on standard error in place of each error."""

    def __init__(self, function: FunctionType) -> None:
        self._disk = None
        with suppress(Exception):  # No folder can be written, and none has the code.
            self._disk = _disk_cache(function)

    def load_overload(self, signature: object, context: Any) -> Any:
        """Return the cached code, or say why there will be a wait and return ``None``."""
        if self._disk is None:
            return _say(f"{_COMPILING} without a cache; to keep it, {_ADVICE}")
        try:
            code = self._disk.load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self._disk.flush()
            return _say(f"{_COMPILING} again, because its cache could not be read")
        return code or _say(f"{_COMPILING}; it is cached for next time")

    def save_overload(self, signature: object, code: object) -> None:
        """Cache the code if that can be done."""
        try:
            if self._disk is not None:
                self._disk.save_overload(signature, code)
        except Exception as error:
            cause = error.strerror if isinstance(error, OSError) else "its cache is damaged"
            _say(f"the fast engine could not be cached ({cause}); {_ADVICE}")


def _disk_cache(function: FunctionType) -> Any:
    """Return numba's cache, which here also takes a read-only folder that has the code already."""

    def read_only_too(locator: Any) -> type:
        def ensure_cache_path(self: Any) -> None:
            if not any(Path(self.get_cache_path()).glob(f"*.{function.__qualname__}-*.nbi")):
                locator.ensure_cache_path(self)

        return type(locator.__name__, (locator,), {"ensure_cache_path": ensure_cache_path})

    class Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
        _locator_classes = tuple(map(read_only_too, caching.CacheImpl._locator_classes))

    class DiskCache(caching.FunctionCache):  # type: ignore[misc]
        _impl_class = Storage

    return DiskCache(function)


@cache
def _say(notice: str) -> None:
    """Print a notice once in a process, if there is anywhere to print it."""
    with suppress(OSError, ValueError, AttributeError):
        sys.stderr.write(f"machikoro: {notice}\n")
        sys.stderr.flush()
