"""Finding a guaranteed win in the current turn, by searching every choice and every throw.

`machikoro.fast.kernel.winning` tries the same moves in the same order, within the same limits.
"""

from machikoro.engine import building
from machikoro.engine.actions import Action
from machikoro.engine.board import Board
from machikoro.engine.dice import WAYS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD, CHANCE, KEEP, OVER, ROLL
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError

# Several copies of a card that gives or trades can be played in millions of ways. So the search
# misses a win that it would find only after trying 5,000 moves, or that is over 32 moves deep.
MAX_TRIES = 5000
MAX_DEPTH = 32


def certain_win(state: State) -> Action | None:
    """Return the first legal action after which the player can win this turn, whatever the dice.

    A player who calls this at each decision and plays the result does win. Return ``None`` if there
    is no such action, or if dice or a draw come next.
    """
    board = board_of(state)
    if board.built or board.phase in CHANCE or board.phase is OVER:
        return None
    finishers = finishers_of(board)
    if not finishers:
        return None
    if board.phase is BUILD:
        return winning_build(board, finishers)
    search = _Search(finishers)
    for action in legal_actions(state):
        if board.phase in (ROLL, KEEP):  # Each dice option gets its own budget of `MAX_TRIES`.
            search.tries = 0
        if search.wins(state, action, depth=1):
            return action
    return None


def finishers_of(board: Board) -> list[IndexedCard]:
    """Return the landmarks that would win the game for the active player, ignoring their price.

    The list cannot grow during a turn, so a search needs to compute it only once.
    """
    tables, seat = board.tables, board.active
    last = board.landmark_counts[seat] + 1 >= tables.to_win
    if not (last or tables.perks.wins):
        return []
    return [
        card
        for card in tables.landmarks
        if (last or card.bit & tables.perks.wins)
        and not board.cities[seat][card.index]
        and (board.market[card.index] or not card.in_market)
    ]


def winning_build(board: Board, finishers: list[IndexedCard]) -> Action | None:
    tables = board.tables
    last = board.landmark_counts[board.active] + 1 >= tables.to_win  # One may have been demolished.
    for card in finishers:
        if (last or card.bit & tables.perks.wins) and not building.obstacle(board, card):
            return card.build
    return None


class _Search:
    def __init__(self, finishers: list[IndexedCard]) -> None:
        self.finishers, self.tries = finishers, 0

    def wins(self, state: State, action: Action, depth: int) -> bool:
        """Return whether the player can force a win this turn after `action`, whatever the dice."""
        self.tries += 1
        try:
            state = apply(state, action).state
        except MachiKoroError:  # A custom effect failed. The engine reports it if play gets there.
            return False
        board = board_of(state)
        if board.phase is BUILD:
            return winning_build(board, self.finishers) is not None
        if self.tries >= MAX_TRIES or depth == MAX_DEPTH:
            return False
        if board.phase in CHANCE:
            return all(self.wins(state, dice, depth + 1) for dice in WAYS[board.dice_to_land()])
        return any(self.wins(state, choice, depth + 1) for choice in legal_actions(state))
