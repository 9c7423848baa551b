"""Whether one API, as ``tests/surface.py`` writes it, still serves the callers of another."""

import ast
import re

WIDER = {
    "Sequence": ("Collection", "Iterable"),
    "Collection": ("Iterable",),
    "int": ("SupportsIndex", "float"),
    "Path": ("PathLike",),
}
INVARIANT = ("list", "dict", "set", "Callable")


def broken(released, today):
    """Return the released lines that no line of today's stands in for."""
    return [
        old for old in released if old not in today and not any(_serves(new, old) for new in today)
    ]


def _serves(new, old):
    (name, was), (new_name, now) = (
        re.fullmatch(r"((?:class |type )?[\w.]+)(.*)", line).groups() for line in (old, new)
    )
    if name != new_name:
        return False
    if name.startswith("class ") and not was:  # Its constructor was not public.
        return True
    if was.startswith("(") and now.startswith("("):
        return _takes_the_same_calls(
            *(ast.parse(f"def f{text}: ...").body[0] for text in (now, was))
        )
    if was.startswith(":") and now.startswith(":"):
        return _fits(_type(now[2:]), _type(was[2:]))
    return name.startswith("type ") and _fits(_type(was[3:]), _type(now[3:]))


def _takes_the_same_calls(new, old):
    was, now = _parameters(old.args), _parameters(new.args)
    for name, (place, hint, default) in was.items():
        if name not in now:
            return False
        new_place, new_hint, new_default = now[name]
        if place not in (None, new_place) or default not in (None, new_default):
            return False
        if not _fits(hint, new_hint):
            return False
    lost_its_keyword = len(new.args.posonlyargs) > len(old.args.posonlyargs)
    required = [name for name in now.keys() - was.keys() if now[name][2] is None]
    return not lost_its_keyword and not required and _returns_as_well(new.returns, old.returns)


def _returns_as_well(new, old):
    """A result may say ``Any`` for ``object``, even in a dict: that only allows the caller more."""
    return _fits(new, old) or (
        None not in (new, old)
        and re.sub(r"\bAny\b", "object", ast.unparse(new)) == ast.unparse(old)
    )


def _parameters(args):
    """Return each parameter's place (``None`` if keyword-only), type and default, by name."""
    by_place = [*args.posonlyargs, *args.args]
    places = [*range(len(by_place)), *[None] * len(args.kwonlyargs)]
    defaults = [*[None] * (len(by_place) - len(args.defaults)), *args.defaults, *args.kw_defaults]
    found = {
        arg.arg: (place, arg.annotation, default and ast.unparse(default))
        for arg, place, default in zip(by_place + args.kwonlyargs, places, defaults, strict=True)
    }
    for stars, arg in (("*", args.vararg), ("**", args.kwarg)):
        if arg:
            found[stars] = (len(by_place) if stars == "*" else None, arg.annotation, "empty")
    return found


def _type(text):
    return ast.parse(text, mode="eval").body


def _fits(narrow, wide):
    """Return whether every value of one type is a value of another."""
    if narrow is None or wide is None:
        return narrow is wide
    if isinstance(narrow, ast.BinOp):
        return _fits(narrow.left, wide) and _fits(narrow.right, wide)
    if isinstance(wide, ast.BinOp):
        return _fits(narrow, wide.left) or _fits(narrow, wide.right)
    if ast.unparse(wide) in (ast.unparse(narrow), "object", "Any"):
        return True
    (name, args), (wide_name, wide_args) = _generic(narrow), _generic(wide)
    if name in INVARIANT or wide_name not in (name, *WIDER.get(name, ())):
        return False
    return not args or (len(args) == len(wide_args) and all(map(_fits, args, wide_args)))


def _generic(hint):
    if not isinstance(hint, ast.Subscript):
        return ast.unparse(hint), []
    args = hint.slice.elts if isinstance(hint.slice, ast.Tuple) else [hint.slice]
    return ast.unparse(hint.value), args
