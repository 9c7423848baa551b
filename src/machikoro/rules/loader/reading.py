"""What each key of a rules file means: from nodes to effects, cards and options."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar, get_args

import attrs

from machikoro._frozen import FrozenMap
from machikoro.rules import effects
from machikoro.rules.cards import Establishment, Landmark
from machikoro.rules.enums import Color, Direction, Icon, Market, Trigger
from machikoro.rules.limits import MAX_TOTAL
from machikoro.rules.loader.located import Node
from machikoro.rules.names import NameIndex

DEFAULT_COPIES = 6

KINDS: Mapping[str, type[effects.Effect]] = {kind.kind: kind for kind in get_args(effects.Effect)}

T = TypeVar("T")
Fields = dict[str, Node]


def keys_of(kind: type) -> list[str]:
    """Return the keys that a class has in a rules file."""
    return [field.alias for field in attrs.fields(kind) if field.name != "id"]


def missing_keys(kind: type, given: Fields) -> list[str]:
    """Return the keys that a class needs and `given` lacks."""
    needed = (field.alias for field in attrs.fields(kind) if field.default is attrs.NOTHING)
    return [key for key in needed if key not in given and key not in ("id", "copies")]


def read_names(node: Node) -> FrozenMap[str]:
    """Read a card's name: one string, or a table by language code."""
    if not isinstance(node.value, Mapping):
        return FrozenMap([("en", node.text())])
    names = node.table()
    for lang, name in names.items():
        if not re.fullmatch(r"[a-z]{2,3}(_[a-z]{2,4})?", lang):
            name.fail("expected a lowercase language code, such as en or ru")
    if not names:
        node.expected("a name")
    return FrozenMap((lang, names[lang].text()) for lang in sorted(names))


class Reader:
    """Reads the values of one set of rules, whose cards can refer to each other by name."""

    def __init__(
        self,
        establishments: Mapping[str, Fields],
        landmarks: Mapping[str, Fields],
        removed: Collection[str],
    ) -> None:
        def refer(node: Node, names: NameIndex) -> str:
            if isinstance(node.value, str) and node.value in removed and node.value not in names:
                node.fail(f"still refers to {node.value}, which is removed")
            return node.card(names)

        establishment = NameIndex(all_names(establishments), "establishment")
        landmark = NameIndex(all_names(landmarks), "landmark")
        card = NameIndex(all_names({**establishments, **landmarks}))
        # A key means the same wherever it stands. Any key that is not here is a plain figure or
        # a flag, as its field's type says.
        self._readers: dict[str, Callable[[Node], object]] = {
            "name": Node.text,
            "starting_city": lambda node: tuple(refer(item, card) for item in node.items()),
            "income_order": _income_order,
            "direction": lambda node: node.term(Direction),
            "market": lambda node: node.term(Market),
            "landmarks_to_win": lambda node: node.whole_or("all", 1),
            "aliases": lambda node: tuple(item.text() for item in node.items()),
            "color": lambda node: node.term(Color),
            "rolls": _rolls,
            "icon": lambda node: node.term(Icon),
            "copies": lambda node: node.whole_or("players", 0),
            "trigger": lambda node: node.term(Trigger),
            "effect": self._effect,
            "per": self._per,
            "when": self._condition,
            "icons": lambda node: tuple(dict.fromkeys(item.term(Icon) for item in node.items())),
            "card": lambda node: refer(node, establishment),
            "landmark": lambda node: refer(node, landmark),
            "owner_has": lambda node: refer(node, landmark),
            "owner_landmarks_below": lambda node: node.whole(1),
            "percent": lambda node: node.whole(1, 100),
            "total": lambda node: node.whole(1, MAX_TOTAL),
        }

    def build(self, kind: type[T], given: Fields, **ready: Any) -> T:
        """Make a `kind` from the nodes in `given`, and from values that are `ready`."""
        for field in attrs.fields(kind):  # type: ignore[arg-type]
            node = given.get(field.alias)
            if node is None or field.alias in ready:
                continue
            if node.value is None and field.default is None:
                continue
            plain = Node.flag if field.type in (bool, bool | None) else Node.whole
            ready[field.alias] = self._readers.get(field.alias, plain)(node)
        return kind(**ready)

    def establishment(self, card: str, given: Fields) -> Establishment:
        """Read an establishment."""
        ready: dict[str, object] = {"id": card, "name": read_names(given["name"])}
        if "copies" not in given:
            purple = given["color"].term(Color) is Color.PURPLE
            ready["copies"] = "players" if purple else DEFAULT_COPIES
        return self.build(Establishment, given, **ready)

    def landmark(self, card: str, given: Fields) -> Landmark:
        """Read a landmark."""
        costs = tuple(item.whole() for item in given["cost"].items())
        if not costs:
            given["cost"].expected("a price, or a list of prices")
        return self.build(Landmark, given, id=card, name=read_names(given["name"]), cost=costs)

    def _effect(self, node: Node) -> effects.Effect:
        given = node.table()
        if "kind" not in given:
            node.fail(f"needs a kind: one of {', '.join(KINDS)}")
        kind = KINDS[given["kind"].word(KINDS)]
        node.table(["kind", *keys_of(kind)])
        if missing := missing_keys(kind, given):
            node.fail(f"{kind.kind} needs {', '.join(missing)}")
        return self.build(kind, given)

    def _per(self, node: Node) -> effects.Per | None:
        if node.value == {}:
            return None
        per = self.build(effects.Per, node.table(keys_of(effects.Per)))
        if bool(per.icons) + bool(per.card) + per.landmarks != 1:
            node.fail("expected exactly one of icons, card and landmarks")
        return per

    def _condition(self, node: Node) -> effects.Condition | None:
        given = node.table(keys_of(effects.Condition))
        condition = self.build(effects.Condition, given)
        for key, part in given.items():
            if getattr(condition, key) is False:  # It could mean "unless", or "no matter".
                part.fail("cannot be false; leave it out, or clear every part with when = {}")
        return None if condition == effects.Condition() else condition


def all_names(cards: Mapping[str, Fields]) -> dict[str, list[str]]:
    """Return every name of each card."""
    names = {card: list(read_names(given["name"]).values()) for card, given in cards.items()}
    for card, given in cards.items():
        if "aliases" in given:
            names[card] += [alias.text() for alias in given["aliases"].items()]
    return names


def _income_order(node: Node) -> tuple[Color, ...]:
    colors = tuple(item.term(Color) for item in node.items())
    if sorted(colors) != sorted(Color):
        node.expected("each of the four colors once")
    return colors


def _rolls(node: Node) -> tuple[int, ...]:
    rolls = {roll for item in node.items() for roll in _roll_range(item)}
    if not rolls:
        node.expected("at least one roll")
    return tuple(sorted(rolls))


def _roll_range(node: Node) -> Iterator[int]:
    if not isinstance(node.value, str):
        yield node.whole(1, MAX_TOTAL)
        return
    for part in node.value.split(","):
        ends = re.fullmatch(
            r"([0-9]{1,2})(?:\s*[-\u2010-\u2015\u2212]\s*([0-9]{1,2}))?", part.strip()
        )
        if ends is None or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= MAX_TOTAL:
            node.expected(f'totals from 1 to {MAX_TOTAL}, such as 4, [2, 3] or "2-3"')
        yield from range(int(ends[1]), int(ends[2] or ends[1]) + 1)
