"""Rules as the plain data of a rules file."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

import attrs


def to_data(value: Any) -> Any:
    """Return rules, a card or an effect as the dicts and lists that the loader reads."""
    if attrs.has(type(value)):
        data = {"kind": value.kind} if hasattr(value, "kind") else {}
        for field in attrs.fields(type(value)):
            item = getattr(value, field.name)
            if field.name != "id" and item is not None:
                data[field.alias] = to_data(item)
        return data
    if isinstance(value, Mapping):
        return {key: to_data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [to_data(item) for item in value]
    return value.value if isinstance(value, Enum) else value
