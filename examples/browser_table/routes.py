"""What each address answers. Any of them takes ``?lang=``, by default ``ru``.

GET  /, /<file>                     the page
GET  /cards/<id>.svg                a card's picture
GET  /icons/<icon>.svg              an icon
GET  /api/box                       the cards and the bots
POST /api/games                     {"seats": [{"name": "Ann", "bot": null}, ...]} starts a game
GET  /api/games/<id>                a game, with the end of its log
GET  /api/games/<id>/log            its whole log
GET  /api/games/<id>/box            the cards of its own rules, and the bots
GET  /api/games/<id>/cards/<id>.svg the picture of one of those cards
GET  /api/games/<id>/hint           the best action, and why
GET  /api/games/<id>/review         luck and mistakes, once it is over
GET  /api/games/<id>/review.svg     the chart of the win chances, once it is over
POST /api/games/<id>/play           {"action": "roll 1", "seat": 0, "step": 123} plays for a person
POST /api/games/<id>/retract        {"seat": 0, "step": 123} takes back the offer of a card
POST /api/games/<id>/resign         {"seat": 0, "step": 123} takes a person out of the game
POST /api/games/<id>/bot            {"step": 123} lets a bot play one action

A request with "resent": true is accepted, and not played again, if it was played the first time.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

import views
from seating import Hall, Seat, Table

import machikoro as mk
from machikoro import bots, display

MAX_NAME = 24

_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
# Files and pictures are looked up by name, so a request never becomes a path.
_FILES = {
    file.name: file
    for file in Path(__file__).with_name("static").iterdir()
    if file.suffix in _TYPES
}
_CARDS = {f"{card}.svg": views.RULES.find(card) for card in views.CARD_IDS}
_ICONS = {f"{icon}.svg": icon for icon in mk.Icon}
_VIEWS = {"log": views.log, "hint": views.hint, "review": views.review}


class Response(NamedTuple):
    """An answer to a request."""

    body: str
    media_type: str = "application/json"
    status: int = HTTPStatus.OK


class RequestError(Exception):
    """A request is refused."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.response = Response(json.dumps({"error": message}), status=status)


def get(hall: Hall, path: str, lang: str) -> Response:
    """Answer a request that changes nothing."""
    match path.split("/"):
        case ["", name] if file := _FILES.get(name or "index.html"):
            return Response(file.read_text(encoding="utf-8"), _TYPES[file.suffix])
        case ["", "cards", name] if name in _CARDS:
            return Response(display.svg(_CARDS[name], views.RULES, lang), _TYPES[".svg"])
        case ["", "icons", name] if name in _ICONS:
            return Response(display.svg(_ICONS[name], lang=lang), _TYPES[".svg"])
        case ["", "api", "box"]:
            return Response(json.dumps(views.box(lang)))
        case ["", "api", "games", table_id, *part]:
            table = _find(hall, table_id)
            with _refusing(table, lang):
                return _look(table, part, lang)
    raise RequestError(HTTPStatus.NOT_FOUND, "there is no such page")


def post(hall: Hall, path: str, lang: str, body: object) -> Response:
    """Start a game or play in one, and answer with the game."""
    match path.split("/"):
        case ["", "api", "games"]:
            table = _open(hall, body)
        case ["", "api", "games", table_id, "play" | "retract" | "resign" | "bot" as verb]:
            table = _find(hall, table_id)
            with _refusing(table, lang):
                _play(table, verb, body)
        case _:
            raise RequestError(HTTPStatus.NOT_FOUND, "there is no such page")
    return Response(json.dumps(views.game(table, lang)))


@contextmanager
def _refusing(table: Table, lang: str) -> Iterator[None]:
    """Turn what the library refuses into an answer that says why."""
    try:
        yield
    except mk.IllegalActionError as error:
        why = display.describe(error.refusal, table.rules, lang, table.names(lang))
        raise RequestError(HTTPStatus.CONFLICT, why) from None
    except mk.MachiKoroError as error:
        raise RequestError(HTTPStatus.CONFLICT, str(error)) from None


def _look(table: Table, part: list[str], lang: str) -> Response:
    match part:
        case []:
            return Response(json.dumps(views.game(table, lang)))
        case ["box"]:
            return Response(json.dumps(views.box(lang, table.rules)))
        case [name] if name in _VIEWS:
            return Response(json.dumps(_VIEWS[name](table, lang)))
        case ["review.svg"]:
            chart = display.svg(table.review(), table.rules, lang, table.names(lang))
            return Response(chart, _TYPES[".svg"])
        case ["cards", name] if card := table.rules.cards.get(name.removesuffix(".svg")):
            return Response(display.svg(card, table.rules, lang), _TYPES[".svg"])
    raise RequestError(HTTPStatus.NOT_FOUND, "there is no such page")


def _find(hall: Hall, table_id: str) -> Table:
    if table := hall.find(table_id):
        return table
    raise RequestError(HTTPStatus.NOT_FOUND, "there is no such game")


def _open(hall: Hall, body: object) -> Table:
    match body:
        case {"seats": list(seats)}:
            try:
                return hall.open([_seat(seat) for seat in seats])
            except mk.MachiKoroError as error:
                raise RequestError(HTTPStatus.BAD_REQUEST, str(error)) from None
    raise RequestError(HTTPStatus.BAD_REQUEST, "expected a list of seats")


def _seat(data: object) -> Seat:
    match data:
        case {"name": str(name), "bot": str() | None as bot}:
            if len(name) <= MAX_NAME and bot in (None, *bots.available()):
                return Seat(name.strip(), bot)
    expected = f"a seat needs a name of up to {MAX_NAME} characters, and a known bot or null"
    raise RequestError(HTTPStatus.BAD_REQUEST, expected)


def _play(table: Table, verb: str, body: object) -> None:
    if isinstance(body, dict):
        request = json.dumps([verb, *map(body.get, ("step", "seat", "action"))])
        if body.get("resent") and request in table.requests:
            return
    match verb, body:
        case "bot", {"step": step}:
            table.play_bot(_number(step))
        case "play", {"action": str(action), "seat": seat, "step": step}:
            table.play(action, _person(table, seat), _number(step))
        case "retract", {"seat": seat, "step": step}:
            table.retract(_person(table, seat), _number(step))
        case "resign", {"seat": seat, "step": step}:
            table.resign(_person(table, seat), _number(step))
        case _:
            raise RequestError(HTTPStatus.BAD_REQUEST, "a field is missing or of the wrong type")
    table.requests.append(request)


def _number(field: object) -> int:
    if type(field) is not int:
        raise RequestError(HTTPStatus.BAD_REQUEST, "a field is missing or of the wrong type")
    return field


def _person(table: Table, field: object) -> int:
    seat = _number(field)
    if seat not in range(len(table.seats)) or table.seats[seat].bot:
        raise RequestError(HTTPStatus.FORBIDDEN, "no person has that seat")
    return seat
