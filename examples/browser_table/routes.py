"""What each address answers. Any of them takes ``?lang=``, by default ``ru``.

GET  /, /<file>                   the page
GET  /cards/<id>.svg              a card's picture
GET  /icons/<icon>.svg            an icon
GET  /api/box                     the cards and the bots
POST /api/games                   {"seats": [{"name": "Ann", "bot": null}, ...]} starts a game
GET  /api/games/<id>              a game
POST /api/games/<id>/play         {"action": "roll 1", "seat": 0, "step": 123} plays for a person
POST /api/games/<id>/bot          {"step": 123} lets a bot play one action
"""

import json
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
        case ["", "api", "games", table_id]:
            return Response(json.dumps(views.game(_find(hall, table_id), lang)))
    raise RequestError(HTTPStatus.NOT_FOUND, "there is no such page")


def post(hall: Hall, path: str, lang: str, body: object) -> Response:
    """Start a game or play in one, and answer with the game."""
    match path.split("/"):
        case ["", "api", "games"]:
            table = _open(hall, body)
        case ["", "api", "games", table_id, "play" | "bot" as verb]:
            table = _find(hall, table_id)
            try:
                _play(table, verb, body)
            except mk.IllegalActionError as error:
                why = display.describe(error.refusal, views.RULES, lang, table.names(lang))
                raise RequestError(HTTPStatus.CONFLICT, why) from None
        case _:
            raise RequestError(HTTPStatus.NOT_FOUND, "there is no such page")
    return Response(json.dumps(views.game(table, lang)))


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
    people = [number for number, seat in enumerate(table.seats) if not seat.bot]
    match verb, body:
        case "bot", {"step": step} if type(step) is int:
            table.play_bot(step)
        case "play", {"action": str(action), "seat": seat, "step": step} if (
            type(seat) is type(step) is int
        ):
            if seat not in people:
                raise RequestError(HTTPStatus.FORBIDDEN, "no person has that seat")
            table.play(action, seat, step)
        case _:
            raise RequestError(HTTPStatus.BAD_REQUEST, "a field is missing or of the wrong type")
