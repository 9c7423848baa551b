"""The cache is never stale, and never why a program fails. A tiny kernel stands in for ours."""

import ast
import errno
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import machikoro as mk
from machikoro.fast import jit

SOURCE = "def triple(numbers):\n    return numbers[0] * 3\n"
COMPILING = (
    "machikoro: compiling the fast engine, which takes up to about two minutes; "
    "it is cached for next time"
)
UNCACHED = (
    "machikoro: compiling the fast engine without its cache, which cannot be written; "
    "set NUMBA_CACHE_DIR to a writable folder"
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run the tiny kernel as a new process would, and return the notices."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "tiny.py").write_text(SOURCE)

    def run():
        jit._say.cache_clear()
        triple = runpy.run_path(str(tmp_path / "tiny.py"), run_name="__main__")["triple"]
        assert jit.Kernel(triple)(np.array([14])) == 42
        return capsys.readouterr().err.splitlines()

    return run


def refuse(number):
    def refusal(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return refusal


def test_only_the_first_run_compiles(run):
    assert (run(), run()) == ([COMPILING], [])


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 40])
def test_a_damaged_cache_is_compiled_again_once(run, tmp_path, suffix, kept):
    run()
    (path,) = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:kept])
    assert (run(), run()) == ([COMPILING], [])


def test_with_nowhere_to_write_it_compiles_without_a_cache(run, monkeypatch):
    monkeypatch.setattr(os, "makedirs", refuse(errno.EROFS))
    assert run() == [UNCACHED]


def test_a_full_disk_is_reported_and_leaves_nothing_broken(run, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", refuse(errno.ENOSPC))
        assert run() == [COMPILING, UNCACHED]
    assert (run(), run()) == ([COMPILING], [])


def test_a_closed_standard_error_loses_only_the_notice(run, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    assert run() == []


def test_without_numbas_compiler_the_refusal_names_the_setting(run, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    with pytest.raises(mk.MachiKoroError, match="NUMBA_DISABLE_JIT"):
        run()


def test_a_mistake_in_a_kernel_is_not_blamed_on_the_cache(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    jit._say.cache_clear()
    with pytest.raises(numba.TypingError):
        jit.Kernel(lambda numbers: numbers.no_such_field)(np.array([14]))
    assert UNCACHED not in capsys.readouterr().err


SEATS = """
import numpy as np
from machikoro.fast.jit import Kernel
from machikoro.fast.kernel import chance

print(Kernel(lambda numbers: numbers[0] + chance.DRAWS)(np.array([0])))
"""


def test_a_change_in_another_file_is_compiled_in(tmp_path):
    package = tmp_path / "machikoro"
    shutil.copytree(Path(mk.__file__).parent, package, ignore=shutil.ignore_patterns("*.nb?"))
    (script := tmp_path / "seats.py").write_text(SEATS)
    assert subprocess.check_output([sys.executable, script]).strip() == b"5"
    with (package / "_checks.py").open("a") as file:
        file.write("MAX_PLAYERS = 6\n")
    assert subprocess.check_output([sys.executable, script]).strip() == b"6"


def imported_by(path, package):
    """Yield the library's files that a module imports at its top level."""
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("machikoro"):
            for name in node.names:
                whole = package.parent.joinpath(*node.module.split("."), f"{name.name}.py")
                yield whole if whole.exists() else whole.parent.with_suffix(".py")


def test_the_key_covers_all_that_compiled_code_can_import_and_no_front_end():
    package = Path(mk.__file__).parent
    files = list(package.rglob("*.py"))
    todo = [path for path in files if "machikoro.fast.jit" in path.read_text("utf-8")]
    assert package / "fast" / "kernel" / "turn.py" in todo
    reached = set()
    while todo:
        if (path := todo.pop()) not in reached:
            reached.add(path)
            todo += imported_by(path, package)
    assert reached - set(jit._FILES) == set()
    assert not {"cli", "display", "saves"} & {
        path.relative_to(package).parts[0] for path in jit._FILES
    }


TWO_SIZES = """
import sys
import numpy as np
from machikoro.fast.jit import Kernel, not_inlined

@not_inlined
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
