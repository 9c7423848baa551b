"""Validation of arguments, and helpers for error messages."""

import json
import operator
import re
import reprlib
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from typing import Any, TypeVar

from machikoro.errors import MachiKoroError, MissingExtraError

T = TypeVar("T")

MIN_PLAYERS = 2
MAX_PLAYERS = 5
CERTAIN = 1 - 1e-12
"""A chance above this is a certain win. A sum over all throws can miss 1 by a rounding error."""
Z_95 = 1.959964
"""The z-score of a 95% confidence interval: its half-width in standard errors."""


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        repr(x)  # For a huge number, newer Pythons would give its address instead of this error.
        return super().repr_int(x, level)


_SHORT = _Short()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlevel = 2


# What could move a terminal's cursor, override the text direction, or be illegal in XML.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def decoded(raw: bytes) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, as `json.loads` would read it."""
    return raw.decode(json.detect_encoding(raw), "surrogatepass")


def plain(text: str) -> str:
    """Return text from a user as one line with no control characters."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def visible(text: str) -> str:
    """Return text without invisible characters, such as soft hyphens and variation selectors."""
    # In Thai, Lao, Burmese and Khmer, a zero-width space is what separates two words.
    text = re.sub("(?<=[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff])\u200b", " ", text)
    return re.sub(
        r"[^\w\x00-\x7f]", lambda found: "" if _is_invisible(found[0]) else found[0], text
    )


def _is_invisible(character: str) -> bool:
    name = unicodedata.name(character, "")
    return unicodedata.category(character) == "Cf" or "VARIATION SELECTOR" in name


def fold(name: str) -> str:
    """Normalize a name for lookup, ignoring case, accents, apostrophes and spacing."""
    name = visible(name)
    bare = re.sub("[\u0300-\u036f'\u2019]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"[\s_\u2010-\u2015-]+", "_", bare.strip())


def shown(value: object) -> str:
    """Quote a value for a message: short, on one line, with control characters escaped."""
    try:
        return plain(_SHORT.repr(value))  # A caller's own class may not escape them.
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def hint(word: object, known: Iterable[str], instead: Mapping[str, str] | None = None) -> str:
    """Return "; did you mean ...?" for the known word nearest to `word`, if one is near.

    `instead` gives what to suggest in place of each known word, such as a card's id for its name.
    """
    from difflib import get_close_matches  # Only errors need it, and it is slow to import.

    if not isinstance(word, str):
        return ""
    nearest = get_close_matches(word[:60].casefold(), list(known), n=1)
    if not nearest:
        return ""
    return f"; did you mean {shown(instead[nearest[0]] if instead else nearest[0])}?"


def as_integer(value: Any) -> int | None:
    """Return a Python or NumPy integer as an int, or ``None`` for a bool or any other value."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole(value: object, what: str, low: int = 0, high: int | None = None) -> int:
    """Validate an integer from `low` to `high` and return it. `what` names it in the error."""
    number = as_integer(value)
    if number is None or number < low or (high is not None and number > high):
        bounds = f"of {low} or more" if high is None else f"from {low} to {high}"
        raise MachiKoroError(f"{what} must be a whole number {bounds}, not {shown(value)}")
    return number


def number_range(text: str) -> range:
    """Return the numbers of a text such as "3" or "2-5". Any other text gives an empty range."""
    ends = re.fullmatch(r"([0-9]{1,9})(?:\s*[-\u2010-\u2015\u2212]\s*([0-9]{1,9}))?", text.strip())
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else range(0)


def listed(values: object, what: str) -> tuple[object, ...]:
    """Return an iterable argument as a tuple. Raise an error for a string, a set or a mapping."""
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise MachiKoroError(f"{what} must be a list, not {shown(values)}")
    return tuple(values)


def by_seat(values: object, what: str) -> tuple[int, ...]:
    """Validate a list of coin counts, one for each seat, and return it as a tuple."""
    return tuple(
        whole(value, f"{what} of seat {seat}") for seat, value in enumerate(listed(values, what))
    )


def player_count(players: object) -> int:
    """Validate a number of players, which must be from 2 to 5, and return it."""
    return whole(players, "the number of players", MIN_PLAYERS, MAX_PLAYERS)


def reporter(progress: Callable[[T], object] | None) -> Callable[[T], object]:
    """Validate a ``progress`` callback and return it. For ``None``, return a no-op function."""
    if progress is not None and not callable(progress):
        raise MachiKoroError(f"progress must be a function, not {shown(progress)}")
    return progress or (lambda _: None)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import in the block into a `MissingExtraError` that names `extra`."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed; install the extra machikoro[{extra}]"
        ) from None
