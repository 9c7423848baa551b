"""A chart of the win chances during a game, narrow enough to read on a phone."""

from itertools import count

from machikoro._findings import Review
from machikoro.display.drawing import at, box, tag, text
from machikoro.display.voice import Voice

WIDTH = 380

_LEFT, _RIGHT, _TOP, _BOTTOM = 54, WIDTH - 18, 46, 246
_ROW = 24
_MARKS = 5
_FAINT = "#5b6670"

# By seat: a color, a pattern of dashes and a mark. Any one of them tells the lines apart.
_LINES = (
    ("#0068a8", "none", "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z"),
    ("#c94f00", "7 3", "M-4-4h8v8h-8z"),
    ("#00805e", "2 2.5", "M0-5.5l5.5 9.5h-11z"),
    ("#a4478a", "9 3 2 3", "M0-6l5 6-5 6-5-6z"),
    ("#22303c", "4 4", "M-2-5.5h4v3.5h3.5v4h-3.5v3.5h-4v-3.5h-3.5v-4h3.5z"),
)


def chances(review: Review, say: Voice) -> tuple[str, int]:
    """Return the SVG markup of a review's win-chance chart and legend, and the total height."""
    players, turns = review.state.players, max(len(review.chances) - 1, 1)
    legend = _BOTTOM + 48
    height = legend + players * _ROW + 10
    parts = [
        box(0.5, 0.5, WIDTH - 1, height - 1, 12, fill="#fbf8f0", stroke="#d8d0bd"),
        text(say("picture.chances"), (14, 8, WIDTH - 28, 26), 17, bold=True, left=True),
        _axes(turns, say),
    ]
    for seat in range(players):
        points = [(_x(turn, turns), _y(row[seat])) for turn, row in enumerate(review.chances)]
        # Each seat's markers are at different turns, so that they do not overlap.
        gap = max(turns // _MARKS, players)
        marked = [*points[seat * gap // players : -1 : gap], points[-1]]
        y = legend + seat * _ROW
        parts += [
            _line(seat, points, marked),
            _line(seat, [(16, y + 11), (68, y + 11)], [(42, y + 11)]),
            text(say.player(seat), (78, y, WIDTH - 194, 22), 15, left=True),
            text(say.percent(review.chances[-1][seat]), (WIDTH - 112, y, 102, 22), 15, bold=True),
        ]
    return "".join(parts), height


def _axes(turns: int, say: Voice) -> str:
    parts = [text(say("picture.turn"), (_LEFT, _BOTTOM + 24, _RIGHT - _LEFT, 18), 13, fill=_FAINT)]
    for chance in (0, 0.25, 0.5, 0.75, 1):
        parts.append(tag("path", d=f"M{_LEFT} {_y(chance):g}H{_RIGHT}", stroke="#d8d0bd"))
        parts.append(text(f"{chance:.0%}", (6, _y(chance) - 9, 44, 18), 13, fill=_FAINT))
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    for turn in range(0, turns + 1, next(step for step in steps if turns <= 6 * step)):
        x = _x(turn, turns)
        parts.append(tag("path", d=f"M{x:g} {_BOTTOM}v5", stroke=_FAINT))
        parts.append(text(str(turn), (x - 24, _BOTTOM + 7, 48, 18), 13, fill=_FAINT))
    return "".join(parts)


def _line(seat: int, points: list[tuple[float, float]], marked: list[tuple[float, float]]) -> str:
    color, dashes, shape = _LINES[seat]
    line = tag(
        "polyline",
        points=" ".join(f"{x:g},{y:g}" for x, y in points),
        fill="none",
        stroke=color,
        stroke_width=2,
        stroke_dasharray=dashes,
        stroke_linejoin="round",
    )
    mark = tag("path", d=shape, fill=color, stroke="#fbf8f0")
    return line + "".join(at(x, y, mark) for x, y in marked)


def _x(turn: int, turns: int) -> float:
    return round(_LEFT + (_RIGHT - _LEFT) * turn / turns, 1)


def _y(chance: float) -> float:
    return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)
