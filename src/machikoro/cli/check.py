"""``check``: what a rules file changes, what a language file leaves out, or what is wrong."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import machikoro as mk
from machikoro.cli import console
from machikoro.cli.cards import print_cards
from machikoro.cli.warnings import warnings
from machikoro.display.language import is_language_file, load_language, untranslated
from machikoro.display.voice import Voice
from machikoro.rules.loader.loading import parse_with_parents
from machikoro.rules.loader.toml_text import parse_toml, read_file
from machikoro.rules.loader.writing import to_data


def check(args: Namespace) -> None:
    """Say what is wrong with a rules or language file, or list what it changes or leaves out."""
    text, say = read_file(Path(args.file)), Voice(args.lang or "en")
    data = parse_toml(text, args.file)
    if is_language_file(data):
        _check_language(args.file, say)
        return
    rules, parents = parse_with_parents(text, args.file)
    parent = next(iter(parents), None)
    counts = {"cards": len(rules.establishments), "landmarks": len(rules.landmarks)}
    console.say(say("terminal.valid", path=args.file, **counts), "bold")
    console.say(
        say("terminal.extends", name=parent.name) if parent else say("terminal.extends_nothing")
    )

    parent = parent or mk.Rules()
    kept = {
        key: {
            card: keys
            for card, keys in value.items()
            if card in parent.cards and card in rules.cards
        }
        for key, value in to_data(rules).items()
        if key in ("cards", "landmarks")
    }
    for line in _changes(to_data(parent), {**to_data(rules), **kept}):
        console.say(f"~ {line}")
    added = [card for card in rules.cards.values() if card.id not in parent.cards]
    print_cards(added, rules, say.lang, mark="+ ")
    for card in parent.cards:
        if card not in rules.cards:
            console.say(f"- {card}")

    for warning in warnings(rules, say):
        console.say(warning, "yellow")


def _check_language(path: str, say: Voice) -> None:
    missing = untranslated(load_language(path))
    count = sum(map(len, missing.values()))
    console.say(say("terminal.valid_language", path=path, n=count), "bold")
    for section, keys in missing.items():
        console.say(f"[{section}] {', '.join(keys)}")


def _changes(old: Any, new: Any, key: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict) and old.get("kind") == new.get("kind"):
        for part in new if key in ("cards", "landmarks") else {**old, **new}:
            yield from _changes(old.get(part), new.get(part), f"{key}.{part}".lstrip("."))
    elif old != new:
        yield f"{key}: " + " → ".join(json.dumps(side, ensure_ascii=False) for side in (old, new))
