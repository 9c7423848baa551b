"""The one cache of parsed rules, so that a save or a pickle does not parse them every time."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeAlias

from attrs import field, frozen

from machikoro.rules.ruleset import Rules

# Room for the largest bundled ruleset and 30 more cards. Rules carry the engine's tables, which
# grow faster than their text, so larger ones are not kept.
_MAX_CHARACTERS = 20_000

Functions: TypeAlias = Mapping[str, object]
"""The functions of custom effects, by the effects' names."""


@frozen
class _Source:
    text: str
    functions: frozenset[tuple[str, int]]
    """Each custom effect's (name, ``id(function)``). `parse` keeps the functions alive."""
    parse: Callable[[], Rules] = field(eq=False)


def cached_rules(text: str, functions: Functions, parse: Callable[[], Rules]) -> Rules:
    """Return the cached rules for `text` and `functions`, calling `parse` on a cache miss."""
    if len(text) > _MAX_CHARACTERS:
        return parse()
    ids = frozenset((name, id(function)) for name, function in functions.items())
    return _parsed(_Source(text, ids, parse))


@lru_cache(maxsize=32)
def _parsed(source: _Source) -> Rules:
    return source.parse()
