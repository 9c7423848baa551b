"""The bot that plays the advice of a learned evaluator."""

import random

import attrs

from machikoro._players.simple import choices
from machikoro.analysis import Evaluator
from machikoro.analysis.advice import best_action
from machikoro.engine.actions import Action
from machikoro.engine.state import State


@attrs.frozen
class Expert:
    """The strongest bot. It plays the action that `~machikoro.analysis.advise` ranks first.

    It needs no optional dependency.

    Raises:
        MachiKoroError: It is asked to move under rules that it has no evaluator for.

    >>> import random
    >>> from machikoro.bots import Expert
    >>> state, _ = mk.resolve_roll(mk.new_game(2), [1])
    >>> Expert()(state, random.Random()) in mk.legal_actions(state)
    True
    """

    evaluator: Evaluator | None = None
    """The network that rates moves, from `machikoro.fast.train`. Only house rules need one."""

    name = "expert"

    def __call__(self, state: State, rng: random.Random) -> Action:
        """Choose an action. The same state always gives the same one."""
        options = choices(state)
        if len(options) == 1:
            return options[0]
        return best_action(state, self.evaluator)
