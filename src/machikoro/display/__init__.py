"""Text and pictures for players, in English and Russian.

Every function takes ``lang``, one of `LANGUAGES`. Those that mention players take ``names``, a
list by seat; by default seat 0 is "Player 1". Names stay text: control characters are replaced,
and pictures escape them. Text is plain, so escape it yourself before putting it in HTML.
"""

from machikoro.display.cards import card_name, card_text
from machikoro.display.language import LANGUAGES
from machikoro.display.pictures import Svg, svg
from machikoro.display.text import describe, label, player_name, prompt

__all__ = [
    "LANGUAGES",
    "Svg",
    "card_name",
    "card_text",
    "describe",
    "label",
    "player_name",
    "prompt",
    "svg",
]
