"""Converting between a `State` and a NumPy game record, with checks of the record's limits."""

from collections.abc import Iterator
from contextlib import contextmanager

from machikoro._arrays.board import NO_CARD, PHASES, NumericBoard
from machikoro._checks import shown
from machikoro.engine.board import Task
from machikoro.engine.state import State, board_of, restore
from machikoro.engine.tables import Tables
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel.board import MAX_COINS, GameRecord
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.rules.loader.loading import before_spare_purples

# The most coins that a seat may start with, or have invested. A million copies of a card can
# multiply this without passing `MAX_COINS`.
MAX_AMOUNT = 10**12

_FIGURES = ("active", "opening", "throwing", "total", "cursor", "extra_total")
_FLAGS = ("rerolled", "built", "again", "earned")


def to_record(state: State) -> Records:
    """Return a state as an array of one `GameRecord`. Compiled code must `refresh` it first."""
    board = board_of(state)
    tables = board.tables
    if board.resigned:
        raise MachiKoroError("a batch cannot hold a game from which a seat has resigned")
    if (most := max(*board.coins, *board.invested)) > MAX_AMOUNT:
        raise MachiKoroError(f"the fast engine takes up to {MAX_AMOUNT:,} coins, not {shown(most)}")
    record = blank(GameRecord, len(tables.cards))
    fill(record, 0, {**vars(NumericBoard(board)), "spare_purples": tables.rules.spare_purples})
    return record


def check_overflow(games: Records) -> None:
    """Raise an error if the coins in any of the games have overflowed."""
    if games["overflowed"].any():
        raise MachiKoroError(
            f"a seat's coins or a card's earnings passed {MAX_COINS:,} in one game, which is "
            "more than the fast engine can count; the core engine has no such limit"
        )


@contextmanager
def allocating(games: int) -> Iterator[None]:
    """Turn a failure to allocate the arrays for `games` games into a `MachiKoroError`."""
    try:
        yield
    except (MemoryError, ValueError, OverflowError):  # The last two are for sizes past 64 bits.
        raise MachiKoroError(
            f"there is not enough memory for {shown(games)} games; ask for fewer at a time"
        ) from None


def to_state(games: Records, index: int, tables: Tables) -> State:
    """Convert the game record ``games[index]`` to a `State`."""
    game, seats, cards = games[index], tables.players, len(tables.cards)
    offered = int(game["offered"])
    return restore(
        tables.rules if game["spare_purples"] else before_spare_purples(tables.rules),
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
