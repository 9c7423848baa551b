"""The exact chance that a player wins in their turn, if they play only for that."""

from collections.abc import Iterable

from machikoro._checks import CERTAIN
from machikoro._players.winning import MAX_TRIES, finishers_of, winning_build
from machikoro.analysis.transpositions import cache_key, distinct_throws
from machikoro.engine import turn
from machikoro.engine.actions import END_TURN, Action
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, DRAW, ROLL
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.questions import CHOICES
from machikoro.engine.state import State
from machikoro.odds import distinct_answers


def next_turn(board: Board) -> Board:
    """Return a copy of the board with the turn ended, before the market is refilled."""
    board = board.copy()
    turn.end(board, END_TURN)
    return board


def without_refill(board: Board) -> State:
    """Return the state at the start of a turn, skipping any draws that would refill the market."""
    if board.phase is DRAW:
        board = board.copy()
        board.phase = BUILD if board.opening else ROLL
    return State(board)


def answers_that_differ(state: State) -> Iterable[Action]:
    """Return the legal actions, keeping one of each group of trades that give the same coins."""
    return distinct_answers(state, legal_actions(state))


class WinSearch:
    """An expectimax search for the chance of winning in this turn, up to the build step.

    After `limit` moves it tries only the first option of each card's choice, so its result can then
    be too low. Only several copies of a card that gives or trades need that many moves.
    """

    def __init__(self, limit: int = MAX_TRIES) -> None:
        self._known: dict[object, float] = {}
        self._moves_left = limit

    @property
    def has_given_up(self) -> bool:
        """Whether the search has passed its limit."""
        return self._moves_left < 0

    def chance(self, state: State) -> float:
        """Return the chance that the active player, who has not built yet, wins in this turn."""
        board = state._board
        if not (finishers := finishers_of(board)):
            return 0.0
        if board.phase is BUILD:
            return float(winning_build(board, finishers) is not None)
        return self._memoized(state)

    def _memoized(self, state: State) -> float:
        key = cache_key(state._board)
        if key not in self._known:
            self._known[key] = self._work_out(state)
        return self._known[key]

    def _work_out(self, state: State) -> float:
        if state.is_chance:
            return sum(self._after(state, dice) * p for dice, p in distinct_throws(state._board))
        best = 0.0
        for action in answers_that_differ(state):
            best = max(best, self._after(state, action))
            if best > CERTAIN or (state.phase in CHOICES and self.has_given_up):
                break
        return best

    def _after(self, state: State, action: Action) -> float:
        self._moves_left -= 1
        return self.chance(apply(state, action).state)


def threat_after(state: State, action: Action) -> float:
    """Return the chance that the next player wins in their turn, after a build-step action.

    It is 0 if the action wins, or if the active player has another turn.
    """
    board = state._board if action == END_TURN else apply(state, action).state._board
    if board.again or board.tasks or board.has_won(board.active):
        return 0.0
    return WinSearch().chance(without_refill(next_turn(board)))
