"""The PettingZoo AEC environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from machikoro._arrays import observation
from machikoro._checks import shown
from machikoro.envs.episodes import RENDER_MODES, Episodes
from machikoro.errors import MachiKoroError
from machikoro.rules.ruleset import Rules


class PettingZooEnv(Episodes, AECEnv):  # type: ignore[misc]
    """See `machikoro.envs.pettingzoo_env`."""

    metadata = {  # noqa: RUF012
        "name": f"machikoro_v{observation.VERSION}",
        "render_modes": [*RENDER_MODES],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int, rules: Rules | str, max_turns: int, render_mode: str | None
    ) -> None:
        super().__init__(players, rules, max_turns, render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        count = len(self.encoding.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {"observation": self._box(), "action_mask": spaces.Box(0, 1, (count,), np.int8)}
            )
            for agent in self.possible_agents
        }
        self._rng = np.random.default_rng()
        self._begin()

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's observations."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. A seed fixes the dice and draws of this game and of later ones."""
        if seed is not None:
            try:
                self._rng = np.random.default_rng(seed)
            except (TypeError, ValueError):
                raise MachiKoroError(
                    f"the seed must be a whole number of 0 or more, not {shown(seed)}"
                ) from None
        self._begin()
        self._show()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return an agent's observation. Its action mask is all zeros unless it is to act."""
        state, seat = self.game.state, self.possible_agents.index(self._known(agent))
        mask = self.encoding.mask(state) * (seat == state.active and self._is_running())
        return {"observation": self.encoding.observe(state, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Play the selected agent's action. Once the game has ended, each agent passes ``None``."""
        if not self.agents:
            raise MachiKoroError("every agent has left the episode; call reset")
        if not self._is_running():
            self._was_dead_step(action)
            return
        self.game.play(self.encoding.action(self.game.state, action))  # type: ignore[arg-type]
        self._report()
        self._accumulate_rewards()
        self._show()

    def close(self) -> None:
        """Do nothing, as nothing is held open."""

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            expected = ", ".join(self.possible_agents)
            raise MachiKoroError(f"unknown agent {shown(agent)}; expected one of {expected}")
        return agent

    def _begin(self) -> None:
        self._new_game(self._rng)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._report()

    def _report(self) -> None:
        """Bring the attributes that PettingZoo reads up to date with the game."""
        self.agent_selection = self.agents[self.game.state.active]
        self.rewards = {agent: self._reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, self.game.state.is_over)
        self.truncations = dict.fromkeys(self.agents, self._is_truncated())
