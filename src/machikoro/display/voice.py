"""Filling a language's phrases with the names and numbers of one game."""

from collections.abc import Iterable, Sequence
from copy import copy

from machikoro._checks import CERTAIN, listed, plain, shown
from machikoro.display.language import Language, as_language
from machikoro.errors import MachiKoroError
from machikoro.rules.cards import Card
from machikoro.rules.ruleset import Rules


class Voice:
    """Formats the phrases of one language, with the names of one game's players and cards."""

    def __init__(
        self, lang: Language | str, rules: Rules | None = None, names: Sequence[str] | None = None
    ) -> None:
        self.lang = as_language(lang)
        self.rules = rules
        self._names = None if names is None else listed(names, "the names")
        self._phrases = self.lang._sections

    def __call__(self, key: str, /, **values: object) -> str:
        """Return the phrase for `key` ("section.name"), with `values` in its placeholders."""
        section, name = key.split(".")
        return self._phrases[section][name].format(**values)

    def knows(self, key: str) -> bool:
        """Return whether the language has a phrase."""
        section, name = key.split(".")
        return name in self._phrases[section]

    def columns(self, *keys: str) -> list[str]:
        """Return the translated table column heading for each of `keys`."""
        return [self(f"column.{key}") for key in keys]

    def coins(self, count: int) -> str:
        """Return a number of coins, with the noun in the form that the number needs."""
        forms, digits = self._phrases["coins"], str(count)
        keys = (
            f"exactly_{digits}",
            *(f"ends_in_{digits[n:]}" for n in range(len(digits))),
            "other",
        )
        return next(forms[key] for key in keys if key in forms).format(n=count)

    def number(self, value: float, places: int) -> str:
        """Return a number, rounded to `places` decimal places."""
        return f"{value:.{places}f}".replace(".", self("word.decimal_point"))

    def percent(self, chance: float, places: int = 0) -> str:
        """Return a chance as a percentage, which is 0 or 100 only if the result is certain."""
        if not 1 - CERTAIN < chance < CERTAIN:
            return f"{chance:.0%}"
        least, points = 10**-places, 100 * chance
        if points < least:
            return self("word.under_percent", n=self.number(least, places))
        if points > 100 - least:
            return self("word.over_percent", n=self.number(100 - least, places))
        return self.number(points, places) + "%"

    def under(self, rules: Rules) -> "Voice":
        """Return a copy of this voice that takes its card names from `rules`."""
        twin = copy(self)
        twin.rules = rules
        return twin

    def player(self, seat: int) -> str:
        """Return a player's name without control characters, and numbered if another has it too."""
        if self._names is None:
            return self("word.player", n=seat + 1)
        if seat >= len(self._names):
            raise MachiKoroError(f"the names lack one for seat {seat}: {shown(self._names)}")
        names = [plain(str(name)) for name in self._names]
        if names.count(names[seat]) > 1:
            return self("word.same_name", name=names[seat], n=seat + 1)
        return names[seat]

    def card(self, card: Card | str, *, closed: bool = False) -> str:
        """Return a card's name in this language. An unknown id is used as the name."""
        if isinstance(card, str):
            card = self.rules.cards.get(card, card) if self.rules else card
        name = plain(card if isinstance(card, str) else self._name(card))
        return self("word.closed_card", card=name) if closed else name

    def _name(self, card: Card) -> str:
        code, extends = self.lang.code, self.lang._extends
        # A file in a bundled language renames cards that already have a name in it.
        own = card.names.get(code) if code != extends else None
        translated = self._phrases["cards"].get(card.name, "").format()
        return own or translated or card.names.get(extends) or card.name

    def either(self, words: Iterable[str]) -> str:
        """Join words with "or"."""
        return self("word.or").join(words)
