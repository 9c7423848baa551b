"""The cache is never stale, and never why a program fails. A tiny kernel stands in for ours."""

import errno
import os
import runpy
import subprocess
import sys
import tempfile
from types import FunctionType, SimpleNamespace

import numba
import numpy as np
import pytest

import machikoro as mk
from machikoro import _checks
from machikoro._arrays import codes, observation
from machikoro._players import appraisal, rating
from machikoro.fast import jit as compiling
from machikoro.fast.jit import Kernel
from machikoro.fast.kernel import (
    board,
    caching,
    chance,
    games,
    payouts,
    stepping,
    tables,
)

SOURCE = "def triple(numbers):\n    return numbers[0] * 3\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the tiny kernel as a new process would, and return the notices."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "tiny.py").write_text(SOURCE)

    def run():
        caching._say.cache_clear()
        triple = runpy.run_path(str(tmp_path / "tiny.py"), run_name="__main__")["triple"]
        assert Kernel(triple)(np.array([14])) == 42
        return capsys.readouterr().err.splitlines()

    return run


def refuse(number):
    def refusal(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return refusal


def test_only_the_first_run_compiles(run):
    assert run() == ["machikoro: compiling the fast engine; it is cached for next time"]
    assert run() == []


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_rebuilt(run, tmp_path, suffix, kept):
    run()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:kept])
    (notice,) = run()
    assert "its cache could not be read" in notice
    assert run() == []


def test_with_nowhere_to_write_it_compiles_without_a_cache(run, monkeypatch):
    monkeypatch.setattr(os, "makedirs", refuse(errno.EROFS))
    (notice,) = run()
    assert "without a cache; to keep it, set NUMBA_CACHE_DIR" in notice


def test_a_cache_is_read_from_a_folder_that_cannot_be_written(run, monkeypatch):
    run()
    monkeypatch.setattr(tempfile, "TemporaryFile", refuse(errno.EROFS))
    assert run() == []


def test_a_full_disk_is_reported_and_leaves_nothing_broken(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse(errno.ENOSPC))
        assert f"could not be cached ({os.strerror(errno.ENOSPC)})" in run()[-1]
    assert (len(run()), run()) == (1, [])


def test_a_closed_standard_error_loses_only_the_notice(run, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    assert run() == []


def test_without_numbas_compiler_the_refusal_names_the_setting(run, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    with pytest.raises(mk.MachiKoroError, match="NUMBA_DISABLE_JIT"):
        run()


def test_a_newer_numba_compiles_in_its_own_way(monkeypatch):
    monkeypatch.setattr(numba, "version_info", SimpleNamespace(short=(99, 0)))
    monkeypatch.setattr(compiling, "_PartCompiler", None)

    @compiling.compiled
    def double(number):
        return number * 2

    assert numba.njit(lambda: double(21))() == 42


def stamps():
    kernels = {"games": games.play_games, "advance": stepping.advance, "look": stepping.look_ahead}
    return {name: caching.stamped(each.function, ()).__qualname__ for name, each in kernels.items()}


def edited(function):
    """Return a function with one of its numbers changed."""
    constants = [c + 1 if type(c) in (int, float) else c for c in function.__code__.co_consts]
    return FunctionType(function.__code__.replace(co_consts=tuple(constants)), function.__globals__)


def reworded(function):
    """Return a function with another docstring, further down its file."""
    code = function.__code__
    code = code.replace(co_consts=("Reworded.", *code.co_consts[1:]), co_firstlineno=999)
    return FunctionType(code, function.__globals__)


@pytest.mark.parametrize(
    ("module", "name", "change", "stale"),
    [
        (payouts, "_tax", edited, {"games", "advance", "look"}),
        (appraisal, "_note_rounds", edited, {"games"}),
        (codes, "parts", edited, {"games", "advance", "look"}),
        (rating, "_DECISIVE", float.__neg__, {"games"}),
        (observation, "CEILING", int.__neg__, {"advance", "look"}),
        (tables, "LEVY", int.__neg__, {"games", "advance", "look"}),
        (chance, "DRAWS", int.__neg__, {"games", "advance"}),  # It comes from MAX_PLAYERS.
        (chance, "_STEP", np.uint64.__invert__, {"games", "advance"}),
        (board, "refresh_landmarks", reworded, set()),
        (payouts, "share", reworded, set()),
        (observation, "slices", edited, set()),
        (_checks, "whole", edited, set()),
    ],
)
def test_the_stamp_covers_just_what_is_compiled_in(monkeypatch, module, name, change, stale):
    before, old = stamps(), getattr(module, name)
    if isinstance(old, FunctionType):
        monkeypatch.setattr(old, "__code__", change(old).__code__)
    else:
        monkeypatch.setattr(module, name, change(old))
    assert {name for name, stamp in stamps().items() if stamp != before[name]} == stale


def test_the_stamp_holds_no_address_that_would_differ_between_processes():
    for kernel in (games.play_games, stepping.advance, stepping.look_ahead, stepping.ask_player):
        assert " at 0x" not in repr(list(caching.ingredients(kernel.function, set())))


TWO_SIZES = """
import sys
import numpy as np
from machikoro.fast.jit import Kernel, apart

@apart
def last(record):
    total = 0
    for place in range(len(record.numbers)):
        total = (total * 7 + record.numbers[place]) % 1000
{padding}
    return record.last

@Kernel
def read(records):
    return last(records[0]) + last(records[1])

for size in map(int, sys.argv[1:]):
    records = np.zeros(2, [("numbers", "i8", size), ("last", "i8")])
    records["last"] = 21
    assert read(records) == 42
""".format(padding="    record.numbers[total & 1] += total\n    total += record.numbers[0]\n" * 40)


def test_code_for_two_sizes_of_record_can_be_cached_apart_and_loaded_together(tmp_path):
    """The padding keeps LLVM from inlining the part, which then has a symbol that could clash."""
    (script := tmp_path / "sizes.py").write_text(TWO_SIZES)
    for sizes in (["2"], ["9"], ["2", "9"]):
        subprocess.run([sys.executable, script, *sizes], check=True, capture_output=True)
