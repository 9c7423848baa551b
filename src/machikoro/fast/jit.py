"""How functions get compiled: `compiled` and `apart` mark parts, and `Kernel` an entry point.

A part is translated for LLVM once in a process, which is most of the wait. Each entry point then
optimizes and caches its own copy of the parts that it calls, which takes a few seconds more. It
should reach a large part, such as ``play``, from one place only, because every call is inlined.
"""

import copy
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from inspect import isfunction
from typing import Any, Generic, ParamSpec, TypeVar

import numba
from numba.core.compiler import Compiler
from numba.extending import overload

from machikoro._arrays import codes, inputs, observation
from machikoro._players import appraisal, rating, throws
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel import caching
from machikoro.fast.stopping import check_stop

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
R = TypeVar("R")

# Compiled code allocates nothing, so it needs no reference counting (`_nrt`).
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
# `_PartCompiler` reaches into numba, and has been tried on 0.60 and on this version. A newer one
# compiles in numba's own way, which gives the same results after a longer wait.
_NEWEST_TRIED = (0, 68)
_POLL_SECONDS = 0.1


class _PartCompiler(Compiler):  # type: ignore[misc]
    """Translates a part without optimizing it or making machine code of it.

    numba would do both for every part, with all that it calls inlined, and so again at every level
    of calls. Only the entry point's machine code is ever run.
    """

    def define_pipelines(self) -> Any:
        codegen = copy.copy(self.state.targetctx.codegen())
        codegen.set_env = lambda name, env: None
        self.state.library = library = codegen.create_library("part")
        library._optimize_functions = lambda module: None
        library._optimize_final_module = lambda: None
        library._finalize_final_module = lambda: setattr(library, "_finalized", True)
        library.get_pointer_to_function = lambda name: 0
        return super().define_pipelines()


def compiled(function: F) -> F:
    """Let compiled code call a function, and inline it. To Python it stays the same function."""
    return _part(function, inline=True)


def apart(function: F) -> F:
    """Like `compiled`, for a large function that is slow or seldom called, and is not inlined.

    LLVM's time grows faster than the size of a function: with everything inlined into one, it
    takes several times as long, for games that are about a seventh faster.
    """
    return _part(function, inline=False)


def vectorized(function: F) -> F:
    """Mark a part whose floats may be summed in any order. Only a private one is inlined."""
    return _part(function, inline=function.__name__.startswith("_"), fastmath=True)


def _part(function: F, *, inline: bool, fastmath: bool = False) -> F:
    compiler = _PartCompiler if numba.version_info.short <= _NEWEST_TRIED else Compiler
    options = {**_OPTIONS, "pipeline_class": compiler, "forceinline": inline, "fastmath": fastmath}
    # numba's symbols tell records apart only within one process. Without the types in its name, a
    # part cached for one size of record would be called in place of that for the other.
    overload(function, options, strict=False)(lambda *types: caching.renamed(function, types))
    return function


class Kernel(Generic[P, R]):
    """A compiled function that Python calls. It runs without the GIL.

    Its first argument is the record of the rules, whose size decides the types of all the others.
    The first call for each size loads or compiles it. That happens on a thread of its own, because
    LLVM does not hear Ctrl-C, and so that an interrupted caller finds it done next time.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self._by_size: dict[object, Future[Callable[P, R]]] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the function.

        Raises:
            MachiKoroError: numba's compiler is switched off.
        """
        rules: Any = args[0]
        future = self._by_size.get(rules.dtype) or self._start(rules.dtype, args)
        while not future.done():
            check_stop()
            wait([future], _POLL_SECONDS)
        return future.result()(*args, **kwargs)

    def _start(self, size: object, args: tuple[object, ...]) -> Future[Callable[P, R]]:
        if numba.config.DISABLE_JIT:
            raise MachiKoroError(
                "the fast engine cannot run while NUMBA_DISABLE_JIT is set; "
                "unset it, or use the core engine"
            )
        future: Future[Callable[P, R]] = Future()

        def prepare() -> None:
            try:
                future.set_result(self._compile(tuple(map(numba.typeof, args))))
            except BaseException as error:
                del self._by_size[size]  # The next call tries again.
                future.set_exception(error)

        if (first := self._by_size.setdefault(size, future)) is future:
            threading.Thread(target=prepare, name="machikoro compiler", daemon=True).start()
        return first

    def _compile(self, signature: tuple[object, ...]) -> Any:
        function = caching.stamped(self.function, (signature, _OPTIONS))
        dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
        dispatcher._cache = caching.ForgivingCache(function)
        dispatcher.compile(signature)
        return dispatcher


# The code that the core runs as plain Python, and that is compiled as it stands.
_LARGE = (appraisal.appraise, throws.note_rolls, rating._answer)
compiled(codes.code)
compiled(codes.parts)
compiled(inputs.level_of)
compiled(inputs.city_levels)
compiled(inputs._income)
for _module in (appraisal, observation, rating, throws):
    for _value in vars(_module).values():
        if isfunction(_value) and _value.__module__ == _module.__name__:
            _part(_value, inline=_value not in _LARGE)
