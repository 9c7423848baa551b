"""The phrases of one language, and the names to put into them."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache
from importlib.resources import files

from machikoro._checks import hint, listed, plain, shown
from machikoro.errors import MachiKoroError
from machikoro.rules.cards import Card
from machikoro.rules.ruleset import Rules

_FOLDER = files(__package__) / "languages"
_CERTAIN = 1e-12  # Adding up the throws of a certain win may fall short of 1 by a rounding error.

_is_language = re.compile(r"[a-z_]+\.toml").fullmatch

LANGUAGES: tuple[str, ...] = tuple(
    sorted(file.name.removesuffix(".toml") for file in _FOLDER.iterdir() if _is_language(file.name))
)


@cache
def catalog(lang: str) -> dict[str, dict[str, str]]:
    """Return a language file, by section and key."""
    return tomllib.loads((_FOLDER / f"{lang}.toml").read_text(encoding="utf-8"))


class Voice:
    """Says things about one game, in one language."""

    def __init__(
        self, lang: str, rules: Rules | None = None, names: Sequence[str] | None = None
    ) -> None:
        if lang not in LANGUAGES:
            raise MachiKoroError(
                f"the language must be one of {', '.join(LANGUAGES)}, not {shown(lang)}"
                + hint(lang, LANGUAGES)
            )
        self.lang = lang
        self.rules = rules
        self._names = None if names is None else listed(names, "the names")
        self._phrases = catalog(lang)

    def __call__(self, key: str, /, **values: object) -> str:
        """Return the phrase at ``section.key``, filled in."""
        section, name = key.split(".")
        return self._phrases[section][name].format(**values)

    def knows(self, key: str) -> bool:
        """Return whether the language has a phrase."""
        section, name = key.split(".")
        return name in self._phrases[section]

    def coins(self, count: int) -> str:
        """Return a number of coins, with the noun in the form that the number needs."""
        forms = self._phrases["coins"].items()
        return next(form for ending, form in forms if re.search(ending, str(count))).format(n=count)

    def number(self, value: float, places: int) -> str:
        """Return a number with so many decimal places."""
        return f"{value:.{places}f}".replace(".", self("word.point"))

    def percent(self, chance: float, places: int = 0) -> str:
        """Return a chance as a percentage, which is 0 or 100 only if the matter is certain."""
        if not _CERTAIN < chance < 1 - _CERTAIN:
            return f"{chance:.0%}"
        least, points = 10**-places, 100 * chance
        if points < least:
            return self("word.under", n=self.number(least, places))
        if points > 100 - least:
            return self("word.over", n=self.number(100 - least, places))
        return self.number(points, places) + "%"

    def under(self, rules: Rules) -> "Voice":
        """Return the same voice for other rules."""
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
            return self("word.namesake", name=names[seat], n=seat + 1)
        return names[seat]

    def card(self, card: Card | str, *, closed: bool = False) -> str:
        """Return a card's name. An id that the rules lack stands for itself."""
        if isinstance(card, str):
            card = self.rules.cards.get(card, card) if self.rules else card
        if isinstance(card, str):
            name = card
        else:
            name = card.names.get(self.lang) or self._phrases["cards"].get(card.name, card.name)
        return self("word.closed", card=plain(name)) if closed else plain(name)

    def either(self, words: Iterable[str]) -> str:
        """Join alternatives."""
        return self("word.or").join(words)
