"""The pool behind ``simulate --workers``."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Thread, Timer

from machikoro.errors import MachiKoroError

_MOST_ON_WINDOWS = 61


@contextmanager
def pool(workers: int, *, compiled: bool) -> Iterator[Executor | None]:
    """Yield a thread or process pool for a match, or ``None`` if `workers` is 1."""
    if workers == 1:
        yield None
        return
    workers = min(workers, os.cpu_count() or 1, _MOST_ON_WINDOWS)
    # Compiled code runs without the GIL, so threads are enough for it.
    with ThreadPoolExecutor(workers) if compiled else _processes(workers) as executor:
        yield executor


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    """Yield a process pool whose workers ignore Ctrl-C. On exit, they are killed after 1 second."""
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _initialize)

    def kill() -> None:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()

    try:
        _start(executor, workers)
        yield executor
    except BrokenExecutor:
        raise MachiKoroError(
            "a worker died; it was killed, ran out of memory, or a bot ended it"
        ) from None
    finally:
        (deadline := Timer(1, kill)).start()
        try:
            executor.shutdown(cancel_futures=True)
        finally:
            deadline.cancel()
            kill()


def _initialize() -> None:
    """Make a worker ignore Ctrl-C, and end when its parent does, even if that is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


def _start(executor: Executor, workers: int) -> None:
    """Start the processes with Ctrl-C blocked, so that it cannot interrupt their imports."""
    if hasattr(signal, "pthread_sigmask"):
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            for _ in range(workers):
                executor.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
