"""What a client may see, as plain JSON data."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeAlias

import attrs

from machikoro._checks import shown
from machikoro._findings import Advice, Mistake, Review, Rollout
from machikoro.engine.actions import Action
from machikoro.engine.debts import Settlement
from machikoro.engine.events import Event, Payment
from machikoro.engine.explaining import Activation
from machikoro.engine.state import City, State, Transition, board_of, state_advice
from machikoro.engine.summary import CardSummary
from machikoro.errors import MachiKoroError, Refusal
from machikoro.rules import effects
from machikoro.rules.cards import Card, Landmark
from machikoro.rules.names import type_name
from machikoro.rules.ruleset import Rules
from machikoro.saves import snapshots

TYPED: TypeAlias = (
    State
    | Event
    | Refusal
    | Action
    | Activation
    | Settlement
    | Card
    | Rules
    | City
    | CardSummary
    | Advice
    | Mistake
    | Review
    | Rollout
)
"""The classes whose JSON has a ``type`` key.

An effect has a ``kind`` instead, because some effects share an action's name.
"""

OF_THE_STATE = (
    *("players", "active", "phase", "coins", "market", "deck", "dice", "total", "dice_to_land"),
    *("asking", "extra_turn", "is_opening", "is_chance", "is_over", "winner", "resigned"),
)
"""The keys of a state that are its attributes."""
OF_THE_BOARD = {"opening": int, "rerolled": bool, "built": bool, "extra_total": int, "earned": bool}
"""The keys for internal `Board` fields that `State` does not expose, with their types."""

_LEFT_OUT = {
    (City, "rules"),
    *((Advice, "_state"), (Advice, "_ranking"), (Rollout, "_state"), (Rollout, "_swap")),
}


def _in_table_order(city: City) -> list[str]:
    return [card for card in city.rules.landmarks if card in city.landmarks]


def _per_round(advice: Advice) -> float | None:
    return None if advice.per_round is None else float(advice.per_round)


_DERIVED: tuple[tuple[Any, str, Any, Callable[[Any], object]], ...] = (
    (Payment, "forgiven", int, attrgetter("forgiven")),
    (Settlement, "paid", Mapping[str, int], attrgetter("paid")),
    (Settlement, "forgiven", Mapping[str, int], attrgetter("forgiven")),
    (Action, "spelling", str, str),
    (Card, "name", str, attrgetter("name")),
    (Landmark, "cost", int, attrgetter("cost")),
    (City, "landmarks", tuple[str, ...], _in_table_order),
    (Advice, "per_round", float | None, _per_round),
    (Review, "given_up", tuple[float, ...], attrgetter("given_up")),
    (Review, "drift", tuple[float, ...], attrgetter("drift")),
)


def to_dict(thing: TYPED) -> dict[str, Any]:
    """Return a value as JSON data, which `json_schema` describes. It reveals no dice or draws.

    ``"type"`` is the class's name in snake case, and the other keys are its attributes. An action
    also has ``"spelling"``, which is ``str(action)``, and a state has all that `from_dict` needs.
    In JSON, every key is a string, so a `Settlement` has seat 1 as ``"1"``.

    Raises:
        MachiKoroError: `thing` is not a state, a city, an event, a refusal, an action, an
            activation, a settlement, a card, rules, a card's summary, or a value from
            `machikoro.analysis` or `machikoro.fast.rollout`.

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
            "expected one state, city, event, refusal, action, activation, settlement, card, "
            f"ruleset, card's summary, advice, mistake, review or rollout, not {shown(thing)}"
            + state_advice(thing)
            + (", or each of its .events" if isinstance(thing, Transition) else "")
        )
    data: dict[str, Any] = _plain(thing)
    return data


@lru_cache(maxsize=256)
def keys_of(kind: type) -> Mapping[str, tuple[Any, Callable[[Any], object]]]:
    """Return the JSON keys that `to_dict` writes for a class, each with its type and getter."""
    keys: dict[str, tuple[Any, Callable[[Any], object]]] = {
        field.name: (field.type, attrgetter(field.name))
        for field in attrs.fields(kind)
        if "Callable[" not in str(field.type)  # A user's function is not data.
        if (kind, field.name) not in _LEFT_OUT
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
        return {str(key): _plain(item) for key, item in value.items()}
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
        "cities": state.cities,
        **{name: getattr(board_of(state), name) for name in OF_THE_BOARD},
        **snapshots.write_pause(state),
    }
