"""Text and pictures for players, in English, Russian or a language of your own.

Every function takes ``lang``, which is one of `LANGUAGES` or what `load_language` returned. Those
that mention players take ``names``, a list by seat; by default seat 0 is "Player 1", and two
players with one name are "Ann #1" and "Ann #2". An unknown language, or a list that lacks a name
that is needed, raises `MachiKoroError`, and an unknown ruleset's id raises `RulesError`.

Control characters in names are replaced, and pictures escape all their text. Sentences are plain
text, so escape them yourself before putting them in HTML.
"""

from machikoro.display.cards import card_name, card_text
from machikoro.display.language import LANGUAGES, Language, load_language
from machikoro.display.parsing.parser import parse
from machikoro.display.pictures import Svg, svg
from machikoro.display.text import describe, label, player_name, prompt

__all__ = [
    "LANGUAGES",
    "Language",
    "Svg",
    "card_name",
    "card_text",
    "describe",
    "label",
    "load_language",
    "parse",
    "player_name",
    "prompt",
    "svg",
]
