"""SVG elements, and text that is made to fit its box."""

import unicodedata
from functools import lru_cache
from html import escape
from itertools import accumulate, pairwise
from math import ceil

INK = "#22303c"
FONT = "'Trebuchet MS', 'Segoe UI', 'DejaVu Sans', sans-serif"

_SMALLEST = 6.0
_LEADING = 1.2
_SOFT_HYPHEN = "\u00ad"


def tag(name: str, *children: str, **attributes: object) -> str:
    """Return an SVG element's markup. Attribute values are escaped; children are not."""
    pairs = ""
    for key, value in attributes.items():
        written = f"{value:g}" if isinstance(value, float) else str(value)
        pairs += f' {key.replace("_", "-")}="{escape(written)}"'
    return f"<{name}{pairs}>{''.join(children)}</{name}>"


def at(x: float, y: float, *children: str, scale: float = 1) -> str:
    """Return an SVG group of `children`, translated to (x, y) and scaled by `scale`."""
    return tag("g", *children, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def box(x: float, y: float, width: float, height: float, radius: float, **style: object) -> str:
    """Return a rounded rectangle."""
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, **style)


def text(
    words: str,
    area: tuple[float, float, float, float],
    size: float,
    *,
    fill: str = INK,
    bold: bool = False,
    left: bool = False,
) -> str:
    """Return SVG text that fits `area` (x, y, width, height): wrapped, shrunk, then truncated."""
    x, y, width, height = area
    lines, size = _fit(words, width / (1.13 if bold else 1), height, size)
    top = y + (height - len(lines) * size * _LEADING) / 2
    return tag(
        "g",
        *(
            tag(
                "text",
                escape(line.replace(_SOFT_HYPHEN, ""), quote=False),
                x=x if left else x + width / 2,
                y=top + size * (_LEADING * row + 0.95),
            )
            for row, line in enumerate(lines)
        ),
        font_size=size,
        font_weight="bold" if bold else "normal",
        text_anchor="start" if left else "middle",
        fill=fill,
    )


def _fit(words: str, width: float, height: float, size: float) -> tuple[list[str], float]:
    pieces, smallest, readable = words[:600].split(), max(_SMALLEST, size * 0.55), size * 0.8
    while True:
        ems, room = width / size, max(1, int(height / (size * _LEADING)))
        # A word may shrink by 20% to stay whole. After that, it is hyphenated.
        may_split = size <= readable and room > 1
        lines = _wrap(
            [p for word in pieces for p in _split(word, ems)] if may_split else pieces, ems
        )
        if len(lines) <= room and all(_width(line) <= ems for line in lines):
            return lines, size
        if size <= smallest:
            kept = [*lines[: room - 1], " ".join(lines[room - 1 :])]
            return [_cut(line, ems) for line in kept if line], size
        size -= 0.5


def _split(word: str, ems: float) -> list[str]:
    """Cut a wide word at its soft hyphens, its hyphens, or in equal parts. Numbers stay whole."""
    if _width(word) <= ems or not any(map(str.isalpha, word)):
        return [word]
    if breaks := [n for n in range(1, len(word) - 1) if word[n] == _SOFT_HYPHEN]:
        last = max((n for n in breaks if _width(word[:n] + "-") <= ems), default=breaks[0])
        return [word[:last] + "-", *_split(word[last + 1 :], ems)]
    head, hyphen, tail = word[:-1].rpartition("-")
    if head:
        return [*_split(head + hyphen, ems), *_split(tail + word[-1], ems)]
    count = ceil(_width(word) / max(ems - _advance("-") - 0.5, 1))
    # A line never starts with a combining mark.
    starts = [n for n, letter in enumerate(word) if unicodedata.category(letter)[0] != "M"]
    cuts = [0, *(starts[len(starts) * n // count] for n in range(1, count)), len(word)]
    parts = [word[start:end] for start, end in pairwise(cuts)]
    return [*(part.removesuffix("-") + "-" for part in parts[:-1]), parts[-1]]


def _wrap(words: list[str], ems: float) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and _width(f"{lines[-1]} {word}") <= ems:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _cut(line: str, ems: float) -> str:
    if _width(line) <= ems:
        return line
    fitting = sum(total <= ems - 1 for total in accumulate(map(_advance, line)))
    return line[:fitting] + "…"


def _width(line: str) -> float:
    return sum(map(_advance, line))


@lru_cache(maxsize=1024)
def _advance(letter: str) -> float:
    """Estimate a letter's width in ems. The viewer picks the font, so assume a wide one."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if letter in " ijlft.,:;'!|/()":
        return 0.36
    if letter in "mwMW%@—…ЖШЩЮФМЫжшщюфмы":
        return 1.05 if letter.isupper() else 0.92
    if unicodedata.east_asian_width(letter) in "WF" or letter > "\u2030":
        return 1.3
    return 0.77 if letter.isupper() else 0.64
