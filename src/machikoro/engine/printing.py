"""The ``repr`` of a state: the call of `position` that makes it, or else all of its fields."""

from contextlib import suppress
from typing import Any

from machikoro.engine.board import Board
from machikoro.engine.phases import DRAW
from machikoro.engine.positions import position
from machikoro.engine.state import State, board_of, by_id
from machikoro.errors import MachiKoroError
from machikoro.rules.loader.loading import as_source

_ARGUMENTS = {"coins", "cities", "rules", "active", "invested", "market", "refill", "phase"}


def state_repr(state: State) -> str:
    """Return a state's ``repr``, which is unique within one ruleset. Defaults are left out."""
    board = board_of(state)
    fields = _fields(board)
    call = dict(fields)
    if board.phase is DRAW:
        del call["phase"]
        call["refill"] = True
    with suppress(MachiKoroError):
        if call.keys() <= _ARGUMENTS and position(**call) == state:
            return f"mk.position({_written(call)})"
    return f"<State {_written(fields)}>"


def _written(fields: dict[str, Any]) -> str:
    texts = {key: as_source(item) if key == "rules" else repr(item) for key, item in fields.items()}
    if texts["rules"] == "'online'":
        del texts["rules"]
    return ", ".join(f"{key}={text}" for key, text in texts.items())


def _fields(board: Board) -> dict[str, Any]:
    """Return the coins, cities, rules and every field that differs from `position`'s default.

    Cards are given by id.
    """
    tables, cards = board.tables, board.tables.cards
    left = tuple(map(board.left_in_supply, cards))
    default = Board(tables, board.coins, board.cities)
    if tables.rows:
        default.deck = tuple(n - offered for n, offered in zip(left, board.market, strict=True))
    else:
        default.market = left

    readable = {
        "invested": list(board.invested),
        "market": by_id(cards, board.market),
        "deck": by_id(cards, board.deck),
        "phase": board.phase.value,
        "tasks": [(task.seat, cards[task.card].id, task.copies) for task in board.tasks],
        "offered": board.offered and _spelled(cards[board.offered[0]].id, closed=board.offered[1]),
    }
    changed = [name for name in Board.FIELDS if getattr(board, name) != getattr(default, name)]
    return {
        "coins": list(board.coins),
        "cities": [_city(board, seat) for seat in range(tables.players)],
        "rules": tables.rules,
        **{name: readable.get(name, getattr(board, name)) for name in changed if name != "closed"},
        **({"resigned": board.resigned} if board.resigned else {}),
    }


def _city(board: Board, seat: int) -> dict[str, int]:
    """Return a city as `position` takes it, without the landmarks that every city starts with."""
    tables = board.tables
    return {
        _spelled(card.id, closed=closed): copies
        for card in tables.cards
        if not card.is_landmark or card.bit & tables.buildable
        for closed in (False, True)
        if (copies := board.copies(seat, card, closed=closed))
    }


def _spelled(card: str, *, closed: bool) -> str:
    return f"{card}:closed" if closed else card
