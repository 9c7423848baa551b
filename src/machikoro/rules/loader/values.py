"""`Given`, a wrapper that type-checks raw rules data and names the bad key in its errors."""

from collections.abc import Collection, Mapping
from typing import Self

import attrs

from machikoro._checks import fold, shown
from machikoro._located import Located
from machikoro.errors import RulesError
from machikoro.rules.limits import MAX_FIGURE
from machikoro.rules.loader.writing import is_subclassed, to_data

_FORMS = {
    "cards": "[cards.<id>]",
    "landmarks": "[landmarks.<id>]",
    "effect": '{ kind = "income", amount = 1 }',
    "per": '{ card = "<id>" } or { icons = ["cup"] }',
    "when": "{ doubles = true }",
}


class Given(Located):
    """A raw value from rules data, with its key path. Reading it raises `RulesError` if invalid."""

    error = RulesError

    def table(self, keys: Collection[str] | None = None) -> dict[str, Self]:
        """Read a mapping, card or effect as a dict. If `keys` is given, other keys are errors."""
        if is_subclassed(self.value):
            self.fail(
                f"{shown(type(self.value).__name__)} is a subclass, and whatever it adds would be "
                "ignored; use the library's own class"
            )
        if attrs.has(type(self.value)):
            return attrs.evolve(self, value=to_data(self.value, with_code=True)).table(keys)
        if not isinstance(self.value, Mapping):
            form = _FORMS.get(self.key.rpartition(".")[2], "{ key = value }")
            self.expected("a table", f"; write it as {form}")
        return super().table(keys)

    def whole(self, low: int = 0, high: int | None = MAX_FIGURE) -> int:
        """Read a whole number."""
        return super().whole(low, high)

    def whole_or(self, word: str, low: int) -> int | str:
        """Read a whole number of `low` or more, or the keyword `word`, such as "all"."""
        if not isinstance(self.value, str):
            return self.whole(low)
        if fold(self.value) != word:
            self.expected(f"a whole number or {word!r}")
        return word
