"""The workers behind ``simulate --workers``, which can be stopped at any moment."""

import contextlib
import multiprocessing
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any, TypeVar

from machikoro.errors import MachiKoroError

T = TypeVar("T")


@contextlib.contextmanager
def pool(workers: int, *, compiled: bool) -> Iterator[Executor | None]:
    """Give the executor for a match, if it needs one. An error or Ctrl-C abandons its work."""
    if workers == 1:
        yield None
        return
    # Compiled code runs without the GIL, so threads are enough for it.
    executor = _Threads(workers) if compiled else _Processes(workers)
    try:
        yield executor
    except BaseException:
        executor.abandon()
        raise
    finally:
        executor.shutdown(wait=False)


class _Threads(ThreadPoolExecutor):
    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            return super().submit(work, *args, **kwargs)
        except RuntimeError as error:  # The system allows no more threads.
            raise MachiKoroError(f"cannot start a worker: {error}; use fewer --workers") from None

    def abandon(self) -> None:
        """Drop the work that has not begun."""
        self.shutdown(wait=False, cancel_futures=True)


class _Processes(_Threads):
    """Threads that each hand a job to a process through a pipe, and wait for the answer.

    `~concurrent.futures.ProcessPoolExecutor` would not do. It cannot stop a running job before
    Python 3.14, it allows only 61 workers on Windows, it needs shared memory that some containers
    lack, and its workers outlive a parent that is killed.
    """

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._limit = workers
        self._started: list[tuple[BaseProcess, Any]] = []
        self._idle: SimpleQueue[Any] = SimpleQueue()

    def submit(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        try:
            job = pickle.dumps(partial(work, *args, **kwargs))
        except Exception as error:
            raise MachiKoroError(f"a bot cannot be sent to other --workers: {error}") from None
        if len(self._started) < self._limit:
            self._start_process()
        return super().submit(self._hand_over, job)

    def abandon(self) -> None:
        """Drop the work that has not begun, and kill the processes that are doing the rest."""
        for process, _ in self._started:
            process.kill()
        self.shutdown(cancel_futures=True)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Wait, whatever `wait` says, until every process has ended."""
        super().shutdown(cancel_futures=cancel_futures)
        for _, pipe in self._started:
            pipe.close()
        for process, _ in self._started:
            process.join()

    def _start_process(self) -> None:
        context = multiprocessing.get_context("spawn")
        try:
            ours, theirs = context.Pipe()
            with theirs, _ctrl_c_held_back():
                process = context.Process(target=_serve, args=(theirs,))
                process.start()
                self._started.append((process, ours))
        except OSError as error:
            raise MachiKoroError(
                f"cannot start a worker: {error.strerror}; use fewer --workers"
            ) from None
        self._idle.put(ours)

    def _hand_over(self, job: bytes) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send_bytes(job)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise MachiKoroError(
                "a worker died; it was killed, ran out of memory, or a bot ended it"
            ) from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Delay Ctrl-C. A process started meanwhile never hears it, even while it is importing."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker  # A Python without processes cannot import it.

    resource_tracker.ensure_running()  # Starting it later would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any) -> None:
    """Do the jobs that come through a pipe, until its other end is closed."""
    # Ctrl-C is for the main process to answer, or every worker would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv_bytes()))


def _outcome(job: bytes) -> tuple[object, Exception | None]:
    try:
        work = pickle.loads(job)
    except Exception as error:
        return None, MachiKoroError(f"a worker cannot load the bots: {error}")
    try:
        return work(), None
    except Exception as error:
        return None, error
