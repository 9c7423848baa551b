"""The public API as text. After adding to it, run ``python -m tests.surface`` with every extra."""

import enum
import inspect
from importlib import import_module
from pathlib import Path

import attrs

FOLDER = Path(__file__).parent / "data" / "api"
CORE = ["", ".effects", ".display", ".odds", ".bots", ".arena", ".testing"]
MADE_BY_THE_LIBRARY = {"State", "City", "Rules", "Establishment", "Landmark", "Svg"}


def signature(function):
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters))


def members(kind):
    names = set()
    for base in kind.__mro__:
        if base.__module__.startswith("machikoro"):
            names |= {*vars(base), *inspect.get_annotations(base)}
    return sorted(name for name in names if not name.startswith("_"))


def lines(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif inspect.isclass(value):
        built = attrs.has(value) or "__init__" in vars(value)
        called = signature(value) if built and name not in MADE_BY_THE_LIBRARY else ""
        yield f"class {name}{called}"
        bases = [base.__name__ for base in value.__bases__ if base is not object]
        yield from (f"{name} is a {base}" for base in bases if not base.startswith("_"))
        for member in members(value):
            method = getattr(value, member, None)
            is_method = inspect.isfunction(method) or inspect.ismethod(method)
            yield f"{name}.{member}{signature(method) if is_method else ''}"
    else:
        yield name + (signature(value) if inspect.isfunction(value) else "")


def describe(part):
    module = import_module(f"machikoro{part}")
    return [line for name in sorted(module.__all__) for line in lines(name, getattr(module, name))]


def recorded(part):
    return (FOLDER / f"machikoro{part}.txt").read_text().splitlines()


if __name__ == "__main__":
    for part in (*CORE, ".fast", ".envs"):
        (FOLDER / f"machikoro{part}.txt").write_text("\n".join(describe(part)) + "\n")
