"""States and actions as numbers."""

from collections.abc import Mapping
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from machikoro._arrays import observation
from machikoro._arrays.board import NumericBoard
from machikoro._checks import shown, whole
from machikoro.engine.actions import Action
from machikoro.engine.lookups import all_actions, seen_from
from machikoro.engine.play import as_action, legal_actions
from machikoro.engine.positions import check_same_game, new_game
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.rules.ruleset import Rules


class Encoding:
    """Converts states to observations, and actions to and from indexes, for every environment.

    Seats are counted from the one that is looking or acting, so one policy can play any seat.
    Use it to turn a trained policy into a bot.

    Args:
        rules: The rules, or a bundled ruleset's id.
        players: The number of players, from 2 to 5.

    Raises:
        MachiKoroError: An argument is not valid. Every method raises the same for a state of
            other rules or another number of players.

    >>> from machikoro.envs import Encoding
    >>> encoding, state = Encoding("online", players=2), mk.new_game(2)
    >>> encoding.observe(state).shape, encoding.action(state, encoding.mask(state).argmax())
    ((290,), Roll(count=1))
    """

    actions: tuple[Action, ...]
    """The action of each index, with the acting seat as seat 0."""
    observation_length: int
    """How many numbers an observation has."""
    observation_slices: Mapping[str, slice]
    """Where each part of an observation lies, by the names in :doc:`/environments`."""

    def __init__(self, rules: Rules | str = "online", players: int = 2) -> None:
        self._start = new_game(players, rules)
        self.cards = len(self._start.rules.cards)
        self.actions = all_actions(rules, players)
        self.observation_length = observation.length(self._start.players, self.cards)
        self.observation_slices = observation.slices(self._start.players, self.cards)
        self._indexes = {action: index for index, action in enumerate(self.actions)}

    def observe(self, state: State, seat: int | None = None) -> NDArray[np.float32]:
        """Return the observation of a state from one seat; by default, from the active one.

        Raises:
            MachiKoroError: There is no such seat.
        """
        check_same_game(state, board_of(self._start).tables)
        viewer = state.active if seat is None else whole(seat, "the seat", 0, state.players - 1)
        out = [0] * self.observation_length
        observation.observe(NumericBoard(board_of(state)), state.players, self.cards, viewer, out)
        return np.array(out, np.float32)

    def mask(self, state: State) -> NDArray[np.int8]:
        """Return 1 at the index of each legal action, and 0 elsewhere.

        Raises:
            MachiKoroError: A throw or a draw is next, and not a decision.
        """
        check_same_game(state, board_of(self._start).tables)
        mask = np.zeros(len(self.actions), np.int8)
        mask[[self.index(state, action) for action in legal_actions(state)]] = 1
        return mask

    def index(self, state: State, action: Action | str) -> int:
        """Return the index of an action by the active seat, whether or not it is legal now.

        Raises:
            MachiKoroError: The action is a throw or a draw, or does not exist in these rules.
        """
        check_same_game(state, board_of(self._start).tables)
        action = as_action(action)
        index = self._indexes.get(seen_from(action, state.active, state.players))
        if index is None or getattr(action, "seat", 0) >= state.players:
            raise MachiKoroError(f"{shown(str(action))} is not a decision of this game")
        return index

    def action(self, state: State, index: SupportsIndex) -> Action:
        """Return the action that an index stands for when the active seat plays it.

        Raises:
            MachiKoroError: The index is not one of `actions`.
        """
        check_same_game(state, board_of(self._start).tables)
        action = self.actions[whole(index, "the action", 0, len(self.actions) - 1)]
        return seen_from(action, -state.active, state.players)
