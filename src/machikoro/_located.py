"""Validating parsed TOML or JSON, with errors that name the file and the key."""

import re
from collections.abc import Callable, Collection, Mapping
from enum import StrEnum
from typing import ClassVar, NoReturn, Self, TypeVar

import attrs

from machikoro._checks import as_integer, fold, hint, plain, shown
from machikoro.errors import MachiKoroError

Member = TypeVar("Member", bound=StrEnum)


@attrs.frozen
class Located:
    """A value, with the file and the dotted key that it came from.

    Each method that reads the value raises an error, naming both, if it has another form.
    """

    error: ClassVar[type[MachiKoroError]] = MachiKoroError

    value: object
    """The value as parsed from the file, not yet validated."""
    source: str
    """What to call the file in an error, or an empty string if there is none."""
    key: str = ""
    """The path to the value, such as ``cards.cafe.cost``, or an empty string for the whole file."""

    def fail(self, problem: str) -> NoReturn:
        """Raise an error about this value."""
        raise self.error(plain(": ".join(filter(None, (self.source, self.key, problem))))) from None

    def expected(self, what: str, suggestion: str = "") -> NoReturn:
        """Raise the error "expected `what`, not <this value>", followed by `suggestion`."""
        self.fail(f"expected {what}, not {shown(self.value)}{suggestion}")

    def child(self, key: str, value: object = None) -> Self:
        """Return `value`, located under `key` in this table."""
        part = key if re.fullmatch(r"[\w-]{1,60}", key) else shown(key)
        return type(self)(value, self.source, f"{self.key}.{part}" if self.key else part)

    def table(self, keys: Collection[str] | None = None) -> dict[str, Self]:
        """Read a table. If `keys` are given, any other key is an error."""
        if not isinstance(self.value, Mapping) or not all(isinstance(k, str) for k in self.value):
            self.expected("a table")
        by_key = {key: self.child(key, item) for key, item in self.value.items()}
        for key, located in by_key.items():
            if keys is not None and key not in keys:
                located.fail(
                    f"unknown key{hint(key, keys) or '; expected one of ' + ', '.join(keys)}"
                )
        return by_key

    def record(self, keys: Collection[str]) -> dict[str, Self]:
        """Read a table that has exactly these keys."""
        by_key = self.table(keys)
        if missing := [key for key in keys if key not in by_key]:
            self.fail(f"lacks {', '.join(missing)}")
        return by_key

    def items(self) -> list[Self]:
        """Read a list. A single value is read as a list of one item."""
        if not isinstance(self.value, list | tuple):
            return [self]
        return [type(self)(item, self.source, self.key) for item in self.value]

    def whole(self, low: int = 0, high: int | None = None) -> int:
        """Read a whole number."""
        number = as_integer(self.value)
        if number is None or number < low or (high is not None and number > high):
            bounds = f"of {low} or more" if high is None else f"from {low} to {high:,}"
            self.expected(f"a whole number {bounds}")
        return number

    def flag(self) -> bool:
        """Read true or false."""
        if not isinstance(self.value, bool):
            self.expected("true or false")
        return self.value

    def text(self) -> str:
        """Read a string that is not blank."""
        if not isinstance(self.value, str) or not self.value.strip():
            self.expected("some text")
        if re.search("[\ud800-\udfff]", self.value):
            self.expected("valid Unicode text")
        return self.value.strip()

    def word(self, known: Collection[str]) -> str:
        """Read a string that must be one of `known`, ignoring letter case."""
        word = fold(self.value) if isinstance(self.value, str) else ""
        if word not in known:
            # Of two opposites, the nearer spelling may be the wrong one, as for "anticlockwise".
            nearest = hint(word, known) if len(known) > 2 else ""
            self.expected(f"one of {', '.join(known)}", nearest)
        return word

    def member(self, kind: type[Member]) -> Member:
        """Read a member of an enumeration."""
        return kind(self.word([member.value for member in kind]))

    def card(self, find: Callable[[object], str]) -> str:
        """Read a card's id or name, and return the id that `find` gives for it."""
        try:
            return find(self.value)
        except MachiKoroError as error:
            self.fail(str(error))
