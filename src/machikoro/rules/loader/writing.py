"""Rules as the plain data of a rules file."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

import attrs

from machikoro.rules import effects
from machikoro.rules.loader.vocabulary import CLASSES, used_fields
from machikoro.rules.ruleset import Rules


def is_subclassed(value: object) -> bool:
    """Return whether a value's class is a user's subclass of the rules, a card or an effect."""
    return isinstance(value, CLASSES) and type(value) not in CLASSES


def to_data(value: Any, *, with_code: bool = False) -> Any:
    """Return rules, a card or an effect as the dicts and lists that the loader reads.

    The function of a custom effect is left out, so that the result is JSON, unless `with_code`.
    Data cannot say what a subclass adds, so its instance is left as it is for the loader to refuse.
    """
    if attrs.has(type(value)) and not is_subclassed(value):
        data: dict[Any, Any] = {"kind": value.kind} if isinstance(value, effects.Effect) else {}
        for field, item in used_fields(value):
            if isinstance(value, effects.Custom) and field.name == "pay":
                data |= {"pay": item} if with_code else {}
            elif field.name != "id":
                data[field.alias] = to_data(item, with_code=with_code)
        return data
    if isinstance(value, Mapping):
        return {key: to_data(item, with_code=with_code) for key, item in value.items()}
    if isinstance(value, tuple):
        return [to_data(item, with_code=with_code) for item in value]
    return value.value if isinstance(value, Enum) else value


def differences(old: Rules, new: Rules) -> dict[str, Any]:
    """Return what `new` changes, as a rules file's data. A changed card is given in full."""
    before, after = to_data(old, with_code=True), to_data(new, with_code=True)
    changes = {key: value for key, value in after.items() if value != before.get(key)}
    for key in changes.keys() & {"cards", "landmarks"}:
        changes[key] = {c: keys for c, keys in after[key].items() if keys != before[key].get(c)}
    changes |= {
        field.alias: to_data(getattr(new, field.name))  # `to_data` leaves some defaults out.
        for field in attrs.fields(Rules)
        if field.alias in before.keys() - after.keys()
    }
    if removed := [card for card in old.cards if card not in new.cards]:
        changes["remove"] = removed
    return {key: value for key, value in changes.items() if value != {}}
