"""Converting rules to the dicts and lists of a rules file."""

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
    An instance of a user's subclass has no data form, so it is left for the loader to reject.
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
    """Return the rules-file keys and values in which `new` differs from `old`."""
    changes = _changed_keys(old, new)
    for key, section in (("cards", "establishments"), ("landmarks", "landmarks")):
        before, after = getattr(old, section), getattr(new, section)
        changes[key] = {
            name: _changed_keys(before[name], card)
            if name in before
            else to_data(card, with_code=True)
            for name, card in after.items()
            if card != before.get(name)
        }
    if removed := [card for card in old.cards if card not in new.cards]:
        changes["remove"] = removed
    return {key: value for key, value in changes.items() if value != {}}


def differing_keys(old: Rules, new: Rules) -> list[str]:
    """Return the keys of a rules file in which two different rulesets differ, for a message."""
    changes = differences(old, new)
    if changes.pop("remove", None):
        changes.setdefault("cards")
    return [*changes] or ["the order of the cards"]


def _changed_keys(old: Any, new: Any) -> dict[str, Any]:
    """Return the fields of some rules or of a card that have changed, with their new data."""
    return {
        field.alias: to_data(getattr(new, field.name), with_code=True)
        for field in attrs.fields(type(new))
        if getattr(new, field.name) != getattr(old, field.name)
    }
