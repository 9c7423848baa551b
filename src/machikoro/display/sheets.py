"""A page that prints cards at their real size."""

from collections.abc import Iterable
from html import escape

from machikoro._checks import MAX_PLAYERS, plain
from machikoro.display.language import Language, as_language
from machikoro.display.pictures import svg
from machikoro.engine.tables import tables_for
from machikoro.errors import MachiKoroError
from machikoro.rules.cards import Card
from machikoro.rules.ruleset import Rules

_MAX_COPIES = 2000
_WIDTH, _HEIGHT, _MARGIN = 63, 88, 6  # In millimeters. Three by three fit both A4 and Letter.

_STYLE = f"""
@page {{ margin: 0 }}
body {{ margin: 0 }}
section {{
  position: relative; margin: 0 auto; padding: {_MARGIN}mm; width: {3 * _WIDTH}mm;
  display: grid; grid-template: repeat(3, {_HEIGHT}mm) / repeat(3, {_WIDTH}mm); break-inside: avoid;
}}
section + section {{ break-before: page }}
.card {{ box-sizing: border-box; width: {_WIDTH}mm; height: {_HEIGHT}mm; padding: 1.5mm }}
.card svg {{ display: block; width: 100%; height: 100% }}
.cuts {{ position: absolute; inset: 0; width: 100%; height: 100% }}
"""


def sheets(cards: Iterable[Card], rules: Rules, lang: Language | str) -> str:
    """Return printable HTML with 9 cards on each page, and enough copies for 5 players."""
    copies = {card: _copies(card, rules) for card in cards}
    if not 0 < (total := sum(copies.values())) <= _MAX_COPIES:
        raise MachiKoroError(f"a sheet takes 1 to {_MAX_COPIES:,} copies of cards, not {total:,}")
    faces = []
    for card, count in copies.items():
        faces += [f'<div class="card">{svg(card, rules, lang)}</div>'] * count
    pages = ("\n".join([*faces[first : first + 9], _cut_lines()]) for first in range(0, total, 9))
    code = as_language(lang).code.replace("_", "-")
    return (
        f'<!DOCTYPE html>\n<html lang="{code}">\n<meta charset="utf-8">\n'
        f"<title>{escape(plain(rules.name))}</title>\n<style>{_STYLE}</style>\n"
        + "".join(f"<section>\n{page}\n</section>\n" for page in pages)
        + "</html>\n"
    )


def _copies(card: Card, rules: Rules) -> int:
    """Return how many copies of a card to print for 5 players, starting cities included."""
    tables = tables_for(rules, MAX_PLAYERS)
    indexed = tables.by_id[card.id]
    if not indexed.in_market:
        return MAX_PLAYERS
    return tables.supply[indexed.index] + tables.starting_city[indexed.index] * MAX_PLAYERS


def _cut_lines() -> str:
    width, height = 3 * _WIDTH + 2 * _MARGIN, 3 * _HEIGHT + 2 * _MARGIN
    path = "".join(
        f"M{_MARGIN + n * _WIDTH} 0V{height}M0 {_MARGIN + n * _HEIGHT}H{width}" for n in range(4)
    )
    line = f'<path d="{path}" stroke="#888" stroke-width="0.15"/>'
    return f'<svg class="cuts" viewBox="0 0 {width} {height}" aria-hidden="true">{line}</svg>'
