"""The JSON Schema of what clients see, worked out from the classes' own annotations."""

from collections.abc import Iterable, Mapping
from enum import Enum
from types import ModuleType, NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from machikoro.engine import actions, events
from machikoro.engine.host import steps
from machikoro.engine.state import City, State
from machikoro.rules import effects
from machikoro.rules.cards import Card
from machikoro.rules.names import type_name
from machikoro.saves.clients.writing import OF_THE_BOARD, OF_THE_STATE, TYPED, keys_of

_Schema: TypeAlias = dict[str, Any]

_BASES = (events.Event, actions.Action)
_SCALARS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def json_schema() -> dict[str, Any]:
    """Return a JSON Schema (2020-12) for everything that `to_dict` gives.

    It is a union discriminated by the key ``type``. ``$defs`` holds each class under its name, such
    as ``State`` and ``Payment``, and the unions ``Event``, ``Action``, ``Card`` and ``Effect``.
    An effect's name ends in ``Effect``. The schema allows no other keys, and later versions may
    add some, so take it from the version that you run.

    >>> mk.json_schema()["$defs"]["Won"]["properties"]
    {'type': {'type': 'string', 'const': 'won'}, 'seat': {'type': 'integer'}}
    """
    unions = {
        "Event": _kinds(events.Event, events),
        "Action": _kinds(actions.Action, actions, steps),
        "Card": get_args(Card),
    }
    alone = [kind for kind in get_args(TYPED) if kind not in (*get_args(Card), *_BASES)]
    everything = [*alone, *(kind for kinds in unions.values() for kind in kinds)]
    definitions = _Definitions()
    choice = definitions.choice(everything)
    for name, kinds in {**unions, "Effect": get_args(effects.Effect)}.items():
        definitions.by_name[name] = {"title": name, **definitions.choice(kinds)}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "MachiKoro",
        **choice,
        "$defs": dict(sorted(definitions.by_name.items())),
    }


def _kinds(base: type, *modules: ModuleType) -> list[type]:
    """Return the subclasses of `base` in `modules`. ``__subclasses__`` would add a user's too."""
    classes = [item for module in modules for item in vars(module).values() if type(item) is type]
    return [kind for kind in classes if issubclass(kind, base) and kind is not base]


def _reference(name: str) -> _Schema:
    return {"$ref": f"#/$defs/{name}"}


def _tag(kind: Any) -> dict[str, str]:
    """Return a class's discriminator, ``{"kind": ...}`` or ``{"type": ...}``, or else ``{}``."""
    if issubclass(kind, effects.Effect):
        return {"kind": kind.kind}
    # `type_name` takes an instance, and a blank one will do.
    return {"type": type_name(object.__new__(kind))} if issubclass(kind, TYPED) else {}


class _Definitions:
    """The ``$defs`` of the schema. Each is built when it is first referenced."""

    def __init__(self) -> None:
        self.by_name: dict[str, _Schema] = {}

    def choice(self, kinds: Iterable[type]) -> _Schema:
        """Return a ``oneOf`` schema for some classes, with an OpenAPI ``discriminator``."""
        options = {kind: self.of(kind) for kind in kinds}
        (key,) = {key for kind in options for key in _tag(kind)}
        mapping = {_tag(kind)[key]: option["$ref"] for kind, option in options.items()}
        return {
            "oneOf": [*options.values()],
            "discriminator": {"propertyName": key, "mapping": mapping},
        }

    def of(self, hint: Any) -> _Schema:
        """Return the JSON Schema for a type annotation. A dict is returned unchanged."""
        origin, arguments = get_origin(hint), get_args(hint)
        if isinstance(hint, dict):
            return hint
        if hint in _SCALARS:
            return {"type": _SCALARS[hint]}
        if hint in (effects.Act, effects.Effect):
            return _reference("Effect")
        if hint in _BASES:
            return _reference(hint.__name__)
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(argument) for argument in arguments]}
        if origin is Literal:
            return {"enum": [*arguments]}
        if origin is tuple and arguments[1:] == (...,):
            return {"type": "array", "items": self.of(arguments[0])}
        if origin is tuple:  # The only other tuples are pairs of one type.
            return {"type": "array", "items": self.of(arguments[0]), "minItems": 2, "maxItems": 2}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(arguments[1])}
        return self._class(hint)

    def _class(self, kind: Any) -> _Schema:
        name = kind.__name__ + "Effect" * issubclass(kind, effects.Effect)
        if name in self.by_name:
            return _reference(name)
        about = " ".join((kind.__doc__ or "").partition("\n\n")[0].replace("``", "`").split())
        if issubclass(kind, Enum):
            return self._define(name, about, {"type": "string", "enum": [m.value for m in kind]})
        tag = {key: {"type": "string", "const": value} for key, value in _tag(kind).items()}
        if kind is State:
            return self._record(name, about, **tag, **self._state())
        return self._record(name, about, **tag, **{k: v[0] for k, v in keys_of(kind).items()})

    def _state(self) -> dict[str, Any]:
        task = self._record("Task", "A card that is asking.", seat=int, card=str, copies=int)
        offered = self._record("Offered", "The copy offered in a swap.", card=str, closed=bool)
        resolved = self._record(
            "Resolved", "The stack that a roll has reached.", seat=int, card=str
        )
        return {
            **{key: getattr(State, key).fget.__annotations__["return"] for key in OF_THE_STATE},
            "rules": str,
            "cities": tuple[City, ...],
            **OF_THE_BOARD,
            "tasks": {"type": "array", "items": task},
            "offered": {"anyOf": [offered, self.of(NoneType)]},
            "resolved": {"anyOf": [resolved, self.of(NoneType)]},
        }

    def _record(self, name: str, about: str, /, **hints: Any) -> _Schema:
        properties = {key: self.of(hint) for key, hint in hints.items()}
        keys = {"properties": properties, "required": [*hints], "additionalProperties": False}
        return self._define(name, about, {"type": "object", **keys})

    def _define(self, name: str, about: str, schema: _Schema) -> _Schema:
        self.by_name[name] = {"title": name, "description": about, **schema}
        return _reference(name)
