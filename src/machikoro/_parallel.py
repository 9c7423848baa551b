"""Stopping work on other threads, which never hear Ctrl-C themselves."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from threading import Event
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_STOP: ContextVar[Event | None] = ContextVar("stop", default=None)


def run_until(stop: Event, work: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call a function, whose use of the compiled engine is given up soon after `stop` is set.

    Submit this to a pool of threads, and set `stop` before waiting for the pool to shut down.

    Raises:
        CancelledError: `stop` was set.
    """
    token = _STOP.set(stop)
    try:
        return work(*args, **kwargs)
    finally:
        _STOP.reset(token)


def check_stop() -> None:
    """Raise `CancelledError` if this thread is inside a `run_until` that has been told to stop."""
    if (stop := _STOP.get()) and stop.is_set():
        raise CancelledError
