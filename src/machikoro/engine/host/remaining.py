"""Removing resigned seats from a state, for code that does not support resigning."""

from attrs import evolve

from machikoro.engine.actions import Action, Give, Swap, Take
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board
from machikoro.engine.state import State, board_of, restore


def among_remaining(state: State) -> State:
    """Return the state without its resigned seats, renumbered from 0. The game must not be over.

    It plays exactly as the original does. Its seat ``n`` is ``Tables.seated[n]`` of the original.
    """
    board = board_of(state)
    if not board.resigned:
        return state
    seats = board.tables.seated
    fields = {name: getattr(board, name) for name in Board.FIELDS}
    for name in ("coins", "cities", "closed", "invested"):
        fields[name] = tuple(fields[name][seat] for seat in seats)
    done = agenda_of(board)[: board.cursor]
    fields["cursor"] = sum(owner in seats for owner, _ in done)
    fields["active"] = seats.index(board.active)
    fields["tasks"] = tuple(task._replace(seat=seats.index(task.seat)) for task in board.tasks)
    return restore(state.rules, fields)


def at_the_whole_table(action: Action, state: State) -> Action:
    """Convert an action of ``among_remaining(state)`` back to the seat numbers of `state`."""
    if isinstance(action, Take | Swap | Give):
        return evolve(action, seat=board_of(state).tables.seated[action.seat])
    return action
