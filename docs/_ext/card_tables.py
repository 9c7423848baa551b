"""Directives that make the tables and pictures of cards from the library's own data."""

import re
from collections.abc import Sequence
from importlib.resources import files

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import machikoro as mk
from machikoro import display
from machikoro.display.cards import cost, rolls


class _Generated(SphinxDirective):
    optional_arguments = 2

    def cards(self) -> tuple[mk.Rules, list[mk.Card]]:
        """Return the first argument's ruleset, and the cards that it adds to the second's."""
        rules, *older = map(mk.load_rules, self.arguments)
        known = {card for other in older for card in other.cards}
        return rules, [card for card in rules.cards.values() if card.id not in known]

    def table(self, rows: Sequence[Sequence[object]]) -> list[nodes.Node]:
        """Return a table whose first row is its heading."""
        lines = [".. list-table::", "   :header-rows: 1", ""]
        for first, *rest in rows:
            lines += [f"   * - {first}", *(f"     - {cell}" for cell in rest)]
        return self.parse_text_to_nodes("\n".join(lines))


class CardTable(_Generated):
    """The establishments and the landmarks of a set."""

    def run(self) -> list[nodes.Node]:
        """Make the tables."""
        rules, cards = self.cards()
        establishments = [["Establishment", "Rolls", "Cost", "Copies", "Kind", "Effect"]]
        landmarks = [["Landmark", "Cost", "Effect"]]
        for card in cards:
            name = f"**{card.name}**, {display.card_name(card, 'ru')}, ``{card.id}``"
            text = display.card_text(card, rules)
            if isinstance(card, mk.Landmark):
                landmarks.append([name, cost(card), text])
            else:
                copies = "1 each" if card.copies == "players" else card.copies
                kind = f"{card.color}, {card.icon}"
                establishments.append([name, rolls(card), card.cost, copies, kind, text])
        return self.table(establishments) + (self.table(landmarks) if landmarks[1:] else [])


class CardGallery(_Generated):
    """A picture of each card of a set."""

    option_spec = {"lang": str}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        """Draw the cards."""
        rules, cards = self.cards()
        pictures = "".join(display.svg(card, rules, self.options["lang"]) for card in cards)
        html = f'<div style="display: flex; flex-wrap: wrap; gap: 4px">{pictures}</div>'
        return [nodes.raw("", html, format="html")]


class CardExample(_Generated):
    """A card's picture, beside its table from the bundled file that defines it."""

    def run(self) -> list[nodes.Node]:
        """Draw the card, and quote the file."""
        edition, card = self.arguments
        source = (files("machikoro.rules") / "data" / f"{edition}.toml").read_text("utf-8")
        found = re.search(rf"^\[\w+\.{card}\]\n(.+\n)+", source, re.MULTILINE)
        if not found:
            raise self.error(f"{edition}.toml does not define {card}")
        rules = mk.load_rules(edition)
        picture = nodes.raw("", display.svg(rules.cards[card], rules), format="html")
        table = f"# From {edition}.toml\n{found[0].strip()}"
        toml = nodes.literal_block(table, table, language="toml")
        return [nodes.container("", picture, toml, classes=["card-example"])]


class EditionTable(_Generated):
    """The bundled rulesets side by side."""

    def run(self) -> list[nodes.Node]:
        """Make the table."""
        rows: list[list[object]] = [
            ["Ruleset", "Cards + landmarks", "Coins", "Income order", "Debts paid", "Market"]
        ]
        for name in mk.RULESETS:
            rules = mk.load_rules(name)
            size = f"{len(rules.establishments)} + {len(rules.landmarks)}"
            order, market = ", ".join(rules.income_order), f"``{rules.market}``"
            rows.append([f"``{name}``", size, rules.starting_coins, order, rules.direction, market])
        return self.table(rows)


def setup(app: Sphinx) -> None:
    """Register the directives."""
    app.add_directive("card-table", CardTable)
    app.add_directive("card-gallery", CardGallery)
    app.add_directive("card-example", CardExample)
    app.add_directive("edition-table", EditionTable)
