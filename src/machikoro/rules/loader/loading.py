"""Getting rules: a bundled edition, a file, a text, or a change to other rules."""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from attrs import evolve

from machikoro._checks import hint, shown
from machikoro._frozen import FrozenMap
from machikoro.errors import RulesError
from machikoro.rules.effects import Custom
from machikoro.rules.loader.cache import Functions, cached_rules
from machikoro.rules.loader.merging import merge
from machikoro.rules.loader.reading import keys_of
from machikoro.rules.loader.toml_text import parse_toml, read_file
from machikoro.rules.loader.values import Given
from machikoro.rules.loader.writing import differences, to_data
from machikoro.rules.ruleset import Rules, kept_with, names_of

RULESETS: tuple[str, ...] = (
    "online",
    "base",
    "harbor",
    "millionaires_row",
    "deluxe",
    "machi_koro_2",
)


def load_rules(source: str | os.PathLike[str] = "online", **changes: object) -> Rules:
    """Return a bundled ruleset, or the rules in a TOML file.

    This can read any file, so never pass it a player's text. Other functions that take ``rules``
    accept only a `Rules` or a bundled id.

    Args:
        source: One of `RULESETS`, or a path.
        changes: Keys of a rules file to change, such as ``market``, ``starting_coins``,
            ``reroll_any_dice`` and ``must_trade``.

    Raises:
        RulesError: There is no such ruleset, the file cannot be read or is over 1 MB, or the rules
            are malformed or cannot be played. The message names the file and the key.

    >>> rules = mk.load_rules("harbor", market="open", starting_coins=4)
    >>> mk.new_game(2, rules).coins
    (4, 4)
    """
    if not isinstance(source, str | os.PathLike):
        raise RulesError(f"expected a ruleset's id or a path, not {shown(source)}")
    if isinstance(source, str) and (source in RULESETS or _is_misspelled_id(source)):
        rules = as_rules(source)
    else:
        path = Path(os.fsdecode(source))
        rules = _parse(read_file(path), str(path))
    return change_rules(rules, changes) if changes else rules


def parse_rules(text: str) -> Rules:
    r"""Return the rules in the text of a TOML file. Nothing else is read.

    Raises:
        RulesError: The text is not TOML or is over 1 MB, or the rules are malformed or cannot be
            played. The message names the line or the key.

    >>> mk.parse_rules('extends = "online"\nstarting_coins = 4').starting_coins
    4
    """
    if not isinstance(text, str):
        raise RulesError(f"expected the text of a rules file, not {shown(text)}")
    return _parse(text, "<rules>")


def as_rules(rules: object) -> Rules:
    """Convert a `Rules` or a bundled id to validated `Rules`. This never reads a user's file."""
    if isinstance(rules, Rules):
        return rules if rules._checked else change_rules(rules, {})
    if isinstance(rules, str) and rules in RULESETS:
        return _bundled(rules)
    advice = f"; expected one of {', '.join(RULESETS)}, or a file read by load_rules"
    raise RulesError(f"unknown ruleset {shown(rules)}{hint(rules, RULESETS) or advice}")


def editions_with(name: str, what: str = "card") -> list[str]:
    """Return the bundled rulesets with a "card", "establishment" or "landmark" of this name."""
    return [
        edition
        for edition, rules in zip(RULESETS, map(_bundled, RULESETS), strict=True)
        if name in names_of(rules) and rules.find(name).id in getattr(rules, f"{what}s")
    ]


def before_spare_purples(rules: Rules) -> Rules:
    """Turn off `spare_purples` in a bundled ruleset, as before 1.1.0. Others are unchanged."""
    name = _BUNDLED_IDS.get(rules)
    return _without_spare_purples(name) if name and rules.spare_purples else rules


@cache
def _without_spare_purples(name: str) -> Rules:
    return change_rules(_bundled(name), {"spare_purples": False})


def as_source(rules: Rules) -> str:
    """Return Python source for these rules: a quoted edition id, or a call of `load_rules`."""
    kept = kept_with(rules)
    if as_source not in kept:
        kept[as_source] = _source(rules)
    source: str = kept[as_source]
    return source


def _source(rules: Rules) -> str:
    """Return the shortest `load_rules` call that gives these rules, or just an edition's id."""
    calls = [(name, differences(_bundled(name), rules)) for name in RULESETS]
    for name, changes in sorted(calls, key=lambda call: len(repr(call))):
        with suppress(RulesError):
            if change_rules(_bundled(name), changes) == rules:
                break
    else:  # No diff reproduces the rules (a new card order, say), so replace every card.
        name, bare = "base", evolve(_bundled("base"), cards=FrozenMap(), landmarks=FrozenMap())
        changes = {**differences(bare, rules), "remove": [*_bundled(name).cards]}
    arguments = ", ".join(f"{key}={value!r}" for key, value in changes.items())
    return f"mk.load_rules({name!r}, {arguments})" if changes else repr(name)


def change_rules(rules: Rules, changes: Mapping[str, object]) -> Rules:
    """Return `rules` with some keys changed."""
    return merge(Given(changes, ""), [rules])


def pack(rules: Rules) -> str | bytes:
    """Return a short form of `rules` for a pickle: a bundled id, or compressed JSON."""
    kept = kept_with(rules)
    if pack not in kept:
        text = json.dumps(to_data(rules), separators=(",", ":"))
        kept[pack] = _BUNDLED_IDS.get(rules) or zlib.compress(text.encode())
    packed: str | bytes = kept[pack]
    return packed


def unpack(packed: str | bytes, functions: Functions = FrozenMap()) -> Rules:  # noqa: B008
    """Rebuild rules from the result of `pack`. `functions` are those of any custom effects."""
    if isinstance(packed, str):
        return _bundled(packed)
    text = zlib.decompress(packed).decode()
    return cached_rules(
        text, functions, lambda: from_data(Given(json.loads(text), "<pickle>"), functions)
    )


def from_data(root: Given, functions: Functions) -> Rules:
    """Return the rules that `to_data` wrote, with each custom effect given its function by name."""
    data = {key: item.value for key, item in root.table().items()}
    for section in data.keys() & {"cards", "landmarks"}:
        cards = root.child(section, data[section]).table()
        data[section] = {name: _with_function(card, functions) for name, card in cards.items()}
    return merge(Given(data, root.source, root.key))


def _with_function(card: Given, functions: Functions) -> object:
    keys: Any = card.value
    effect = keys.get("effect") if isinstance(keys, dict) else None
    if not isinstance(effect, dict) or effect.get("kind") != Custom.kind:
        return keys
    name = card.child("effect").child("name", effect.get("name")).text()
    if name not in functions:
        raise RulesError(
            f"the card {shown(card.key.rpartition('.')[2])} has the effect {shown(name)}, which is "
            "written in Python; pass it to loads in effects=[...]"
        )
    return {**keys, "effect": {**effect, "pay": functions[name]}}


_BUNDLED_IDS: dict[Rules, str] = {}


@cache
def _bundled(name: str) -> Rules:
    from importlib.resources import files  # Slow to import, and not needed until now.

    text = files("machikoro.rules").joinpath("data", f"{name}.toml").read_text(encoding="utf-8")
    rules = _parse(text, name)
    _BUNDLED_IDS[rules] = name
    return rules


def _is_misspelled_id(source: str) -> bool:
    return not any(mark in source for mark in "./\\") and not os.path.isfile(source)  # noqa: PTH113


def _parse(text: str, source: str) -> Rules:
    return parse_with_parents(text, source)[0]


def parse_with_parents(text: str, source: str) -> tuple[Rules, list[Rules]]:
    """Parse a rules file's TOML text; return its rules and the bundled rulesets that it extends."""
    data = parse_toml(text, source)
    extends = Given(data, source).table([*keys_of(Rules), "remove", "extends"]).get("extends")
    names = dict.fromkeys(item.word(RULESETS) for item in extends.items()) if extends else {}
    if not names and "landmarks" not in data:
        Given(data, source).fail('needs a line such as extends = "online", or its own landmarks')
    data.pop("extends", None)
    parents = [_bundled(name) for name in names]
    return merge(Given(data, source), parents), parents
