"""The PettingZoo AEC environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from machikoro._arrays import observation
from machikoro.envs.episodes import Episodes
from machikoro.rules.ruleset import Rules


class PettingZooEnv(Episodes, AECEnv):  # type: ignore[misc]
    """See `machikoro.envs.pettingzoo_env`."""

    metadata = {  # noqa: RUF012
        "name": f"machikoro_v{observation.VERSION}",
        "render_modes": ["ansi"],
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
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._new_game(self._rng)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._report()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent sees. Its mask is empty unless it is to act."""
        state, seat = self.game.state, self.possible_agents.index(agent)
        mask = self.encoding.mask(state) * (seat == state.active and self._is_running())
        return {"observation": self.encoding.observe(state, seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Play the selected agent's action."""
        if not self._is_running():
            self._was_dead_step(action)
            return
        self.game.play(self.encoding.action(self.game.state, action))  # type: ignore[arg-type]
        self._report()
        self._accumulate_rewards()

    def close(self) -> None:
        """Do nothing, as nothing is held open."""

    def _report(self) -> None:
        self.agent_selection = self.agents[self.game.state.active]
        self.rewards = {agent: self._reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, self.game.state.is_over)
        self.truncations = dict.fromkeys(self.agents, self._is_truncated())
