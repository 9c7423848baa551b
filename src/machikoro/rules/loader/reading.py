"""Parsing the values in a rules file into effects, cards and options."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, TypeVar, get_args

import attrs

from machikoro._checks import number_range
from machikoro._frozen import FrozenMap
from machikoro._located import Member
from machikoro.rules import effects
from machikoro.rules.cards import Establishment, Landmark
from machikoro.rules.enums import Color, Direction, Icon, Market, Trigger
from machikoro.rules.limits import MAX_ADDED, MAX_CARDS, MAX_FIGURE, MAX_TOTAL
from machikoro.rules.loader.values import Given
from machikoro.rules.names import LANGUAGE_CODE, NameIndex

DEFAULT_COPIES = 6
# Printed cards go up to 14 even in editions where nothing adds to a roll.
_HIGHEST_PRINTED = 14

KINDS: Mapping[str, type[effects.Effect]] = {
    kind.kind: kind for kind in get_args(effects.Effect) if kind is not effects.Custom
}
"""The effect classes by their ``kind``. `Custom` is left out, as no file can name a function."""

T = TypeVar("T")
Fields = dict[str, Given]
"""The keys of one table, such as a card's, with their values not yet checked."""


def keys_of(kind: type) -> list[str]:
    """Return the keys that a class has in a rules file."""
    return [field.alias for field in attrs.fields(kind) if field.name != "id"]


def missing_keys(kind: type, given: Fields) -> list[str]:
    """Return the keys that a class needs and `given` lacks."""
    needed = (field.alias for field in attrs.fields(kind) if field.default is attrs.NOTHING)
    return [key for key in needed if key not in given and key not in ("id", "copies")]


def highest_roll(landmarks: Iterable[Landmark]) -> int:
    """Return the highest roll that may activate an establishment, given the rules' landmarks."""
    added = (card.effect.amount for card in landmarks if isinstance(card.effect, effects.AddToRoll))
    return max(_HIGHEST_PRINTED, 12 + max(added, default=0))


def read_names(located: Given) -> FrozenMap[str, str]:
    """Read a card's name: one string, or a table by language code."""
    if not isinstance(located.value, Mapping):
        return FrozenMap([("en", located.text())])
    names = located.table()
    for lang, name in names.items():
        if not LANGUAGE_CODE.fullmatch(lang):
            name.fail("expected a lowercase language code, such as en or ru")
    if not names:
        located.expected("a name")
    return FrozenMap((lang, names[lang].text()) for lang in sorted(names))


class Reader:
    """Reads the values of one set of rules, whose cards can refer to each other by name."""

    def __init__(
        self,
        establishments: Mapping[str, Fields],
        landmarks: Mapping[str, Fields],
        removed: Collection[str],
    ) -> None:
        def refer(located: Given, names: NameIndex) -> str:
            if (
                isinstance(located.value, str)
                and located.value in removed
                and located.value not in names
            ):
                located.fail(f"still refers to {located.value}, which is removed")
            return located.card(names.find)

        def owned(located: Given) -> str:
            """Resolve an ``owner_has`` name to a card id. A landmark wins if two cards share it."""
            is_landmark = isinstance(located.value, str) and located.value in landmark
            found = refer(located, landmark if is_landmark else card)
            if not is_landmark and found in landmark:
                located.fail(f"{found} is also the name of a landmark; rename that")
            return found

        establishment = NameIndex(all_names(establishments), "establishment")
        landmark = NameIndex(all_names(landmarks), "landmark")
        card = NameIndex(all_names({**establishments, **landmarks}))
        # A key is read the same way in every table. Any key that is not here is an integer or
        # a boolean, according to its field's type.
        self._readers: dict[str, Callable[[Given], object]] = {
            "name": Given.text,
            "starting_city": lambda located: tuple(refer(item, card) for item in located.items()),
            "income_order": _income_order,
            "direction": lambda located: located.member(Direction),
            "market": lambda located: located.member(Market),
            "landmarks_to_win": lambda located: located.whole_or("all", 1),
            "piles": lambda located: _figures(located, 1, MAX_CARDS),
            "seat_bonus": lambda located: _figures(located, 0, MAX_FIGURE),
            "aliases": lambda located: tuple(item.text() for item in located.items()),
            "color": lambda located: located.member(Color),
            "icon": lambda located: located.member(Icon),
            "copies": lambda located: located.whole_or("players", 0),
            "trigger": lambda located: located.member(Trigger),
            "effect": self._effect,
            "per": self._per,
            "when": self._condition,
            "icons": lambda located: _members(located, Icon),
            "colors": lambda located: _members(located, Color),
            "card": lambda located: refer(located, establishment),
            "landmark": lambda located: refer(located, landmark),
            "owner_has": owned,
            "owner_landmarks_from": lambda located: located.whole(1),
            "owner_landmarks_below": lambda located: located.whole(1),
            "debtor_landmarks_from": lambda located: located.whole(1),
            "percent": lambda located: located.whole(1, 100),
            "total": lambda located: located.whole(1, MAX_TOTAL),
        }

    def build(self, kind: type[T], given: Fields, **ready: Any) -> T:
        """Construct a `kind` from a file's table `given`. `ready` has the fields already parsed."""
        for field in attrs.fields(kind):  # type: ignore[arg-type]
            located = given.get(field.alias)
            if located is None or field.alias in ready:
                continue
            if located.value is None and field.default is None:
                continue
            plain = Given.flag if field.type in (bool, bool | None) else Given.whole
            ready[field.alias] = self._readers.get(field.alias, plain)(located)
        return kind(**ready)

    def establishment(self, card: str, given: Fields, highest: int) -> Establishment:
        """Parse the establishment with id `card`. Its activation rolls may be at most `highest`."""
        ready: dict[str, object] = {"id": card, "name": read_names(given["name"])}
        ready["rolls"] = _rolls(given["rolls"], highest)
        if "copies" not in given:
            purple = given["color"].member(Color) is Color.PURPLE
            ready["copies"] = "players" if purple else DEFAULT_COPIES
        return self.build(Establishment, given, **ready)

    def landmark(self, card: str, given: Fields) -> Landmark:
        """Read the landmark whose id is `card`."""
        costs = tuple(item.whole() for item in given["cost"].items())
        if not costs:
            given["cost"].expected("a price, or a list of prices")
        return self.build(Landmark, given, id=card, name=read_names(given["name"]), cost=costs)

    def _effect(self, located: Given) -> effects.Effect:
        given = located.table()
        if "kind" not in given:
            located.fail(f"needs a kind: one of {', '.join(KINDS)}")
        if is_custom(given):
            return self._custom(located)
        kind = KINDS[given["kind"].word(KINDS)]
        located.table(["kind", *keys_of(kind)])
        if missing := missing_keys(kind, given):
            located.fail(f"{kind.kind} needs {', '.join(missing)}")
        if kind is effects.AddToRoll:  # Its amount is not coins, and has a range of its own.
            return self.build(kind, given, amount=given["amount"].whole(1, MAX_ADDED))
        return self.build(kind, given)

    def _custom(self, located: Given) -> effects.Custom:
        given = located.table(["kind", *keys_of(effects.Custom)])
        if "pay" not in given or isinstance(given["pay"].value, str):
            located.fail("a custom effect needs a Python function, which only effects.Custom holds")
        if not callable(given["pay"].value):
            given["pay"].expected("a function of the state, the owner and the copies")
        if "name" not in given:
            located.fail("custom needs name")
        text: object = ""
        if "text" in given and given["text"].value != "":
            by_language = isinstance(given["text"].value, Mapping)
            text = read_names(given["text"]) if by_language else given["text"].text()
        return self.build(effects.Custom, given, pay=given["pay"].value, text=text)

    def _per(self, located: Given) -> effects.Per | None:
        if located.value == {}:
            return None
        per = self.build(effects.Per, located.table(keys_of(effects.Per)))
        if bool(per.icons) + bool(per.colors) + bool(per.card) + per.landmarks != 1:
            located.fail("expected exactly one of icons, colors, card and landmarks")
        return per

    def _condition(self, located: Given) -> effects.Condition | None:
        given = located.table(keys_of(effects.Condition))
        condition = self.build(effects.Condition, given)
        return None if condition == effects.Condition() else condition


def is_custom(effect: Fields) -> bool:
    """Return whether an effect's table has ``kind = "custom"``, for one written in Python."""
    return isinstance(kind := effect["kind"].value, str) and kind == effects.Custom.kind


def all_names(cards: Mapping[str, Fields]) -> dict[str, list[str]]:
    """Return each card's names in all languages, and its aliases, by card id."""
    names = {card: list(read_names(given["name"]).values()) for card, given in cards.items()}
    for card, given in cards.items():
        if "aliases" in given:
            names[card] += [alias.text() for alias in given["aliases"].items()]
    return names


def _figures(located: Given, low: int, high: int) -> tuple[int, ...] | None:
    return tuple(item.whole(low, high) for item in located.items()) or None


def _members(located: Given, kind: type[Member]) -> tuple[Member, ...]:
    return tuple(dict.fromkeys(item.member(kind) for item in located.items()))


def _income_order(located: Given) -> tuple[Color, ...]:
    colors = tuple(item.member(Color) for item in located.items())
    if sorted(colors) != sorted(Color):
        located.expected("each of the four colors once")
    return colors


def _rolls(located: Given, highest: int) -> tuple[int, ...]:
    rolls = {roll for item in located.items() for roll in _roll_range(item, highest)}
    if not rolls:
        located.expected("at least one roll")
    return tuple(sorted(rolls))


def _roll_range(located: Given, highest: int) -> Iterator[int]:
    if not isinstance(located.value, str):
        yield located.whole(1, highest)
        return
    for part in located.value.split(","):
        span = number_range(part)
        if not span or span[0] < 1 or span[-1] > highest:
            located.expected(f'totals from 1 to {highest}, such as 4, [2, 3] or "2-3"')
        yield from span
