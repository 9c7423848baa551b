"""A search to the end of the turn, in which the network evaluates only the leaf positions."""

from collections.abc import Callable, Iterable
from operator import itemgetter

from machikoro._checks import CERTAIN
from machikoro._players.winning import finishers_of
from machikoro.analysis.network import Chances, Network
from machikoro.analysis.threats import WinSearch, answers_that_differ, next_turn, without_refill
from machikoro.analysis.transpositions import cache_key, distinct_throws
from machikoro.engine.actions import END_TURN, Action, End
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, BUILD_STEP, BUILT, DRAW, INVESTED, OVER, Phase
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.questions import CHOICES
from machikoro.engine.state import State

EQUAL = 0.001
"""The network cannot tell apart two moves whose chances differ by less than this."""


class Lookahead:
    """Computes win chances for the positions of one turn. No seat may have resigned.

    This is an expectimax search to the end of the turn, with two kinds of pruning. When a card
    offers a choice, it follows only the option that would be best if the turn ended there. And it
    tries each purchase after the first throw that allows it, but only the best 2 after later ones.
    Neither kind of pruning drops a way to win in this turn.

    Args:
        network: Evaluates the positions at the start of the next turn.
        root: The state that is to be rated. If it is at the build step and the next player is one
            landmark from winning, the search goes on through that player's turn. Doing so before
            the roll too would take up to ten times as long.
    """

    _SHORTLIST = 2
    _answers: Callable[[State], Iterable[Action]] = staticmethod(legal_actions)

    def __init__(self, network: Network, root: State | None = None) -> None:
        self._network = network
        self._looks_through = root is not None and root.phase in BUILD_STEP
        self._next_turns: dict[int, _NextTurn] = {}  # By seat, since a turn can be an extra one.
        self._wins = WinSearch()
        self._known: dict[object, Chances] = {}
        self._coins: dict[object, float] = {}
        self._gains: dict[int, float] = {}  # Keyed by `id`: each build action is a single object.

    def without_cache(self) -> "Lookahead":
        """Return a new look-ahead with the same network, and with nothing memoized."""
        return Lookahead(self._network)

    def after(self, state: State, action: Action) -> Chances:
        """Return each seat's win chance after an action."""
        if type(action) is End:
            return self._ending(state._board)
        following = apply(state, action).state
        if following.phase is BUILT and not following._board.tables.ventures:
            return self._ending(following._board)
        return self.chances(following)

    def chances(self, state: State) -> Chances:
        """Return each seat's win chance in a state."""
        board = state._board
        if board.phase is OVER:
            return won_by(board.active, len(board.coins))
        if board.phase is DRAW:  # The network is trained on positions before the refill.
            return self._network.chances(board)
        if board.phase is BUILT or board.phase is INVESTED:
            return self._best(state, legal_actions(state))
        key = cache_key(board)
        if key not in self._known:
            self._known[key] = self._work_out(state)
        return self._known[key]

    def coins(self, state: State) -> float:
        """Return the active player's expected coins at the build step, assuming best play.

        Among choices whose win chances are tied, the player takes the one that brings the most
        coins.
        """
        seat = state.active
        if state.phase in (BUILD, BUILT):
            return state.coins[seat]
        key = cache_key(state._board)
        if key in self._coins:
            return self._coins[key]
        if state.is_chance:
            throws = distinct_throws(state._board)
            coins = sum(self.coins(apply(state, dice).state) * chance for dice, chance in throws)
        elif state.phase in CHOICES:
            equals = _equals(self._answered(state), self._chance_if_turn_ended)
            coins = self.coins(max(equals, key=lambda answered: answered.coins[seat]))
        else:
            options = (apply(state, action).state for action in legal_actions(state))
            coins = max(map(self.coins, _equals(options, lambda each: self.chances(each)[seat])))
        return self._coins.setdefault(key, coins)

    def _work_out(self, state: State) -> Chances:
        if state.is_chance:
            throws = distinct_throws(state._board)
            return _mean((self.after(state, dice), chance) for dice, chance in throws)
        if state.phase is not BUILD and state.phase not in CHOICES:
            return self._best(state, legal_actions(state))
        wins = 0.0 if state._board.built else self._wins.chance(state)
        if wins > CERTAIN:
            return won_by(state.active, state.players)
        if state.phase is BUILD:
            return self._best_purchase(state)
        if wins:
            return self._best(state, answers_that_differ(state))
        while state.phase in CHOICES:
            state = max(self._answered(state), key=self._chance_if_turn_ended)
        return self.chances(state)

    def _best(self, state: State, options: Iterable[Action]) -> Chances:
        seat, outcomes = state.active, []
        for action in options:
            outcomes.append(self.after(state, action))
            if outcomes[-1][seat] > CERTAIN:
                break
        return max(outcomes, key=itemgetter(seat))

    def _answered(self, state: State) -> Iterable[State]:
        """Yield the state after each option of a card's choice. A whole trade is one option."""
        for action in self._answers(state):
            following = apply(state, action).state
            if following.phase is Phase.SWAP:
                yield from self._answered(following)
            else:
                yield following

    def _best_purchase(self, state: State) -> Chances:
        """Return the win chances after the best purchase, or after building nothing.

        It tries each purchase not seen before, and the 2 that gained the most when first tried.
        """
        seat, gains = state.active, self._gains
        *options, _ = legal_actions(state)
        new = [action for action in options if id(action) not in gains]
        old = sorted((a for a in options if id(a) in gains), key=lambda action: -gains[id(action)])
        best = ending = self.after(state, END_TURN)
        for action in (*new, *old[: self._SHORTLIST]):
            chances = self.after(state, action)
            gains.setdefault(id(action), chances[seat] - ending[seat])
            if chances[seat] > best[seat]:
                best = chances
        return best

    def _chance_if_turn_ended(self, state: State) -> float:
        """Return the active player's win chance if the turn ended here."""
        return self._ending(state._board)[state.active]

    def _ending(self, board: Board) -> Chances:
        """Return each seat's win chance after the turn ends on this board."""
        board = next_turn(board)
        if not (self._looks_through and finishers_of(board)):
            return self._network.chances(board)
        following = self._next_turns.setdefault(board.active, _NextTurn(self._network))
        return following.chances(without_refill(board))


class _NextTurn(Lookahead):
    """A search of the next player's turn. It runs once for each purchase, so it prunes more."""

    _SHORTLIST = 1
    _answers = staticmethod(answers_that_differ)


def _equals(states: Iterable[State], chance: Callable[[State], float]) -> list[State]:
    """Return the states whose win chance is tied with the best; see `least_equal`."""
    rated = [(state, chance(state)) for state in states]
    least = least_equal(max(figure for _, figure in rated))
    return [state for state, figure in rated if figure > least]


def least_equal(best: float) -> float:
    """Return the win chance above which a move counts as tied with `best`.

    That is ``best - 0.001``, except that only a certain win ties with a certain win.
    """
    return CERTAIN if best > CERTAIN else best - EQUAL


def won_by(winner: int, players: int) -> Chances:
    """Return the win chances of a finished game: 1 for the winner, and 0 for the others."""
    return tuple(float(seat == winner) for seat in range(players))


def _mean(outcomes: Iterable[tuple[Chances, float]]) -> Chances:
    weighted = ([chance * weight for chance in chances] for chances, weight in outcomes)
    return tuple(min(sum(column), 1.0) for column in zip(*weighted, strict=True))
