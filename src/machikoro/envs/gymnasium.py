"""The Gymnasium environment: one agent against bots."""

import random
from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from machikoro._checks import listed, whole
from machikoro.arena.games import checked_bots, move
from machikoro.bots import Bot
from machikoro.engine.play import why_not
from machikoro.envs.episodes import RENDER_MODES, Episodes
from machikoro.errors import MachiKoroError
from machikoro.rules.ruleset import Rules

_Observation = NDArray[np.float32]
_MAX_DEALS = 100


class GymnasiumEnv(Episodes, gymnasium.Env[_Observation, SupportsIndex]):
    """See `machikoro.envs.gymnasium_env`."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        opponents: Sequence[Bot | str],
        rules: Rules | str,
        seat: int | None,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        # The bots are listed clockwise from the agent. The first is a placeholder for the agent.
        self._bots = checked_bots(["random", *listed(opponents, "the opponents")])
        super().__init__(len(self._bots), rules, max_turns, render_mode)
        self._fixed_seat = None if seat is None else whole(seat, "the seat", 0, len(self._bots) - 1)
        self.action_space = gymnasium.spaces.Discrete(len(self.encoding.actions))
        self.observation_space = self._box()
        self.seat, self._bot_rng = 0, random.Random(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Start a new game, and play it up to the agent's first decision.

        Raises:
            MachiKoroError: Game after game ends before the agent has a turn.
        """
        super().reset(seed=None if seed is None else whole(seed, "the seed"))
        for _ in range(_MAX_DEALS):
            self._new_game(self.np_random)
            self._bot_rng = random.Random(int(self.np_random.integers(2**63)))
            drawn = int(self.np_random.integers(len(self._bots)))
            self.seat = drawn if self._fixed_seat is None else self._fixed_seat
            seen = self._play_opponents()
            if self._is_running():
                return seen, self._info()
        raise MachiKoroError(
            f"with max_turns={self._max_turns}, games end before seat {self.seat} has a turn"
        )

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """Play the agent's action, and the opponents' up to its next decision.

        Once the episode has ended, this plays nothing, and the reward is 0.
        """
        chosen, illegal = self.encoding.action(self.game.state, action), False
        if was_running := self._is_running():
            illegal = why_not(self.game.state, chosen) is not None
            self.game.play(self.game.legal_actions[-1] if illegal else chosen)
        seen, info = self._play_opponents(), self._info(illegal_action=illegal)
        reward = self._reward(self.seat) if was_running else 0.0
        return seen, reward, self.game.state.is_over, self._is_truncated(), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return, for each action, whether it is legal. After the episode, all are false."""
        return np.logical_and(self.encoding.mask(self.game.state), self._is_running())

    def _info(self, **more: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), **more}

    def _play_opponents(self) -> _Observation:
        while self._is_running() and self.game.state.active != self.seat:
            move(self.game, self._bots[self.game.state.active - self.seat], self._bot_rng)
        self._show()
        return self.encoding.observe(self.game.state, self.seat)
