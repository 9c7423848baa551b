"""Drawing one card: at full size, or as a small tile without its text."""

from html import escape

from machikoro.display import cards
from machikoro.display.drawing import INK, at, box, tag, text
from machikoro.display.icons import ICONS, LANDMARK, MARKS
from machikoro.display.voice import Voice
from machikoro.rules.cards import Card, Establishment
from machikoro.rules.enums import Color

CARD = (180, 250)
TILE = (104, 96)

# For each color, a dark background for white text, and a pale one for dark text.
_SHADES = {
    Color.BLUE: ("#1f6fb5", "#dcedfb"),
    Color.GREEN: ("#2b7d3b", "#dff3dc"),
    Color.RED: ("#c2392f", "#fce1dc"),
    Color.PURPLE: ("#7442a8", "#ecdff8"),
}
_LANDMARK_SHADES = ("#a85d08", "#fff0cf")
_IDLE_SHADES = ("#6b737b", "#eceef0")


def full(card: Card, say: Voice, *, idle: bool) -> str:
    """Draw a full-size card. `idle` marks a closed establishment or an unbuilt landmark."""
    width, height = CARD
    dark, _ = _shades(card, idle=idle)
    caption = _idle_word(card, say) if idle else _category(card, say)
    room = width - 58 - _coin_width(cards.cost(card), 17)
    return "".join(
        [
            _frame(card, say, CARD, band=42, idle=idle),
            text(say.card(card), (8, 46, width - 16, 42), 17, fill=dark, bold=True),
            box(8, 90, width - 16, 112, 7, fill="#fff", fill_opacity=0.8),
            text(cards.face(card, say), (12, 93, width - 24, 106), 13),
            _icon(card, 25, height - 25, 17, dark),
            text(caption, (46, height - 42, room, 34), 10, fill=dark, bold=idle),
            coin(cards.cost(card), width - 8, height - 25, 17),
        ]
    )


def tile(card: Card, say: Voice, *, idle: bool, copies: int = 1, price: int | None = None) -> str:
    """Draw a stack of cards as a small tile, with the card's text as a tooltip."""
    width, height = TILE
    dark, _ = _shades(card, idle=idle)
    name = text(say.card(card), (4, 25, width - 8, 30 if idle else 42), 11.5, fill=dark, bold=True)
    return tag(
        "g",
        tag("title", escape(f"{say.card(card)}. {cards.face(card, say)}")),
        _frame(card, say, TILE, band=24, idle=idle),
        name,
        text(_idle_word(card, say), (4, 55, width - 8, 12), 9, fill=INK) if idle else "",
        _icon(card, 17, height - 16, 11.5, dark),
        text(f"×{copies}", (34, height - 26, 30, 20), 14, bold=True) if copies > 1 else "",
        coin(str(card.cost if price is None else price), width - 5, height - 16, 11.5),
    )


def _shades(card: Card, *, idle: bool) -> tuple[str, str]:
    if idle:
        return _IDLE_SHADES
    return _SHADES[card.color] if isinstance(card, Establishment) else _LANDMARK_SHADES


def _category(card: Card, say: Voice) -> str:
    return say(f"color.{card.color}") if isinstance(card, Establishment) else ""


def _idle_word(card: Card, say: Voice) -> str:
    return say("picture.closed" if isinstance(card, Establishment) else "picture.unbuilt")


def _frame(card: Card, say: Voice, size: tuple[int, int], band: int, *, idle: bool) -> str:
    """Draw a card's outline, and the band at the top that shows its activation numbers."""
    width, height = size
    dark, pale = _shades(card, idle=idle)
    outline = {"stroke_dasharray": "5 3"} if idle else {}
    parts = [
        box(1, 1, width - 2, height - 2, 9, fill=pale, stroke=dark, stroke_width=1.5, **outline),
        tag("path", d=f"M1 {band}V10q0-9 9-9H{width - 10}q9 0 9 9V{band}z", fill=dark),
    ]
    if isinstance(card, Establishment):
        area = (band * 0.8, 2, width - band * 1.6, band - 2)
        mark = tag("path", d=MARKS[card.color], fill="#fff")
        parts.append(at(band * 0.3, band * 0.32, mark, scale=band / 58))
        parts.append(text(cards.rolls(card), area, band * 0.62, fill="#fff", bold=True))
    else:
        area = (4, 2, width - 8, band - 2)
        if size == CARD:  # On a tile, the word would be too small to read.
            parts.append(text(say("picture.landmark"), area, band * 0.36, fill="#fff"))
        else:
            parts.append(at(width / 2 - 9, 4, tag("path", d=LANDMARK, fill="#fff"), scale=0.75))
    return "".join(parts)


def _icon(card: Card, x: float, y: float, radius: float, dark: str) -> str:
    path = ICONS[card.icon] if isinstance(card, Establishment) else LANDMARK
    glyph = tag("path", d=path, fill="#fff", fill_rule="evenodd")
    inner = radius * 0.72
    disc = tag("circle", cx=x, cy=y, r=radius, fill=dark)
    return disc + at(x - inner, y - inner, glyph, scale=inner / 12)


def _coin_width(amount: str, radius: float) -> float:
    return radius * (2 if len(amount) < 3 else 3 if "/" not in amount else 4.2)


def coin(amount: str, right: float, y: float, radius: float) -> str:
    """Draw a coin with an amount on it."""
    width = _coin_width(amount, radius)
    area = (right - width + 2, y - radius, width - 4, radius * 2)
    gold = box(
        right - width, y - radius, width, radius * 2, radius, fill="#ffd34e", stroke="#b8860b"
    )
    return gold + text(amount, area, radius * 1.1, bold=True)
