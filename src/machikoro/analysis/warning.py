"""Which opponents can win on their next turn, for the warnings in a hint."""

from collections.abc import Iterator
from math import isclose

from machikoro._checks import CERTAIN
from machikoro._findings import Threat
from machikoro._players.winning import MAX_TRIES
from machikoro.analysis.threats import WinSearch, next_turn, without_refill
from machikoro.engine import building
from machikoro.engine.actions import END_TURN, Action
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, BUILD_STEP, OVER
from machikoro.engine.play import apply
from machikoro.engine.state import State, board_of

MAX_MOVES = 100_000
"""How many moves the search of one opponent's turn may try. That takes about 2 seconds."""


class Threats:
    """Works out the threats after the actions of one state, when asked, and each only once."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._known: dict[State, Threat | None] = {}

    def after(self, action: Action) -> list[Threat]:
        """Return the threats after an action that does not win, in the order of play.

        Before the build step, they are the same for every action.
        """
        board, is_build_step = board_of(self._state), self._state.phase in BUILD_STEP
        if is_build_step and action != END_TURN:
            board = board_of(apply(self._state, action).state)
        first, *later = self._each_opponent(board)
        if board.phase in BUILD_STEP and not board.again:
            if first and first.chance:
                first = first._replace(timing="next")
            elif not first and (ending := next(self._each_opponent(board_of(self._state)))):
                first = ending._replace(timing="averted") if ending.chance else None
        return [each for each in (first, *later) if each and (each.chance or each.has_given_up)]

    def _each_opponent(self, board: Board) -> Iterator[Threat | None]:
        """Yield each opponent's threat if the turn ended now, and no coin moved after that."""
        # Only a player who ends the turn at the build step gets the Airport's coins.
        is_idle = board.phase in BUILD_STEP and not board.built
        for _ in board.tables.opponents[board.active]:
            board = board.copy()
            board.clear_turn()
            board.built, is_idle = not is_idle, False
            board = next_turn(board)
            if (start := without_refill(board)) not in self._known:
                self._known[start] = _threat(start)
            yield self._known[start]


def _threat(start: State) -> Threat | None:
    """Return the threat of the player whose turn starts, or ``None`` if they cannot win.

    Its chance is 0 if they can win only in a way that the search leaves out.
    """
    tables, seat = board_of(start).tables, start.active
    if board_of(start).landmark_counts[seat] + 2 < tables.to_win and not tables.perks.wins:
        return None
    draws = list(_landmark_draws(board_of(start))) or [(board_of(start), 1.0)]

    def mean(search: WinSearch) -> float:
        return sum(search.chance(State(board)) * chance for board, chance in draws)

    chance = mean(one_turn := WinSearch(MAX_MOVES))
    if chance > CERTAIN:
        return Threat(seat, chance)
    if (more := mean(_TwoTurns())) > chance and not isclose(more, chance):
        return Threat(seat, more, is_lower_bound=more < CERTAIN, counts_extra_turn=True)
    if one_turn.has_given_up or (chance and any(_landmark_draws(draws[0][0]))):
        return Threat(seat, chance, is_lower_bound=True, has_given_up=one_turn.has_given_up)
    most = mean(hopeful := _UpperBound(MAX_MOVES))
    is_exact = isclose(most, chance) and not hopeful.has_given_up
    return Threat(seat, chance, is_lower_bound=not is_exact) if chance or not is_exact else None


def _landmark_draws(board: Board) -> Iterator[tuple[Board, float]]:
    """Yield the board after each landmark that the refill can draw first, with its probability."""
    row = board.first_short(board.tables.rows[-1:])
    cards = [card for card in row.cards if card.is_landmark] if row else []
    size = sum(board.deck[card.index] for card in cards)
    for card in cards:
        if board.deck[card.index]:
            drawn = board.copy()
            drawn.draw(card)
            yield drawn, board.deck[card.index] / size


class _TwoTurns(WinSearch):
    """Searches one extra turn too, which gives a lower bound.

    Before it, the player builds a landmark or nothing, and trades only for the coins of this turn.
    """

    def __init__(self, limit: int = MAX_TRIES) -> None:
        super().__init__(limit)
        self._second = WinSearch(limit)

    @property
    def has_given_up(self) -> bool:
        return super().has_given_up or self._second.has_given_up

    def chance(self, state: State) -> float:
        board = board_of(state)
        if board.phase is OVER:
            return 1.0
        if board.phase not in BUILD_STEP:
            return self._memoized(state)
        landmarks = board.tables.landmarks if board.phase is BUILD else ()
        builds = (card.build for card in landmarks if not building.obstacle(board, card))
        best = max((self._after(state, build) for build in builds), default=0.0)
        return max(best, self._extra_turn(board)) if board.again and best < CERTAIN else best

    def _extra_turn(self, board: Board) -> float:
        return self._second.chance(without_refill(next_turn(board)))


class _UpperBound(_TwoTurns):
    """Counts every extra turn as a win."""

    def _extra_turn(self, board: Board) -> float:
        return 1.0
