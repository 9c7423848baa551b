"""A whole state as data, for the save of a game that did not start at the beginning.

The format of `to_dict` lays out the cities differently, and reuses this module for the rest.
"""

from collections.abc import Mapping

import attrs

from machikoro._located import Located
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board, Task
from machikoro.engine.phases import Phase
from machikoro.engine.state import State, board_of, by_id
from machikoro.engine.tables import Counts, Tables
from machikoro.rules.limits import MAX_FIGURE
from machikoro.rules.loader.writing import to_data
from machikoro.rules.ruleset import names_of
from machikoro.saves import invariants

_FLAGS = ("rerolled", "built", "again", "earned")
_FIGURES = ("active", "opening", "throwing", "total", "extra_total")
_KEYS = (
    *("coins", "invested", "cities", "closed", "market", "deck", "phase", "dice", "tasks"),
    *("offered", "resolved", *_FIGURES, *_FLAGS),
)


def write(state: State) -> object:
    """Serialize a state, except its rules, to JSON data that names cards by id."""
    board = board_of(state)
    cards = board.tables.cards
    return to_data(
        {
            **{key: getattr(board, key) for key in _KEYS if key != "resolved"},
            "cities": tuple(by_id(cards, city) for city in board.cities),
            "closed": tuple(by_id(cards, closed) for closed in board.closed),
            "market": state.market,
            "deck": state.deck,
            **write_pause(state),
            **({"resigned": board.resigned} if board.resigned else {}),
        }
    )


def write_pause(state: State) -> dict[str, object]:
    """Serialize a paused roll's progress: pending cards, trade offer and last card reached."""
    board = board_of(state)
    cards = board.tables.cards
    return {
        "tasks": tuple({**task._asdict(), "card": cards[task.card].id} for task in board.tasks),
        "offered": state.offered and attrs.asdict(state.offered),
        "resolved": _steps(board)[board.cursor] if board.cursor else None,
    }


def read(located: Located, like: State) -> State:
    """Rebuild a state from the data that `write` returned. Its rules and players are `like`'s.

    Raises:
        MachiKoroError: The data is malformed, or is a state that the engine cannot go on from.
    """
    tables = board_of(like).tables
    given = located.record((*_KEYS, "resigned") if "resigned" in located.table() else _KEYS)
    if "resigned" in given:
        tables = read_resigned(given["resigned"], tables)
    seats = {key: given[key].items() for key in ("coins", "invested", "cities", "closed")}
    for key, items in seats.items():
        if len(items) != tables.players:
            given[key].expected("one entry for each seat")

    coins = tuple(item.whole() for item in seats["coins"])
    board = Board(tables, coins, tuple(read_counts(item, tables) for item in seats["cities"]))
    board.invested = tuple(item.whole() for item in seats["invested"])
    board.closed = tuple(read_counts(item, tables) for item in seats["closed"])
    return finish(board, given)


def read_resigned(located: Located, tables: Tables) -> Tables:
    """Read the list of resigned seats, and return the tables with those seats removed."""
    for item in located.items():
        if item.whole(0, tables.players - 1) in tables.resigned or len(tables.seated) == 1:
            located.expected("different seats, and not all of them")
        tables = tables.without(item.whole())
    return tables


def finish(board: Board, given: Mapping[str, Located]) -> State:
    """Read the market and the turn's fields into `board`, validate it, and return the state.

    `board` must already have everyone's coins and cities.
    """
    tables = board.tables
    board.market, board.deck = (read_counts(given[key], tables) for key in ("market", "deck"))
    board.survey_market()
    board.phase = given["phase"].member(Phase)
    board.dice = tuple(item.whole(1, 6) for item in given["dice"].items())
    board.tasks = tuple(_task(item, tables) for item in given["tasks"].items())
    if given["offered"].value is not None:
        offered = given["offered"].record(("card", "closed"))
        board.offered = _index(offered["card"], tables), offered["closed"].flag()
    for key in _FIGURES:
        setattr(board, key, given[key].whole())
    for key in _FLAGS:
        setattr(board, key, given[key].flag())

    check(invariants.required_checks(board), given)
    steps = _steps(board)
    if given["resolved"].value not in steps:
        given["resolved"].expected("null, or a seat and a card that this roll activates")
    board.cursor = steps.index(given["resolved"].value)
    return State(board)


def check(checks: invariants.Checks, given: Mapping[str, Located]) -> None:
    """Raise an error for the first invariant in `checks` that fails, naming the keys involved."""
    for keys, problem, holds in checks:
        if not holds:
            places = [given[key] for key in keys.split() if key in given]
            together = attrs.evolve(places[0], key=", ".join(place.key for place in places))
            together.fail(f"no game has this state: {problem}")


def _steps(board: Board) -> list[object]:
    """Return the saved form of each `Board.cursor` value: ``None``, then each (seat, card) step."""
    agenda = agenda_of(board)
    return [None, *({"seat": seat, "card": card.id} for seat, card in agenda)]


def _index(located: Located, tables: Tables) -> int:
    return tables.by_id[located.card(names_of(tables.rules).find)].index


def read_counts(located: Located, tables: Tables) -> Counts:
    """Parse a mapping from card id to number of copies into a tuple of counts by card index."""
    copies = {
        card: item.whole(0, 2 * MAX_FIGURE) for card, item in located.table(tables.by_id).items()
    }
    return tuple(copies.get(card.id, 0) for card in tables.cards)


def _task(located: Located, tables: Tables) -> Task:
    task = located.record(Task._fields)
    seat = task["seat"].whole(0, tables.players - 1)
    return Task(seat, _index(task["card"], tables), task["copies"].whole(1, 2 * MAX_FIGURE))
