"""The public API as text. After adding to it, run ``python -m tests.surface`` with every extra.

Types are written by their bare names, so moving a class between private modules changes nothing.
"""

import builtins
import enum
import inspect
import re
import sys
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import GenericAlias, NoneType, UnionType
from typing import ClassVar, ForwardRef, Literal, Union, get_args, get_origin, get_overloads

import attrs

from machikoro import effects
from machikoro.display.language import as_language

FOLDER = Path(__file__).parent / "data" / "api"
CORE = ["", ".effects", ".display", ".odds", ".analysis", ".bots", ".arena", ".testing"]
CORE += [".language_keys"]
MADE_BY_THE_LIBRARY = {
    *("State", "City", "Rules", "Establishment", "Landmark", "Svg"),
    *("Advice", "Evaluator", "Language", "Rollout"),
}
# These gain a member with each new kind of effect, so they are written by name. Widest first.
GROWING_UNIONS = ("Effect", "Act", "Perk", "Choice")


class Verbatim(str):
    __repr__ = str.__str__


class Scope(dict):
    """A module's names, with a stand-in for each that it imports only for type checkers."""

    def __missing__(self, name):
        stand_in = type(name, (), {"__class_getitem__": classmethod(GenericAlias)})
        return getattr(builtins, name, stand_in)


def type_text(hint, owner, by_name=GROWING_UNIONS):
    """Return an annotation of a function or class, the same way on every Python and NumPy."""

    def texts(hints):
        return [type_text(each, owner) for each in hints]

    origin, args = get_origin(hint), get_args(hint)
    if isinstance(hint, str | ForwardRef):
        source = hint if isinstance(hint, str) else hint.__forward_arg__
        return type_text(eval(source, {}, Scope(vars(sys.modules[owner.__module__]))), owner)
    if isinstance(hint, list):
        return f"[{', '.join(texts(hint))}]"
    if origin in (Union, UnionType):
        members, names = set(args), []
        for name in by_name:
            if (kinds := set(get_args(getattr(effects, name)))) <= members:
                members, names = members - kinds, [*names, name]
        return " | ".join(sorted(names + texts(members), key=lambda text: (text == "None", text)))
    if origin is ClassVar:
        return type_text(args[0], owner)
    if origin is Literal:
        return " | ".join(f"Literal[{value!r}]" for value in args)
    if origin is None:
        return {None: "None", NoneType: "None", ...: "..."}.get(hint) or hint.__name__.rstrip("_")
    if origin.__name__ == "ndarray":
        return f"NDArray[{type_text(get_args(args[1])[0], owner)}]"
    return f"{origin.__name__}[{', '.join(texts(args))}]"


def default_text(value):
    if isinstance(value, enum.Enum):
        return "..." if value is attrs.NOTHING else f"{type(value).__name__}.{value.name}"
    return repr(value) if isinstance(value, int | float | str | tuple | None) else "..."


def signature(function):
    def written(value, text):
        return value if value is inspect.Signature.empty else Verbatim(text(value))

    def annotation(hint):
        return written(hint, lambda hint: type_text(hint, function))

    found = inspect.signature(function)
    parameters = [
        each.replace(
            annotation=annotation(each.annotation), default=written(each.default, default_text)
        )
        for each in found.parameters.values()
    ]
    returns = found.empty if inspect.isclass(function) else annotation(found.return_annotation)
    return str(inspect.Signature(parameters, return_annotation=returns))


def signatures(name, function):
    return [name + signature(each) for each in (*get_overloads(function), function)]


def member_lines(name, kind):
    bases = [base for base in reversed(kind.__mro__) if base.__module__.startswith("machikoro")]
    hints = {
        member: (hint, base)
        for base in bases
        for member, hint in inspect.get_annotations(base).items()
    }
    for member in sorted({*hints, *(member for base in bases for member in vars(base))}):
        if member.startswith("_"):
            continue
        value = getattr(kind, member, None)
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield from signatures(f"{name}.{member}", value)
        elif isinstance(value, property | cached_property):
            getter = value.fget if isinstance(value, property) else value.func
            yield f"{name}.{member}: {type_text(getter.__annotations__['return'], getter)}"
        else:
            yield f"{name}.{member}: {type_text(*hints.get(member, (type(value), kind)))}"


def class_lines(name, kind):
    built = attrs.has(kind) or "__init__" in vars(kind)
    yield f"class {name}{signature(kind) if built and name not in MADE_BY_THE_LIBRARY else ''}"
    bases = [base.__name__ for base in kind.__mro__[1:] if base not in (object, BaseException)]
    yield from (f"{name} is a {base}" for base in bases if not base.startswith("_"))
    if hasattr(kind, "_fields"):
        yield f"{name} unpacks as {', '.join(kind._fields)}"
    yield from member_lines(name, kind)


def lines(name, value):
    if isinstance(value, enum.EnumType):
        yield from [f"{name} is a str"] if issubclass(value, str) else []
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif get_origin(value):
        yield f"type {name} = {type_text(value, None, by_name=())}"
    elif inspect.isclass(value):
        yield from class_lines(name, value)
    elif callable(value):
        yield from signatures(name, value)
    else:
        yield f"{name}: {type(value).__name__}"


def language_lines():
    """Yield each key of a language file, and each placeholder that its phrase may use."""
    for section, phrases in as_language("en")._sections.items():
        for key, phrase in phrases.items():
            names = ["", *sorted(set(re.findall(r"\{\w+\}", phrase)))]
            yield from (f"{section}.{key} {name}".strip() for name in names)


def describe(part):
    if part == ".language_keys":
        return sorted(language_lines())
    module = import_module(f"machikoro{part}")
    return [line for name in sorted(module.__all__) for line in lines(name, getattr(module, name))]


def recorded(part):
    return (FOLDER / f"machikoro{part}.txt").read_text().splitlines()


def write(folder):
    folder.mkdir(exist_ok=True)
    for part in (*CORE, ".fast", ".envs"):
        (folder / f"machikoro{part}.txt").write_text("\n".join(describe(part)) + "\n")


if __name__ == "__main__":
    write(FOLDER)
