"""Ctrl-C is heard while compiling, and in games that never end."""

import os
import signal
import subprocess
import sys
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event, Timer

import numpy as np
import pytest

import machikoro as mk
from machikoro import arena, fast
from machikoro._parallel import run_until
from machikoro.fast.jit import Kernel

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")


@pytest.fixture(autouse=True)
def _ctrl_c_is_heard():
    """A shell starts its background jobs, and so their children, deaf to it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def endless(threads=1):
    """Play games in which nobody ever has a coin. Left alone, they would take weeks."""
    rules = mk.load_rules("base", starting_coins=0, starting_city=[])
    fast.simulate(rules, 2, 10_000, threads=threads, max_turns=10**9)


@posix_only
@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_games_that_never_end(threads):
    fast.simulate("base", 2, 1)
    Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless(threads)


@posix_only
def test_ctrl_c_stops_a_match_on_a_pool_of_threads():
    fast.simulate("base", 2, 1)
    rules = mk.load_rules("base", starting_coins=0, starting_city=[])
    Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt), ThreadPoolExecutor(2) as pool:
        arena.match(["random"] * 2, rules, 10**5, max_turns=10**9, executor=pool, compiled=True)


def test_games_on_the_callers_own_threads_can_be_stopped():
    fast.simulate("base", 2, 1)
    stop = Event()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(run_until, stop, endless, 1)
        Timer(0.2, stop.set).start()
        assert isinstance(future.exception(), CancelledError)


def test_a_wait_for_the_compiler_can_be_given_up_and_taken_up_again(monkeypatch):
    stop, finish, compiles = Event(), Event(), []

    def compile_slowly(function, signature):
        compiles.append(signature)
        stop.set()
        finish.wait()
        return function

    monkeypatch.setattr("machikoro.fast.jit._compile", compile_slowly)
    kernel = Kernel(len)
    with pytest.raises(CancelledError):
        run_until(stop, kernel, np.zeros(3))
    finish.set()
    assert (kernel(np.zeros(3)), len(compiles)) == (3, 1)


@posix_only
def test_ctrl_c_ends_a_program_in_the_first_compile(tmp_path):
    script = (
        "from machikoro import fast\n"
        "try: fast.simulate('base', 2, 1)\n"
        "except KeyboardInterrupt: raise SystemExit(130)"
    )
    env = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=env, stderr=subprocess.PIPE) as child:
        assert b"compiling" in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"", 130)
    assert not list(tmp_path.rglob("*.nbc"))
