"""The one cache of parsed rules, so that a save or a pickle does not parse them every time.

Rules are found again for as long as anything holds them. The cache itself holds only the latest
few of a usual size, because rules carry the engine's tables, which grow faster than their text.
"""

from collections.abc import Callable
from functools import lru_cache
from weakref import WeakValueDictionary

from machikoro.rules.loader.writing import to_data
from machikoro.rules.ruleset import Rules

_MAX_HELD = 32
# Each of these is more than twice the figure of the largest bundled ruleset.
_USUAL_CARDS = 100
_USUAL_ROLLS = 200
_USUAL_CHARACTERS = 50_000

_in_use: WeakValueDictionary[str | bytes, Rules] = WeakValueDictionary()


def cached_rules(text: str | bytes, parse: Callable[[], Rules]) -> Rules:
    """Return the rules that `text` stands for, and call `parse` only if they are not in memory.

    `text` must determine the rules completely. Rules that depend on anything else, such as a
    Python object of the caller's, must not come through here.
    """
    rules = _in_use.get(text) or _in_use.setdefault(text, parse())
    if len(text) <= _USUAL_CHARACTERS:
        _hold(text)
    return rules


@lru_cache(maxsize=_MAX_HELD)
def _hold(text: str | bytes) -> Rules | None:
    """Keep rules of a usual size alive, by returning them into this function's cache."""
    rules = _in_use.get(text)
    return rules if rules and _is_usual(rules) else None


def _is_usual(rules: Rules) -> bool:
    return (
        len(rules.cards) <= _USUAL_CARDS
        and sum(len(card.rolls) for card in rules.establishments.values()) <= _USUAL_ROLLS
        and len(str(to_data(rules))) <= _USUAL_CHARACTERS  # A pickle's text is compressed.
    )
