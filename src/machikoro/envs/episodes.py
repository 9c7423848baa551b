"""What the PettingZoo and Gymnasium environments have in common."""

from typing import Any

import numpy as np
from gymnasium import spaces

from machikoro import display
from machikoro._arrays import observation
from machikoro._checks import shown, whole
from machikoro.envs.encoding import Encoding
from machikoro.errors import MachiKoroError
from machikoro.game import Game
from machikoro.rules.ruleset import Rules

RENDER_MODES = ("ansi", "human")


class Episodes:
    """The environments' base class, which holds the current game and its turn limit."""

    game: Game
    """The game being played."""
    encoding: Encoding
    """The encoding of states as observations, and of actions as indexes."""

    def __init__(
        self, players: int, rules: Rules | str, max_turns: int, render_mode: str | None
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise MachiKoroError(
                f"render_mode must be 'ansi', 'human' or None, not {shown(render_mode)}"
            )
        self.render_mode = render_mode
        self.encoding = Encoding(rules, players)
        self.game = Game(players, rules, seed=0)
        self._max_turns = whole(max_turns, "max_turns", 1)

    def render(self) -> str | None:
        """Return the table as text in the mode ``"ansi"``, or print it in the mode ``"human"``."""
        self._show()
        return display.describe(self.game.state) if self.render_mode == "ansi" else None

    def _show(self) -> None:
        if self.render_mode == "human":
            print(display.describe(self.game.state), end="\n\n")

    def _box(self) -> spaces.Space[Any]:
        return spaces.Box(0, observation.CEILING, (self.encoding.observation_length,), np.float32)

    def _new_game(self, rng: np.random.Generator) -> None:
        self.game = Game(self.game.state.players, self.game.rules, int(rng.integers(2**63)))

    def _is_truncated(self) -> bool:
        return self.game.turns >= self._max_turns and not self.game.state.is_over

    def _is_running(self) -> bool:
        return not (self.game.state.is_over or self._is_truncated())

    def _reward(self, seat: int) -> float:
        state = self.game.state
        return (
            0.0 if state.winner is None else observation.reward(state.players, state.winner, seat)
        )
