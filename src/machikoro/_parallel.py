"""Running work on a pool so that Ctrl-C stops it. Only the main thread receives the signal."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from threading import Event
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_STOP: ContextVar[Event | None] = ContextVar("stop", default=None)
_MAX_PENDING = 256


def chunks(count: int, size: int) -> Iterator[range]:
    """Split ``range(count)`` into ranges of at most `size` numbers."""
    return (range(first, min(first + size, count)) for first in range(0, count, size))


def map_on(
    executor: Executor | None, work: Callable[[T], R], items: Iterable[T]
) -> Generator[R, None, None]:
    """Like `Executor.map`, but lazy: at most 256 items are pending at a time.

    Close the iterator before the pool shuts down. That cancels the pending items, and makes
    `check_stop` raise in worker threads. With no executor, this thread does the work.
    """
    if executor is None:
        yield from map(work, items)
        return
    stop, pending = Event(), deque[Future[R]]()
    if isinstance(executor, ThreadPoolExecutor):  # An event cannot be sent to another process.
        work = partial(run_until, stop, work)
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) == _MAX_PENDING:
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    except BrokenExecutor:
        pending.clear()  # The pool fails them itself, and in Python 3.11 hangs on a canceled one.
        raise
    finally:
        stop.set()
        for future in pending:
            future.cancel()


def map_on_threads(
    threads: int, work: Callable[[T], R], items: Iterable[T]
) -> Generator[R, None, None]:
    """Call `map_on` with a new pool of threads, or with none if `threads` is 1."""
    with ThreadPoolExecutor(threads) as pool:  # It starts no thread until it is given work.
        yield from map_on(pool if threads > 1 else None, work, items)


def result_of(future: Future[R]) -> R:
    """Wait for a result. It polls, because on Windows a wait with no timeout ignores Ctrl-C."""
    while not future.done():
        check_stop()
        with suppress(TimeoutError):
            future.result(0.1)
    return future.result()


def run_until(stop: Event, work: Callable[[T], R], item: T) -> R:
    """Call a function, inside which `check_stop` raises `CancelledError` once `stop` is set."""
    token = _STOP.set(stop)
    try:
        return work(item)
    finally:
        _STOP.reset(token)


def check_stop() -> None:
    """Raise `CancelledError` if this thread is inside a `run_until` that has been told to stop."""
    if (stop := _STOP.get()) and stop.is_set():
        raise CancelledError
