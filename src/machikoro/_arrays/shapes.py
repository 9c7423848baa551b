"""Types for tables that are lists in Python and fixed-size arrays when compiled.

Each gives its NumPy dtype and its shape. The axis ``"cards"`` has room for every card of the rules.
Lists of indexes are unsigned, so that numba skips its check for a negative index at each use.
"""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from machikoro._checks import MAX_PLAYERS

IntPerSeat: TypeAlias = Annotated[list[int], "i8", MAX_PLAYERS]
IntPerCard: TypeAlias = Annotated[list[int], "i4", "cards"]
FloatPerCard: TypeAlias = Annotated[list[float], "f8", "cards"]
IntPerSeatAndCard: TypeAlias = Annotated[Sequence[list[int]], "i4", MAX_PLAYERS, "cards"]
CardsPerCard: TypeAlias = Annotated[list[list[int]], "u2", "cards", "cards"]
