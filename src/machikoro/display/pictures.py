"""SVG pictures of a card, a city and the whole table."""

from collections.abc import Sequence
from html import escape

from machikoro._checks import shown
from machikoro._findings import Review
from machikoro.display import cards, charts, faces
from machikoro.display.drawing import FONT, INK, at, box, tag, text
from machikoro.display.icons import ICONS
from machikoro.display.language import Language
from machikoro.display.states import by_rising_cost, in_shown_order, purse, waiting_for
from machikoro.display.voice import Voice
from machikoro.engine.lookups import price
from machikoro.engine.state import City, State, state_advice
from machikoro.errors import MachiKoroError
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Icon
from machikoro.rules.ruleset import Rules

_COLUMNS = 10
_GAP = 6
_MARGIN = 12
_HEADING = 40
_PANEL_WIDTH = _COLUMNS * (faces.TILE[0] + _GAP) - _GAP + 2 * _MARGIN

# Where the pips of a die stand, on a grid of 3 by 3 that is numbered row by row.
_PIPS = {
    1: [4],
    2: [2, 6],
    3: [2, 4, 6],
    4: [0, 2, 6, 8],
    5: [0, 2, 4, 6, 8],
    6: [0, 2, 3, 5, 6, 8],
}


class Svg(str):
    """The text of an SVG picture. A notebook shows it as the picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    thing: Card | City | State | Icon | Review,
    rules: Rules | str | None = None,
    lang: Language | str = "en",
    names: Sequence[str] | None = None,
    *,
    closed: bool = False,
) -> Svg:
    """Return a picture of a card, a city, the whole table, an icon or a game's chances.

    The picture has no ids, scripts or links, so any number of them can go into one page.

    Args:
        thing: A card, a city, a state, a `~machikoro.analysis.Review` or, for cards of your own
            design, an `Icon`, which is drawn in the color of the text around it.
        rules: For a card, the rules that name the other cards that it mentions.
        lang: One of `LANGUAGES`, or what `load_language` returned.
        names: For a state or a review, the players' names.
        closed: Draw an establishment as closed, or a landmark as not built.

    Raises:
        MachiKoroError: `thing` is none of these.

    >>> display.svg(mk.new_game(2), lang="ru")
    '<svg xmlns="http://www.w3.org/2000/svg" ...</svg>'
    >>> display.svg(mk.Icon.CUP)
    '<svg ...<title>cup</title><path ...</svg>'
    """
    rules = cards.given_rules(rules)
    if isinstance(thing, Establishment | Landmark):
        say = Voice(lang, cards.rules_of(thing, rules))
        return _document(faces.full(thing, say, idle=closed), *faces.CARD, say.card(thing))
    if isinstance(thing, City):
        say = Voice(lang, thing.rules)
        panel, height = _city(thing, say("picture.city"), say)
        return _document(panel, _PANEL_WIDTH, height, say("picture.city"))
    if isinstance(thing, State):
        return _table(thing, Voice(lang, thing.rules, names))
    if isinstance(thing, Review):
        say = Voice(lang, thing.state.rules, names)
        chart, height = charts.chances(thing, say)
        return _document(chart, charts.WIDTH, height, say("picture.chances"))
    if isinstance(thing, Icon):
        glyph = tag("path", d=ICONS[thing], fill="currentColor", fill_rule="evenodd")
        return _document(glyph, 24, 24, Voice(lang)(f"icon.{thing}"))
    raise MachiKoroError(
        f"expected a card, a city, a state or an icon to draw, or a review, not {shown(thing)}"
        + state_advice(thing)
    )


def _document(body: str, width: float, height: float, title: str) -> Svg:
    return Svg(
        tag(
            "svg",
            tag("title", escape(title)),
            body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width:g} {height:g}",
            width=width,
            height=height,
            role="img",
            font_family=FONT,
        )
    )


def _table(state: State, say: Voice) -> Svg:
    rules, width = state.rules, _PANEL_WIDTH + 2 * _MARGIN
    offered = [
        faces.tile(card, say, idle=False, copies=state.market[card.id], price=price(state, card.id))
        for card in in_shown_order(state.market, rules)
    ]
    panels = [_panel(say("picture.market"), [offered])]
    for seat, city in enumerate(state.cities):
        if seat in state.resigned:
            panel, height = _panel(purse(state, seat, say), [])
            panels.append((tag("g", panel, opacity=0.6), height))
            continue
        panel, height = _city(city, say.player(seat), say, active=seat == state.active)
        coins = faces.coin(str(state.coins[seat]), _PANEL_WIDTH - _MARGIN, _HEADING / 2 + 1, 15)
        panels.append((panel + coins, height))

    status = waiting_for(state, say)
    parts = [text(status, (2 * _MARGIN, 8, width - 200, 44), 20, fill="#fff", bold=True, left=True)]
    parts += [at(width - 62 - 46 * n, 11, _die(face)) for n, face in enumerate(state.dice[::-1])]
    y = 60
    for panel, height in panels:
        parts.append(at(_MARGIN, y, panel))
        y += height + _MARGIN
    return _document(box(0, 0, width, y, 16, fill="#27535e") + "".join(parts), width, y, status)


def _city(city: City, title: str, say: Voice, *, active: bool = False) -> tuple[str, int]:
    landmarks = [
        faces.tile(card, say, idle=card.id not in city.landmarks)
        for card in by_rising_cost(city.rules)
        if card.id in city.landmarks or not city.rules.landmarks_in_market
    ]
    stacks = []
    for card in in_shown_order(city.establishments, city.rules):
        closed = city.closed.get(card.id, 0)
        for copies, idle in ((city.establishments[card.id] - closed, False), (closed, True)):
            if copies:
                stacks.append(faces.tile(card, say, idle=idle, copies=copies))
    rows = [landmarks + stacks] if len(landmarks + stacks) <= _COLUMNS else [landmarks, stacks]
    panel, height = _panel(title, rows, active=active)
    if city.invested:
        invested = say("state.invested", coins=say.coins(city.invested))
        panel += text(invested, (_PANEL_WIDTH - 270, 8, 200, 26), 14)
    return panel, height


def _panel(title: str, groups: list[list[str]], *, active: bool = False) -> tuple[str, int]:
    """Lay out groups of tiles under a title, and return the drawing and its height."""
    step_x, step_y = (side + _GAP for side in faces.TILE)
    rows = [tiles[n : n + _COLUMNS] for tiles in groups for n in range(0, len(tiles), _COLUMNS)]
    height = _HEADING + len(rows) * step_y + _GAP
    border = {"stroke": "#ffd34e", "stroke_width": 6} if active else {"stroke": "#d8d0bd"}
    parts = [box(0, 0, _PANEL_WIDTH, height, 12, fill="#fbf8f0", **border)]
    if active:
        parts.append(tag("path", d=f"M{_MARGIN} 13l13 8-13 8z", fill=INK))
    area = (_MARGIN + 20 * active, 8, _PANEL_WIDTH - 320, 26)
    parts.append(text(title, area, 18, bold=True, left=True))
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            parts.append(at(_MARGIN + column * step_x, _HEADING + row * step_y, tile))
    return "".join(parts), height


def _die(face: int) -> str:
    pips = (
        tag("circle", cx=9 + 10 * (pip % 3), cy=9 + 10 * (pip // 3), r=3.4, fill=INK)
        for pip in _PIPS[face]
    )
    return box(0, 0, 38, 38, 7, fill="#fff") + "".join(pips)
