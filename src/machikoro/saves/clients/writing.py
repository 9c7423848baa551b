"""What a client may see, as plain JSON data."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from typing import Any

import attrs

from machikoro._checks import shown
from machikoro.engine.actions import Action
from machikoro.engine.events import Event, Payment
from machikoro.engine.explaining import Activation
from machikoro.engine.state import State, board_of, state_advice
from machikoro.errors import MachiKoroError, Refusal
from machikoro.rules import effects
from machikoro.rules.cards import Card, Landmark
from machikoro.rules.names import type_name
from machikoro.rules.ruleset import Rules
from machikoro.saves import snapshots

TYPED = State | Event | Refusal | Action | Activation | Card | Rules
"""What has a ``type`` key. An effect has a ``kind`` instead, as some share an action's name."""

OF_THE_STATE = (
    *("players", "active", "phase", "coins", "market", "deck", "dice", "total", "dice_to_land"),
    *("asking", "extra_turn", "is_opening", "is_chance", "is_over", "winner", "resigned"),
)
"""The keys of a state that are its attributes."""
OF_THE_BOARD = {"opening": int, "rerolled": bool, "built": bool, "extra_total": int, "earned": bool}
"""The keys that tell apart states whose attributes are the same, with their types."""

_DERIVED: tuple[tuple[Any, str, type, Callable[[Any], object]], ...] = (
    (Payment, "forgiven", int, attrgetter("forgiven")),
    (Action, "spelling", str, str),
    (Card, "name", str, attrgetter("name")),
    (Landmark, "cost", int, attrgetter("cost")),
)


def to_dict(thing: State | Event | Refusal | Action | Activation | Card | Rules) -> dict[str, Any]:
    """Return a value as plain JSON data, with no secret in it. `json_schema` describes the result.

    ``"type"`` is the class's name in snake case, and the other keys are its attributes. An action
    also has its ``"spelling"``, and a state has all that `from_dict` needs to make it again.

    Raises:
        MachiKoroError: `thing` is not a state, an event, a refusal, an action, an activation, a
            card or rules.

    >>> mk.to_dict(mk.Rolled(seat=0, dice=(3, 5), card=None))
    {'type': 'rolled', 'seat': 0, 'dice': [3, 5], 'card': None}
    >>> mk.to_dict(mk.new_game(2))["coins"]
    [2, 2]
    >>> mk.to_dict(mk.Build("cafe"))
    {'type': 'build', 'card': 'cafe', 'spelling': 'build cafe'}
    >>> mk.to_dict(mk.load_rules("online"))["establishments"]["cafe"]["rolls"]
    [3]
    """
    if not isinstance(thing, TYPED):
        raise MachiKoroError(
            "expected a state, an event, a refusal, an action, an activation, a card or rules, "
            f"not {shown(thing)}{state_advice(thing)}"
        )
    data: dict[str, Any] = _plain(thing)
    return data


@lru_cache(maxsize=256)
def keys_of(kind: type) -> Mapping[str, tuple[Any, Callable[[Any], object]]]:
    """Return the keys of a class, each with its annotation and a function that reads its value."""
    keys: dict[str, tuple[Any, Callable[[Any], object]]] = {
        field.name: (field.type, attrgetter(field.name))
        for field in attrs.fields(kind)
        if "Callable[" not in str(field.type)  # A user's function is not data.
    }
    return keys | {
        key: (hint, read) for base, key, hint, read in _DERIVED if issubclass(kind, base)
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, State):
        return {"type": "state", **_plain(_state(value))}
    if not attrs.has(type(value)):
        return value
    data = {key: _plain(read(value)) for key, (_, read) in keys_of(value.__class__).items()}
    if isinstance(value, TYPED):
        return {"type": type_name(value), **data}
    return {"kind": value.kind, **data} if isinstance(value, effects.Effect) else data


def _state(state: State) -> dict[str, object]:
    return {
        **{name: getattr(state, name) for name in OF_THE_STATE},
        "rules": state.rules.name,
        "cities": [
            {
                "establishments": city.establishments,
                "closed": city.closed,
                "landmarks": [card for card in state.rules.landmarks if card in city.landmarks],
                "invested": city.invested,
            }
            for city in state.cities
        ],
        **{name: getattr(board_of(state), name) for name in OF_THE_BOARD},
        **snapshots.write_pause(state),
    }
