"""Leaving a game. `Tables.without` takes the seat out of the order of play; the rest is here."""

from machikoro._checks import whole
from machikoro.engine import income, questions, rolling, turn
from machikoro.engine.actions import KEEP_ROLL
from machikoro.engine.board import Board, added
from machikoro.engine.events import Resigned, TurnStarted, Won
from machikoro.engine.phases import KEEP, OVER, Phase
from machikoro.engine.refusals import absent
from machikoro.engine.state import State, Transition, board_of, seal
from machikoro.errors import IllegalActionError


def resign(state: State, seat: int) -> Transition:
    """Take a player out of the game, at any moment before the win. Seats keep their numbers.

    Their coins go to the bank, and their cards and investment leave the game. If it was their
    turn, the next seat's begins. If another player is in mid-choice, the choice goes on with the
    targets that remain. When one seat is left, it wins.

    This is a power of the host, not a move: no string that `apply` accepts can do it.

    Raises:
        IllegalActionError: The game is over, or the seat has already left.
        MachiKoroError: There is no such seat.

    >>> state, events = mk.resign(mk.new_game(3), 0)
    >>> state.resigned, state.active, state.coins
    ((0,), 1, (0, 2, 2))
    >>> mk.resign(state, 1).state.winner
    2
    """
    board = board_of(state).copy()
    seat = seated(board, seat)
    board.events.append(Resigned(seat))
    board.opening -= _opening_turns(board, seat)
    _vacate(board, seat)

    if len(board.tables.seated) == 1:
        board.clear_turn()
        board.active, board.phase, board.opening = board.tables.seated[0], OVER, 0
        board.events.append(Won(board.active))
    elif seat == board.active:
        board.clear_turn()
        board.active = board.tables.next_seat[seat]
        board.events.append(TurnStarted(board.active, extra=False))
        turn.begin(board)
    else:
        _go_on(board, seat)
    return seal(board)


def seated(board: Board, seat: object) -> int:
    """Validate a ``seat`` argument and return it. A seat that has resigned is refused."""
    number = whole(seat, "the seat", 0, board.tables.players - 1)
    if refusal := absent(board, number):
        raise IllegalActionError(refusal)
    return number


def _opening_turns(board: Board, seat: int) -> int:
    """Return how many of the remaining opening turns (build only, no roll) belong to a seat."""
    order = board.tables.seated
    first = (order.index(seat) - order.index(board.active)) % len(order)
    return len(range(first, board.opening, len(order)))


def _vacate(board: Board, seat: int) -> None:
    board.pay(seat, None, board.coins[seat], None)
    board.invested = added(board.invested, seat, -board.invested[seat])
    for card in board.tables.cards:
        if copies := board.cities[seat][card.index]:
            board.add_card(seat, card, -copies)
            board.add_closed(seat, card, -board.closed[seat][card.index])
    board.tables = board.tables.without(seat)


def _go_on(board: Board, gone: int) -> None:
    """Continue the turn after seat `gone` resigns, skipping choices and draws that needed it."""
    if board.phase is KEEP and not rolling.changes(board):
        rolling.keep(board, KEEP_ROLL)
    elif board.phase is Phase.DRAW:  # All who remain may own a purple card.
        turn.begin(board)
    elif board.tasks and not (board.phase is Phase.SWAP and questions.answers(board)):
        board.tasks = tuple(task for task in board.tasks if task.seat != gone)
        board.offered = None
        income.resume(board)
