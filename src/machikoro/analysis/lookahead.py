"""Playing a turn out through the engine, and asking the network only where the next one starts."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from operator import itemgetter

from machikoro._checks import CERTAIN
from machikoro.analysis.network import Chances, Network
from machikoro.engine import turn
from machikoro.engine.actions import END_TURN, Action, Dice, End
from machikoro.engine.board import Board
from machikoro.engine.dice import THROWS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD, BUILT, DRAW, INVESTED, OVER, Phase
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.questions import CHOICES
from machikoro.engine.state import State
from machikoro.engine.tables import Tables, per_tables

EQUAL = 0.001
"""The network cannot tell apart two moves whose chances differ by less than this."""

_SHORTLIST = 2


class Lookahead:
    """The chances in the positions of one turn, of a game from which nobody has resigned.

    This is an expectimax search to the end of the turn, with two kinds of pruning. Of the answers
    to a card's question, it follows only the one that is best if the turn ended there. And it tries
    each purchase after the first throw that allows it, but only the best 2 after the other throws.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._known: dict[object, Chances] = {}
        self._coins: dict[object, float] = {}
        self._gains: dict[int, float] = {}  # The engine has one object for each such action.

    def without_cache(self) -> "Lookahead":
        """Return a new look-ahead with the same network, and with nothing memoized."""
        return Lookahead(self._network)

    def after(self, state: State, action: Action) -> Chances:
        """Return the chances after an action."""
        if type(action) is End:
            return self._ending(state._board)
        following = apply(state, action).state
        if following.phase is BUILT and not following._board.tables.ventures:
            return self._ending(following._board)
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
        key = _cache_key(board)
        if key not in self._known:
            self._known[key] = self._work_out(state)
        return self._known[key]

    def coins(self, state: State) -> float:
        """Return the active player's mean coins at the build step, along the lines of `chances`.

        Of the choices that are equal, the player takes the one that brings the most coins.
        """
        seat = state.active
        if state.phase in (BUILD, BUILT):
            return state.coins[seat]
        key = _cache_key(state._board)
        if key in self._coins:
            return self._coins[key]
        if state.is_chance:
            throws = _throws(state.dice_to_land, _doubles_matter(state._board))
            coins = sum(self.coins(apply(state, dice).state) * chance for dice, chance in throws)
        elif state.phase in CHOICES:
            equals = _equals(_answered(state), self._chance_if_turn_ended)
            coins = self.coins(max(equals, key=lambda answered: answered.coins[seat]))
        else:
            options = (apply(state, action).state for action in legal_actions(state))
            coins = max(map(self.coins, _equals(options, lambda each: self.chances(each)[seat])))
        return self._coins.setdefault(key, coins)

    def _work_out(self, state: State) -> Chances:
        if state.is_chance:
            throws = _throws(state.dice_to_land, _doubles_matter(state._board))
            return _mean((self.after(state, dice), chance) for dice, chance in throws)
        if state.phase is BUILD:
            return self._best_purchase(state)
        if state.phase not in CHOICES:
            return self._best(state, legal_actions(state))
        while state.phase in CHOICES:
            state = max(_answered(state), key=self._chance_if_turn_ended)
        return self.chances(state)

    def _best(self, state: State, options: Iterable[Action]) -> Chances:
        outcomes = (self.after(state, action) for action in options)
        return max(outcomes, key=itemgetter(state.active))

    def _best_purchase(self, state: State) -> Chances:
        """Try each purchase not seen before, and the 2 that gained the most when first tried."""
        seat, gains = state.active, self._gains
        *options, _ = legal_actions(state)
        new = [action for action in options if id(action) not in gains]
        old = sorted((a for a in options if id(a) in gains), key=lambda action: -gains[id(action)])
        best = ending = self.after(state, END_TURN)
        for action in (*new, *old[:_SHORTLIST]):
            chances = self.after(state, action)
            gains.setdefault(id(action), chances[seat] - ending[seat])
            if chances[seat] > best[seat]:
                best = chances
        return best

    def _chance_if_turn_ended(self, state: State) -> float:
        """Return the active player's win chance if the turn ended here."""
        return self._ending(state._board)[state.active]

    def _ending(self, board: Board) -> Chances:
        board = board.copy()
        turn.end(board, END_TURN)
        return self._network.chances(board)


def _equals(states: Iterable[State], chance: Callable[[State], float]) -> list[State]:
    """Return the states whose chance equals the best one's."""
    rated = [(state, chance(state)) for state in states]
    least = least_equal(max(figure for _, figure in rated))
    return [state for state, figure in rated if figure > least]


def least_equal(best: float) -> float:
    """Return the chance above which a move equals the best. Only a certain win equals one."""
    return CERTAIN if best > CERTAIN else best - EQUAL


def _doubles_matter(board: Board) -> bool:
    return any(
        board.has(seat, card)
        for card in _about_doubles(board.tables)
        for seat in board.tables.seated
    )


@per_tables
def _about_doubles(tables: Tables) -> list[IndexedCard]:
    return [card for card in tables.cards if "doubles" in card.clauses]


@cache
def _throws(count: int, doubles_matter: bool) -> list[tuple[Dice, float]]:
    """Return one throw for each group that no card tells apart, with the chance of the group."""
    groups = defaultdict(list)
    for dice in THROWS[count]:
        groups[sum(dice.faces), doubles_matter and dice.faces[0] == dice.faces[-1]].append(dice)
    return [(group[0], len(group) / 6**count) for group in groups.values()]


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


def _cache_key(board: Board) -> object:
    """Return a key for memoizing. Throws that lead to the same coins and cities share one."""
    table = board.coins, board.cities, board.closed, board.invested, board.market, board.again
    if board.phase is BUILD:
        return table
    throw = board.total, len(board.dice), len(set(board.dice)), board.throwing, board.rerolled
    pause = board.cursor, board.tasks, board.offered, board.extra_total, board.earned
    return table, board.phase, board.built, throw, pause


def _mean(outcomes: Iterable[tuple[Chances, float]]) -> Chances:
    weighted = ([chance * weight for chance in chances] for chances, weight in outcomes)
    return tuple(min(sum(column), 1.0) for column in zip(*weighted, strict=True))
