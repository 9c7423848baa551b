"""``cards``: what each card does."""

from argparse import Namespace
from collections.abc import Iterable

import machikoro as mk
from machikoro import display
from machikoro.cli import console


def cards(args: Namespace) -> None:
    """List the cards of a ruleset."""
    rules = mk.load_rules(args.rules or "online")
    print_cards(list(map(rules.find, args.names or rules.cards)), rules, args.lang or "en")


def print_cards(chosen: Iterable[mk.Card], rules: mk.Rules, lang: str, mark: str = "") -> None:
    """Print a line for each card."""
    for card in chosen:
        style = card.color if isinstance(card, mk.Establishment) else "yellow"
        console.say(f"{mark}{card.id}: ", style, end="")
        console.say(display.describe(card, rules, lang))
