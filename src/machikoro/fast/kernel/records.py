"""Classes as NumPy records.

Compiled code passes a record as one pointer, where a tuple of arrays would be copied and
reference-counted at every call. A record's size is fixed, so there are two sizes, which compile
separately: one for rules of fewer than 64 cards, and one for all the others.
"""

from functools import cache
from typing import Any, TypeAlias, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

Records: TypeAlias = NDArray[Any]


@cache
def _dtype(kind: type, cards: int) -> np.dtype[Any]:
    fields = []
    for name, hint in get_type_hints(kind, include_extras=True).items():
        _, scalar, *axes = get_args(hint) or (None, {int: "i8", float: "f8"}[hint])
        sizes = {"cards": cards, "steps": 5 * cards, "options": 8 * cards}
        fields.append((name, scalar, tuple(sizes.get(axis, axis) for axis in axes)))
    return np.dtype(fields, align=True)


def blank(kind: type, cards: int, count: int = 1) -> Records:
    """Return zeroed records with the annotated fields of a class, sized for `cards` cards."""
    return np.zeros(count, _dtype(kind, 64 if cards < 64 else 512))


def fill(records: Records, index: int, values: dict[str, Any]) -> None:
    """Set ``records[name][index] = value`` for each item of `values`.

    `records` is an array of records, or a single record whose fields are arrays. A list may be
    shorter than its field, and a list of lists may be ragged.
    """
    for name, value in values.items():
        _put(records[name], index, value)


def _put(array: Records, index: int, value: Any) -> None:
    if not isinstance(value, list | tuple):
        array[index] = value
    elif value and isinstance(value[0], list | tuple):
        for place, row in enumerate(value):
            _put(array[index], place, row)
    elif value:
        array[index, : len(value)] = value
