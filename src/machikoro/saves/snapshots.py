"""A whole state as data, for the save of a game that did not start at the beginning."""

from collections.abc import Iterator

import attrs

from machikoro._checks import whole
from machikoro.engine import questions, rolling
from machikoro.engine.board import Board, Task
from machikoro.engine.phases import Phase
from machikoro.engine.state import State, board_of, by_id
from machikoro.engine.tables import Counts, IndexedCard, Tables
from machikoro.rules import effects
from machikoro.rules.limits import MAX_FIGURE, MAX_TOTAL
from machikoro.rules.loader.located import Located
from machikoro.rules.loader.writing import to_data

_FLAGS = ("rerolled", "built", "again", "earned")
_FIGURES = ("active", "opening", "throwing", "total", "extra_total")
_KEYS = (
    *("coins", "invested", "cities", "closed", "market", "deck", "phase", "dice", "tasks"),
    *("offered", "resolved", *_FIGURES, *_FLAGS),
)


def write(state: State) -> object:
    """Return everything in a state but its rules, with cards by id."""
    board = board_of(state)
    cards = board.tables.cards
    return to_data(
        {
            **{key: getattr(board, key) for key in _KEYS if key != "resolved"},
            "cities": tuple(by_id(cards, city) for city in board.cities),
            "closed": tuple(by_id(cards, closed) for closed in board.closed),
            "market": state.market,
            "deck": state.deck,
            "tasks": tuple({**task._asdict(), "card": cards[task.card].id} for task in board.tasks),
            "offered": state.offered and attrs.asdict(state.offered),
            "resolved": _steps(board)[board.cursor],
            **({"resigned": board.resigned} if board.resigned else {}),
        }
    )


def read(located: Located, like: State) -> State:
    """Return the state that `write` gave this data for, with the rules and players of `like`.

    Raises:
        MachiKoroError: The data is malformed, or is a state that the engine cannot go on from.
    """
    tables = board_of(like).tables
    given = located.record((*_KEYS, "resigned") if "resigned" in located.table() else _KEYS)
    for item in given["resigned"].items() if "resigned" in given else ():
        if item.whole(0, tables.players - 1) in tables.resigned or len(tables.seated) == 1:
            given["resigned"].expected("different seats, and not all of them")
        tables = tables.without(item.whole())
    seats = {key: given[key].items() for key in ("coins", "invested", "cities", "closed")}
    for key, items in seats.items():
        if len(items) != tables.players:
            given[key].expected("one entry for each seat")

    coins = tuple(whole(item.value, item.key) for item in seats["coins"])
    board = Board(tables, coins, tuple(_counts(item, tables) for item in seats["cities"]))
    board.invested = tuple(whole(item.value, item.key) for item in seats["invested"])
    board.closed = tuple(_counts(item, tables) for item in seats["closed"])
    board.market, board.deck = _counts(given["market"], tables), _counts(given["deck"], tables)
    board.survey_market()
    board.phase = given["phase"].member(Phase)
    board.dice = tuple(item.whole(1, 6) for item in given["dice"].items())
    board.tasks = tuple(_task(item, tables) for item in given["tasks"].items())
    if given["offered"].value is not None:
        offered = given["offered"].record(("card", "closed"))
        board.offered = _index(offered["card"], tables), offered["closed"].flag()
    for key in _FIGURES:
        setattr(board, key, whole(given[key].value, given[key].key))
    for key in _FLAGS:
        setattr(board, key, given[key].flag())

    for problem, holds in _invariants(board):
        if not holds:
            located.fail(f"no game has this state: {problem}")
    steps = _steps(board)
    if given["resolved"].value not in steps:
        given["resolved"].expected("null, or a seat and a card that this roll activates")
    board.cursor = steps.index(given["resolved"].value)
    return State(board)


def _steps(board: Board) -> list[object]:
    """Return what each value of the cursor is saved as, so that no save depends on the tables."""
    agenda = board.tables.agendas[board.active][board.total]
    return [None, *({"seat": seat, "card": card.id} for seat, card in agenda)]


def _index(located: Located, tables: Tables) -> int:
    return tables.by_id[located.card(tables.rules._names)].index


def _counts(located: Located, tables: Tables) -> Counts:
    copies = {
        card: item.whole(0, 2 * MAX_FIGURE) for card, item in located.table(tables.by_id).items()
    }
    return tuple(copies.get(card.id, 0) for card in tables.cards)


def _task(located: Located, tables: Tables) -> Task:
    task = located.record(Task._fields)
    seat = task["seat"].whole(0, tables.players - 1)
    return Task(seat, _index(task["card"], tables), task["copies"].whole(1, 2 * MAX_FIGURE))


def _invariants(board: Board) -> Iterator[tuple[str, bool]]:
    """Yield each assumption of the engine, as the complaint if it fails and whether it holds.

    Stop at the first that fails, because each may rely on those before it.
    """
    tables, phase = board.tables, board.phase
    yield "the active seat is not at the table", board.active in tables.seated
    for seat in board.resigned:
        has = board.coins[seat] or board.invested[seat] or any(board.cities[seat])
        yield "a seat that has resigned still has something", not has
    for card in tables.cards:
        yield f"the copies of {card.id} do not add up", _copies_add_up(board, card)
    winners = [seat for seat in tables.seated if board.has_won(seat) or len(tables.seated) == 1]
    yield "the wrong seat has won", winners == ([board.active] if phase is Phase.OVER else [])

    yield (
        "the turn's figures are too large",
        board.opening <= 5 * MAX_FIGURE and board.extra_total <= 12,
    )
    yield "nothing is left to draw", phase is not Phase.DRAW or bool(board.short_row)
    yield (
        "the dice in the air are wrong",
        board.throwing in ((1, 2) if phase is Phase.DICE else (0,)),
    )
    yield "the roll is wrong", len(board.dice) <= 2 and sum(board.dice) <= board.total <= MAX_TOTAL
    if phase is Phase.KEEP:
        yield "the roll is wrong", 0 < board.total == sum(board.dice)
        yield "the roll cannot be changed", bool(rolling.changes(board))

    paused = phase is Phase.EXTRA_DICE or phase in questions.CHOICES
    yield "the phase does not match the tasks", paused == bool(board.tasks)
    outer = [tables.cards[task.card].effect for task in board.tasks[:-1]]
    yield (
        "the tasks are stacked wrongly",
        [type(effect) for effect in outer] in ([], [effects.Exhibit]),
    )
    for task in board.tasks:
        effect = tables.cards[task.card].effect
        anyones = isinstance(effect, effects.DiceIncome) and task.seat in tables.seated
        askable = type(effect) in questions.QUESTIONS and (anyones or task.seat == board.active)
        yield "a task has nothing to ask", askable
    if len(board.tasks) > 1:
        yield "the tasks are stacked wrongly", phase is not Phase.EXHIBIT
    if paused:
        asked = Phase.OFFER if phase is Phase.SWAP else phase
        yield "the phase does not match the tasks", questions.question(board) is asked
    yield "the phase does not match the offer", (phase is Phase.SWAP) == bool(board.offered)
    if board.offered:
        card, closed = tables.cards[board.offered[0]], board.offered[1]
        owned = board.copies(board.active, card, closed=closed) > 0
        yield "the offered card cannot be traded", owned and not card.unique


def _copies_add_up(board: Board, card: IndexedCard) -> bool:
    tables, index = board.tables, card.index
    starting = tables.starting_city[index]
    for seat, (city, closed) in enumerate(zip(board.cities, board.closed, strict=True)):
        if card.is_landmark and (closed[index] or city[index] < starting * (seat in tables.seated)):
            return False
        if closed[index] > city[index] or (card.unique and city[index] > 1):
            return False
    in_deck = board.deck[index]
    if not card.in_market:
        return board.market[index] == in_deck == 0
    in_play = board.market[index] + in_deck + sum(city[index] for city in board.cities)
    return in_play <= tables.supply[index] + starting * tables.players and (
        bool(tables.rows) or not in_deck
    )
