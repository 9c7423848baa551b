"""The one cache of parsed rules, so that a save or a pickle does not parse them every time.

Rules are found again for as long as anything holds them. The cache itself holds only the latest
few of a usual size, because rules carry the engine's tables, which grow faster than their text.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeAlias
from weakref import WeakValueDictionary

from machikoro.rules.loader.writing import to_data
from machikoro.rules.ruleset import Rules

_MAX_HELD = 32
# Each of these is more than twice the figure of the largest bundled ruleset.
_USUAL_CARDS = 100
_USUAL_ROLLS = 200
_USUAL_CHARACTERS = 50_000

Functions: TypeAlias = Mapping[str, object]
"""The functions of custom effects, by the effects' names."""
_Key: TypeAlias = tuple[str | bytes, frozenset[tuple[str, int]]]

_in_use: WeakValueDictionary[_Key, Rules] = WeakValueDictionary()


def cached_rules(text: str | bytes, functions: Functions, parse: Callable[[], Rules]) -> Rules:
    """Return the rules that `text` and `functions` stand for. `parse` them if not in memory."""
    # The rules keep alive each function that they use, so no other can come to have its id.
    key = text, frozenset((name, id(function)) for name, function in functions.items())
    rules = _in_use.get(key) or _in_use.setdefault(key, parse())
    if len(text) <= _USUAL_CHARACTERS:
        _hold(key)
    return rules


@lru_cache(maxsize=_MAX_HELD)
def _hold(key: _Key) -> Rules | None:
    """Keep rules of a usual size alive, by returning them into this function's cache."""
    rules = _in_use.get(key)
    return rules if rules and _is_usual(rules) else None


def _is_usual(rules: Rules) -> bool:
    return (
        len(rules.cards) <= _USUAL_CARDS
        and sum(len(card.rolls) for card in rules.establishments.values()) <= _USUAL_ROLLS
        and len(str(to_data(rules))) <= _USUAL_CHARACTERS  # A pickle's text is compressed.
    )
