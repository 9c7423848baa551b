"""Mutation testing of the engine and the loader: ``nox -s mutation [-- engine/debts.py ...]``.

mutmut makes the mutants, and this pytest plugin tries them. ``mutmut run`` would start pytest anew
for each one, and would let it inherit what unmutated code has left in the package's caches. Here
the tests are collected once, and each mutant gets a forked process with empty caches. No file is
changed, so the survivors are printed.

Every function and method is mutated, decorated ones included. Statements at the top of a module
or a class, and the data files, are not. Tests that use Hypothesis or start another
process are left out.
"""

import ast
import difflib
import functools
import gc
import importlib
import os
import resource
import signal
import sys
import tempfile
import textwrap
import time
from collections import Counter, defaultdict
from pathlib import Path
from types import FunctionType

import libcst
import pytest
from mutmut.mutation.file_mutation import create_mutations, deep_replace

import machikoro

PACKAGE = Path(machikoro.__file__).parent
TESTS = Path(__file__).parents[1] / "tests"
FOLDERS = ("engine", "rules")
SECONDS_PER_TEST = 3
MAX_MEMORY = 2**31
SCRATCH = tempfile.TemporaryDirectory()


class Mutant:
    """One change to one function."""

    def __init__(self, path, definition, function, mutation):
        self.path, self.function, self.mutation = path, function, mutation
        span = mutation.source_span
        self.line = span.start_line
        *_, statement = (
            node
            for node in ast.walk(definition)
            if isinstance(node, ast.stmt) and node.lineno <= self.line <= node.end_lineno
        )
        last = definition.end_lineno if statement is definition else span.end_line
        self.places = [(str(path), line) for line in range(statement.lineno, last + 1)]

    def sources(self):
        """Return the text of the function before and after the change."""
        old = self.mutation.contained_by_top_level_function
        new = deep_replace(old, self.mutation.original_node, self.mutation.mutated_node)
        return libcst.Module([old]).code, libcst.Module([new]).code

    def __str__(self):
        _, _, *diff = difflib.unified_diff(*map(str.splitlines, self.sources()), n=0)
        changed = [f"  {line[0]} {line[1:].strip()}" for line in diff if line[0] != "@"]
        return "\n".join([f"{self.path.relative_to(PACKAGE)}:{self.line}", *changed])


def rewrite(function, source):
    """Change a function in place, so that every reference to it sees the change."""
    scope = {}
    if function.__closure__:  # It calls `super()`, which needs the cell that a class gives it.
        method = textwrap.indent(f"{source}    __class__\n", "    ")
        source = f"class _:\n{method}{function.__name__} = _.{function.__name__}"
    exec(f"from __future__ import annotations\n{source}", function.__globals__, scope)
    for part in ("__code__", "__defaults__", "__kwdefaults__"):
        setattr(function, part, getattr(scope[function.__name__], part))


def mutants_of(path):
    source = path.read_text(encoding="utf-8")
    functions = {
        thing.__code__.co_firstlineno: thing
        for thing in gc.get_objects()
        if type(thing) is FunctionType
        and thing.__code__.co_filename == str(path)
        and "<" not in thing.__code__.co_qualname
    }
    definitions = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.FunctionDef)]
    lines = source.splitlines(keepends=True)
    for definition in definitions:
        for decorator in definition.decorator_list:  # mutmut passes over what is decorated.
            lines[decorator.lineno - 1] = "\n"

    for mutation in create_mutations(str(path), "".join(lines))[1]:
        if isinstance(mutation.contained_by_top_level_function, libcst.FunctionDef):
            line = mutation.source_span.start_line
            definition = next(d for d in definitions if d.lineno <= line <= d.end_lineno)
            first = min(node.lineno for node in (definition, *definition.decorator_list))
            yield Mutant(path, definition, functions[first], mutation)


def package_caches():
    kind = type(functools.cache(int))
    return [c for c in gc.get_objects() if type(c) is kind and c.__module__.startswith("machikoro")]


def clear(caches):
    for cache in caches:
        cache.cache_clear()
    machikoro.rules.loader.loading._BUNDLED_IDS.clear()


def run(test):
    """Call a test, without the cost of pytest's reports. Its only fixture can be `tmp_path`."""
    arguments = test.callspec.params if hasattr(test, "callspec") else {}
    if "tmp_path" in test.fixturenames:
        arguments = {**arguments, "tmp_path": Path(tempfile.mkdtemp(dir=SCRATCH.name))}
    test.obj(**arguments)


def trace(tests, caches):
    """Return the tests that can notice a change to each line.

    A line that runs while a cache is filled bears on later tests too, which only read the cache.
    So it gets every test of its folder.
    """
    fillers = [cache.__wrapped__ for cache in caches]
    fillers = {(f.__init__ if isinstance(f, type) else f).__code__ for f in fillers}
    reach, cached, filling, package = defaultdict(set), set(), [], str(PACKAGE)

    def on_call(frame, event, arg):
        if not frame.f_code.co_filename.startswith(package):
            return None
        if frame.f_code in fillers:
            filling.append(frame)
        return on_line

    def on_line(frame, event, arg):
        if event == "line":
            place = frame.f_code.co_filename, frame.f_lineno
            reach[place].add(test)
            if filling:
                cached.add(place)
        elif event == "return" and filling and filling[-1] is frame:
            filling.pop()
        return on_line

    clear(caches)
    for test in tests:
        sys.settrace(on_call)
        try:
            run(test)
        finally:
            sys.settrace(None)
    by_folder = {
        name: {t for t in tests if t.path.is_relative_to(TESTS / name)} for name in FOLDERS
    }
    for place in cached:
        reach[place] |= by_folder.get(Path(place[0]).parent.name, set())
    return reach


def attempt(sources, tests):
    """Run tests in a fork with some functions rewritten. Return the verdict and the last test."""
    reader, writer = os.pipe()
    child = os.fork()
    if not child:
        status = 2
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
            for function, source in sources.items():
                rewrite(function, source)
            status = 1
            for test in tests:
                os.write(writer, b".")
                signal.setitimer(signal.ITIMER_PROF, SECONDS_PER_TEST)
                run(test)
            status = 0
        finally:
            os._exit(status)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        started = len(pipe.read())
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    verdict = {0: "survived", 1: "killed", -signal.SIGPROF: "timed out"}.get(status, "broken")
    return verdict, tests[started - 1] if started else None


def pytest_addoption(parser):
    parser.addoption("--mutate", nargs="*", default=[], help="files such as engine/debts.py")


def pytest_runtestloop(session):
    if session.testsfailed:
        return None  # pytest reports the errors of collection.
    start, tests = time.monotonic(), list(session.items)
    paths = [PACKAGE / name for name in session.config.option.mutate]
    paths = paths or sorted(path for name in FOLDERS for path in PACKAGE.glob(f"{name}/**/*.py"))
    for path in paths:  # No test of these folders need have imported it.
        importlib.import_module(
            ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
                ".__init__"
            )
        )
    gc.unfreeze()  # The conftest has frozen what was imported, which hides it from `gc`.
    caches = package_caches()
    mutants = [mutant for path in paths for mutant in mutants_of(path)]
    reach = trace(tests, caches)
    clear(caches)
    gc.freeze()

    # The control: rewriting a function as it was, or reordering the tests, must kill nothing.
    one_each = {mutant.function: mutant for mutant in mutants}
    unchanged = {function: mutant.sources()[0] for function, mutant in one_each.items()}
    for order in (tests, tests[::-1]):
        verdict, last = attempt(unchanged, order)
        if verdict != "survived":
            pytest.exit(f"{verdict} without a mutant, at {last}", returncode=1)

    counts = Counter()
    for mutant in mutants:
        near = set().union(*(reach[place] for place in mutant.places))
        changed = {mutant.function: mutant.sources()[1]}
        verdict, last = attempt(changed, [test for test in tests if test in near])
        counts[verdict] += 1
        if verdict == "killed":  # The same test is likely to kill the next one.
            tests.remove(last)
            tests.insert(0, last)
        else:
            print(verdict, mutant, flush=True)

    SCRATCH.cleanup()
    figures = ", ".join(f"{counts[v]} {v}" for v in ("killed", "timed out", "survived", "broken"))
    seconds = time.monotonic() - start
    print(f"{len(mutants)} mutants, {len(tests)} tests, {seconds:.0f} s: {figures}")
    session.testsfailed = counts["broken"]  # The process crashed, or the mutant did not compile.
    return True
