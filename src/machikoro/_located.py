"""A value from a rules file that knows where it stands, so that it can say what is wrong."""

import re
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NoReturn, TypeVar

import attrs

from machikoro._checks import as_integer, hint, plain, shown
from machikoro.errors import MachiKoroError, RulesError
from machikoro.rules.limits import MAX_FIGURE
from machikoro.rules.loader.writing import is_subclassed, to_data
from machikoro.rules.names import NameIndex, fold

_FORMS = {
    "cards": "[cards.<id>]",
    "landmarks": "[landmarks.<id>]",
    "effect": '{ kind = "income", amount = 1 }',
    "per": '{ card = "<id>" } or { icons = ["cup"] }',
    "when": "{ doubles = true }",
}

Member = TypeVar("Member", bound=StrEnum)


@attrs.frozen
class Located:
    """A value, with the file and the dotted key that it came from.

    Each method that reads the value raises a `RulesError`, naming both, if it has another form.
    """

    value: object
    """What the file gives, not yet checked."""
    source: str
    """What to call the file in an error, or an empty string if there is none."""
    key: str = ""
    """The path to the value, such as ``cards.cafe.cost``, or an empty string for the whole file."""

    def fail(self, problem: str) -> NoReturn:
        """Raise a `RulesError` about this value."""
        raise RulesError(plain(": ".join(filter(None, (self.source, self.key, problem))))) from None

    def expected(self, what: str, suggestion: str = "") -> NoReturn:
        """Raise a `RulesError` that says what should have stood here."""
        self.fail(f"expected {what}, not {shown(self.value)}{suggestion}")

    def child(self, key: str, value: object = None) -> "Located":
        """Return `value`, located under `key` in this table."""
        part = key if re.fullmatch(r"[\w-]{1,60}", key) else shown(key)
        return Located(value, self.source, f"{self.key}.{part}" if self.key else part)

    def table(self, keys: Collection[str] | None = None) -> dict[str, "Located"]:
        """Read a table. If `keys` are given, any other key is an error."""
        if is_subclassed(self.value):
            self.fail(
                f"{shown(type(self.value).__name__)} is a subclass, and whatever it adds would be "
                "ignored; use the library's own class"
            )
        value = to_data(self.value, with_code=True) if attrs.has(type(self.value)) else self.value
        if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
            form = _FORMS.get(self.key.rpartition(".")[2], "{ key = value }")
            self.expected("a table", f"; write it as {form}")
        by_key = {key: self.child(key, item) for key, item in value.items()}
        for key, located in by_key.items():
            if keys is not None and key not in keys:
                located.fail(
                    f"unknown key{hint(key, keys) or '; expected one of ' + ', '.join(keys)}"
                )
        return by_key

    def record(self, keys: Collection[str]) -> dict[str, "Located"]:
        """Read a table that has exactly these keys."""
        by_key = self.table(keys)
        if missing := [key for key in keys if key not in by_key]:
            self.fail(f"lacks {', '.join(missing)}")
        return by_key

    def items(self) -> list["Located"]:
        """Read a list. A single value stands for a list of one."""
        if not isinstance(self.value, list | tuple):
            return [self]
        return [Located(item, self.source, self.key) for item in self.value]

    def whole(self, low: int = 0, high: int = MAX_FIGURE) -> int:
        """Read a whole number."""
        number = as_integer(self.value)
        if number is None or not low <= number <= high:
            self.expected(f"a whole number from {low} to {high:,}")
        return number

    def whole_or(self, word: str, low: int) -> int | str:
        """Read a whole number, or the one word that may stand for it."""
        if not isinstance(self.value, str):
            return self.whole(low)
        if fold(self.value) != word:
            self.expected(f"a whole number or {word!r}")
        return word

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
        """Read one of some known words, in any letter case."""
        word = fold(self.value) if isinstance(self.value, str) else ""
        if word not in known:
            self.expected(f"one of {', '.join(known)}", hint(word, known))
        return word

    def member(self, kind: type[Member]) -> Member:
        """Read a member of an enumeration."""
        return kind(self.word([member.value for member in kind]))

    def card(self, names: NameIndex) -> str:
        """Read a card's id or name, and return the id."""
        try:
            return names.find(self.value)
        except MachiKoroError as error:
            self.fail(str(error))
