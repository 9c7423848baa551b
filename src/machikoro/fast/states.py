"""Between a `State` and a record."""

from machikoro._arrays.board import NO_CARD, PHASES, NumericBoard
from machikoro._checks import shown
from machikoro.engine.board import Task
from machikoro.engine.state import State, board_of, restore
from machikoro.engine.tables import Tables
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.games import _refresh
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.fast.kernel.tables import rules_record

# Far enough below 64 bits that no game of the usual length can overflow.
MAX_AMOUNT = 10**12

_FIGURES = ("active", "opening", "throwing", "total", "cursor", "extra_total")
_FLAGS = ("rerolled", "built", "again", "earned")


def to_record(state: State) -> Records:
    """Return a state as an array of one record."""
    board = board_of(state)
    tables = board.tables
    if (most := max(*board.coins, *board.invested)) > MAX_AMOUNT:
        raise MachiKoroError(f"the fast engine takes up to {MAX_AMOUNT:,} coins, not {shown(most)}")
    record = blank(GameRecord, len(tables.cards))
    fill(record, 0, vars(NumericBoard(board)))
    _refresh(rules_record(tables), record)
    return record


def to_state(games: Records, index: int, tables: Tables) -> State:
    """Return one of an array's games as a state."""
    game, seats, cards = games[index], tables.players, len(tables.cards)
    offered = int(game["offered"])
    return restore(
        tables.rules,
        {
            **{name: int(game[name]) for name in _FIGURES},
            **{name: bool(game[name]) for name in _FLAGS},
            **{name: tuple(game[name][:seats].tolist()) for name in ("coins", "invested")},
            **{name: tuple(game[name][:cards].tolist()) for name in ("market", "deck")},
            "cities": tuple(map(tuple, game["cities"][:seats, :cards].tolist())),
            "closed": tuple(map(tuple, game["closed"][:seats, :cards].tolist())),
            "phase": PHASES[game["phase"]],
            "dice": tuple(game["dice"][: game["dice_count"]].tolist()),
            "tasks": tuple(Task(*task) for task in game["tasks"][: game["task_count"]].tolist()),
            "offered": None if offered == NO_CARD else (offered, bool(game["offered_closed"])),
        },
    )
