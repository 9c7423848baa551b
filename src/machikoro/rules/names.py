"""Looking up a card by id, name or alias, and converting a class name to snake case."""

import re
from collections.abc import Iterable, Mapping

from machikoro._checks import fold, hint, shown
from machikoro.errors import MachiKoroError

ID = re.compile(r"[a-z][a-z0-9_]{0,23}")
"""The form of a card's id. It is short, so that any action fits a chat button's 64 bytes."""
LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(_[a-z]{2,4})?")
"""The form of a language's code, such as ``de`` or ``pt_br``."""


class NameIndex:
    """An index from every name and alias of a card to its id."""

    def __init__(self, names: Mapping[str, Iterable[str]], what: str = "card") -> None:
        self._what = what
        self._ids = set(names)
        self._by_name: dict[str, dict[str, None]] = {}
        for card, known in names.items():
            for name in (card, *known):
                self._by_name.setdefault(fold(name), {})[card] = None

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._by_name

    def find(self, name: object) -> str:
        """Return the id of the card called `name`. An id wins over another card's name.

        Raises:
            MachiKoroError: No card is called that, or two are.
        """
        if not isinstance(name, str) or name not in self:
            raise MachiKoroError(f"unknown {self._what} {shown(name)}{self.hint(name)}")
        if name in self._ids:
            return name
        first, *others = self._by_name[fold(name)]
        if others:
            raise MachiKoroError(f"{shown(name)} could be {first} or {others[0]}; use the id")
        return first

    def hint(self, name: object) -> str:
        """Return a suffix for an error message: the editions that have `name`, or "did you mean".

        The suggested card is the one with the most similar id, name, or word of a name.
        """
        from machikoro.rules.loader.loading import editions_with  # Avoids a circular import.

        if not isinstance(name, str):
            return "; pass its .id" if hasattr(name, "id") else ""
        if name not in self and (editions := editions_with(name, self._what)):
            return f"; these rules lack it, and it is in {', '.join(editions)}"
        ids = {known: next(iter(cards)) for known, cards in self._by_name.items()}
        for known, card in [*ids.items()]:
            for word in known.split("_"):
                ids.setdefault(word, card)
        return hint(fold(name[:60]), ids, instead=ids)


def type_name(thing: object) -> str:
    """Return the name of a value's class in snake case."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", type(thing).__name__).lower()
