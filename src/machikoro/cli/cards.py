"""``cards``: what each card does."""

from argparse import Namespace
from collections.abc import Iterable

import machikoro as mk
from machikoro import display
from machikoro.cli import console, files
from machikoro.display.language import Language
from machikoro.display.sheets import sheets
from machikoro.display.voice import Voice


def cards(args: Namespace) -> None:
    """List the cards of a ruleset, or lay them out for printing."""
    rules = mk.load_rules(args.rules or "online")
    lang = args.lang or "en"
    ids = {display.card_name(card, lang).casefold(): card.id for card in rules.cards.values()}
    chosen = [rules.find(ids.get(name.casefold(), name)) for name in args.names]
    chosen = chosen or list(rules.cards.values())
    if args.sheet:
        files.write(args.sheet, sheets(chosen, rules, lang), "a sheet of cards")
        console.say(Voice(lang)("terminal.sheet", path=args.sheet))
    else:
        print_cards(chosen, rules, lang)


def print_cards(
    chosen: Iterable[mk.Card], rules: mk.Rules, lang: Language | str, mark: str = ""
) -> None:
    """Print a line for each card."""
    for card in chosen:
        style = card.color if isinstance(card, mk.Establishment) else "yellow"
        console.say(f"{mark}{card.id}: ", style, end="")
        console.say(display.describe(card, rules, lang))
