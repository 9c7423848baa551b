"""The save format version that added each *word* of the rules: a class, field or enum member.

Rules are saved in the oldest version that can store them, without the newer fields that they do not
use. So older releases still open those saves, and evaluators' fingerprints do not change. If the
rules need a newer version, an older release asks to be upgraded, and does not call the file
damaged.
"""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

import attrs

from machikoro.rules import effects
from machikoro.rules.cards import Establishment, Landmark
from machikoro.rules.enums import Color, Direction, Icon, Market, Trigger
from machikoro.rules.parts import clauses_of
from machikoro.rules.ruleset import Rules, kept_with

CLASSES = (
    *(Rules, Establishment, Landmark, effects.Per, effects.Condition),
    *get_args(effects.Effect),
)
ENUMS = (Color, Direction, Icon, Market, Trigger)

# The fields and enum members that each version introduced, by class. Never edit a released version.
_BROUGHT = {
    1: {
        "Rules": """name starting_coins starting_city income_order direction market reroll_any_dice
            must_trade two_dice opening_rounds free_coin unique_purple purple_row
            landmarks_in_market landmarks_to_win establishments landmarks""",
        "Establishment": "id names aliases color rolls cost icon effect copies upkeep grant",
        "Landmark": "id names aliases costs effect trigger shared catch_up",
        "Condition": """owner_has owner_landmarks_below roller_landmarks_from doubles two_dice
            total no_income""",
        "Per": "icons card landmarks everywhere",
        "Income": "amount per closes when",
        "Levy": "amount per when",
        "Tax": "percent at_least when",
        "Give": "amount to_previous when",
        "AddToRoll": "amount at_least",
        "Bonus": "amount icons",
        "Discount": "amount landmark",
        **dict.fromkeys(("Fee", "Take", "Demolish", "Renovate"), "amount when"),
        **dict.fromkeys(("DiceIncome", "Dividend", "Share", "ExtraTurn"), "when"),
        **dict.fromkeys(("Trade", "Exhibit"), "when"),
        **dict.fromkeys(("FreeCoin", "IdleIncome"), "amount"),
        **dict.fromkeys(("TwoDice", "Reroll", "Win", "Nothing"), ""),
        "Color": "blue green red purple",
        "Icon": "wheat animal gear boat flower fruit shop cup factory briefcase combo tower",
        "Direction": "clockwise counterclockwise",
        "Market": "open ten_piles rows",
        "Trigger": "roll build",
    },
    2: {
        "Rules": "piles seat_bonus",
        "Condition": "debtor_landmarks_from",
        "Custom": "name pay text when",
    },
    3: {"Condition": "owner_landmarks_from", "Per": "colors"},
    4: {"Rules": "spare_purples"},
}
UNLISTED = max(_BROUGHT) + 1
"""The version of a word that is not in the table yet."""

_VERSIONS = {
    (kind, word): version
    for version, kinds in reversed(_BROUGHT.items())
    for kind, words in kinds.items()
    for word in ("", *words.split())
}


def version_of(kind: type, word: str = "") -> int:
    """Return the save-format version that introduced a class, or its field or member `word`."""
    return _VERSIONS.get((kind.__name__, word), UNLISTED)


NEWEST = max(
    *(version_of(kind) for kind in CLASSES),
    *(version_of(kind, field.name) for kind in CLASSES for field in attrs.fields(kind)),
    *(version_of(kind, member.value) for kind in ENUMS for member in kind),
)
"""The latest version that any rules can need."""


def used_fields(value: Any) -> Iterator[tuple["attrs.Attribute[Any]", Any]]:
    """Yield the (field, value) pairs to serialize for a ruleset, a card or an effect.

    A field added in a later version than its class is left out if it has its default value.
    """
    kind = type(value)
    for field in attrs.fields(kind):
        item = getattr(value, field.name)
        is_unused = item == field.default and version_of(kind, field.name) > version_of(kind)
        if item is not None and not is_unused:
            yield field, item


def version_for(rules: Rules) -> int:
    """Return the oldest save-format version that can store these rules."""
    kept = kept_with(rules)
    if version_for not in kept:
        kept[version_for] = max(*_versions(rules), *_versions_of_values(rules))
    return int(kept[version_for])


def _versions(value: object) -> Iterator[int]:
    if isinstance(value, ENUMS):
        yield version_of(type(value), value.value)
    elif isinstance(value, Mapping | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _versions(item)
    elif isinstance(value, CLASSES):
        yield version_of(type(value))
        for field, item in used_fields(value):
            yield version_of(type(value), field.name)
            yield from _versions(item)


def _versions_of_values(rules: Rules) -> Iterator[int]:
    """Yield the save-format versions needed by condition values that older keys did not accept.

    ``False`` needs version 2, and an establishment in ``owner_has`` needs version 3.
    """
    for card in rules.cards.values():
        for key, value in clauses_of(card.effect):
            if value is False:
                yield 2
            if key == "owner_has" and value in rules.establishments:
                yield 3
