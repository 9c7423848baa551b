"""Playing a turn out through the engine, and asking the network only where the next one starts."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from operator import itemgetter

from machikoro.analysis.network import Chances, Network
from machikoro.engine import turn
from machikoro.engine.actions import END_TURN, Action, Build, Dice, End
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, BUILT, DRAW, INVESTED, OVER, Phase
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.questions import CHOICES
from machikoro.engine.state import State

_SHORTLIST = 2
_THROWS = {
    count: [
        (dice, ways / 6**count)
        for dice, ways in Counter(map(Dice, product(range(1, 7), repeat=count))).items()
    ]
    for count in (1, 2)
}


class Lookahead:
    """The chances in the positions of one turn, of a game from which nobody has resigned.

    Every throw is weighed, and the active player takes whatever is best for them. Two short cuts
    keep that quick. Of the answers to a card's question, only the one that looks best at a glance
    is followed. And an establishment that is not among the best few after one throw is not tried
    again after the others.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._known: dict[object, Chances] = {}
        self._passed_over: set[str] = set()

    def after(self, state: State, action: Action) -> Chances:
        """Return the chances after an action."""
        following = apply(state, action).state
        if type(action) is End:
            return self._network.chances(following._board)
        return self.chances(following)

    def chances(self, state: State) -> Chances:
        """Return the chances in a state."""
        board = state._board
        if board.phase is OVER:
            return won_by(board.active, len(board.coins))
        if board.phase is DRAW:  # The network knows a market that is about to be refilled.
            return self._network.chances(board)
        if board.phase is BUILT or board.phase is INVESTED:
            return self._best(state, legal_actions(state))
        key = _likeness(board)
        if key not in self._known:
            self._known[key] = self._work_out(state)
        return self._known[key]

    def _work_out(self, state: State) -> Chances:
        if state.is_chance:
            throws = _THROWS[state.dice_to_land]
            return _mean((self.after(state, dice), chance) for dice, chance in throws)
        if state.phase is BUILD:
            return self._best_purchase(state)
        if state.phase not in CHOICES:
            return self._best(state, legal_actions(state))
        while state.phase in CHOICES:
            state = max(_answered(state), key=self._at_a_glance)
        return self.chances(state)

    def _best(self, state: State, options: Iterable[Action]) -> Chances:
        outcomes = (self.after(state, action) for action in options)
        return max(outcomes, key=itemgetter(state.active))

    def _best_purchase(self, state: State) -> Chances:
        """Try what may be worth building, and note the establishments that turn out not to be."""
        seat, cards = state.active, state._board.tables.by_id
        outcomes = [
            (self.after(state, action), action.card if type(action) is Build else "")
            for action in legal_actions(state)
            if type(action) is not Build or action.card not in self._passed_over
        ]
        outcomes.sort(key=lambda outcome: -outcome[0][seat])
        establishments = [card for _, card in outcomes if card and not cards[card].is_landmark]
        self._passed_over.update(establishments[_SHORTLIST:])
        return outcomes[0][0]

    def _at_a_glance(self, state: State) -> float:
        """Return the active player's chance if the turn ended here."""
        board = state._board.copy()
        turn.end(board, END_TURN)
        return self._network.chances(board)[state.active]


def won_by(winner: int, players: int) -> Chances:
    """Return the chances in a game that is over."""
    return tuple(float(seat == winner) for seat in range(players))


def _answered(state: State) -> Iterable[State]:
    """Yield the state after each answer. An offer and its swap are one answer."""
    for action in legal_actions(state):
        following = apply(state, action).state
        if following.phase is Phase.SWAP:
            yield from _answered(following)
        else:
            yield following


def _likeness(board: Board) -> object:
    """Return what a position's future depends on. Many throws differ in nothing but their dice."""
    table = board.coins, board.cities, board.closed, board.invested, board.market, board.again
    if board.phase is BUILD:
        return table
    throw = board.total, len(board.dice), len(set(board.dice)), board.throwing, board.rerolled
    pause = board.cursor, board.tasks, board.offered, board.extra_total, board.earned
    return table, board.phase, board.built, throw, pause


def _mean(outcomes: Iterable[tuple[Chances, float]]) -> Chances:
    weighted = ([chance * weight for chance in chances] for chances, weight in outcomes)
    return tuple(min(sum(column), 1.0) for column in zip(*weighted, strict=True))
