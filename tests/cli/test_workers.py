import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from machikoro.cli import workers

BOTS = """
import multiprocessing, os, time

def sleeper(state, rng):
    print("busy", flush=True)
    time.sleep(600)

def quitter(state, rng):
    os._exit(1)

def cheat(state, rng):
    return "end"

nameless = lambda state, rng: "end"
"""

# Stands in for a worker that is slow to start.
PROGRAM = """
import sys, time
import own_bots
from machikoro import cli

if __name__ == "__main__":
    sys.exit(cli.main())
elif "--seed" in sys.argv:
    own_bots.sleeper(None, None)
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    (tmp_path / "own_bots.py").write_text(BOTS)
    yield
    sys.modules.pop("own_bots", None)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("quitter", "a worker died"),
        ("nameless", "cannot be sent to other --workers"),
        ("cheat", "the game is saved in machikoro-failure-1.json"),
    ],
)
def test_a_failure_in_a_worker_is_one_line_and_leaves_no_process(run, bot, message):
    assert message in run("simulate", f"own_bots:{bot}", "random", "--workers", "2", status=2)
    assert not multiprocessing.active_children()


def test_there_are_no_more_workers_than_cores(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    with workers.pool(62, compiled=False) as pool:
        assert pool.submit(os.getpid).result() != os.getpid()
        assert len(multiprocessing.active_children()) <= 2
    assert not multiprocessing.active_children()


def test_a_worker_that_cannot_start_is_one_line(run, monkeypatch):
    def refuse(_):
        raise OSError(11, "No more processes")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    assert "No more processes" in run("simulate", "--workers", "2", status=2)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "argv",
    [
        pytest.param(["own_bots:sleeper", "random"], id="busy processes"),
        pytest.param(["--seed", "1"], id="starting processes"),
    ],
)
def test_ctrl_c_ends_the_workers_without_a_traceback(tmp_path, argv):
    Path(tmp_path, "program.py").write_text(PROGRAM)
    with subprocess.Popen(
        [sys.executable, "program.py", "simulate", *argv, "--workers", "2"],
        cwd=tmp_path,
        stdout=-1,
        stderr=-1,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            assert "busy" in command.stdout.readline()
            os.killpg(command.pid, signal.SIGINT)  # A terminal signals the whole group.
            _, errors = command.communicate(timeout=60)  # The pipes end when every worker has.
        except BaseException:
            os.killpg(command.pid, signal.SIGKILL)
            raise
    assert (command.returncode, errors) == (130, "")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_the_workers_end_when_the_command_is_killed(tmp_path, name):
    argv = ["-m", "machikoro", "simulate", "own_bots:sleeper", "random", "--workers", "2"]
    options = {"cwd": tmp_path, "stdout": -1, "stderr": -1, "start_new_session": True}
    with subprocess.Popen([sys.executable, *argv], **options) as command:
        try:
            assert b"busy" in command.stdout.readline()
            command.send_signal(getattr(signal, name))
            command.communicate(timeout=60)  # The pipes end when every worker has.
        except BaseException:
            os.killpg(command.pid, signal.SIGKILL)
            raise
