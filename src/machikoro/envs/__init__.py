"""The game behind the standard interfaces for reinforcement learning.

They share one observation and one numbering of actions; see `Encoding`. PettingZoo and Gymnasium
need the ``rl`` extra, and OpenSpiel the ``openspiel`` extra.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from machikoro._arrays import observation
from machikoro._checks import needs_extra
from machikoro.bots import Bot
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules

if TYPE_CHECKING:
    from machikoro.envs.encoding import Encoding
    from machikoro.envs.gymnasium import GymnasiumEnv
    from machikoro.envs.openspiel import OpenSpielGame
    from machikoro.envs.pettingzoo import PettingZooEnv
else:

    def __getattr__(name: str) -> object:
        """Import NumPy late, so that each function can name its own extra."""
        if name != "Encoding":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with needs_extra("rl"):
            from machikoro.envs.encoding import Encoding
        return Encoding


__all__ = ["OBSERVATION_VERSION", "Encoding", "gymnasium_env", "openspiel_game", "pettingzoo_env"]

OBSERVATION_VERSION: int = observation.VERSION
"""The version of the observation's layout."""


def pettingzoo_env(
    players: int = 2,
    rules: Rules | str = "online",
    *,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> PettingZooEnv:
    """Return a PettingZoo AEC environment with the agents ``player_0``, ``player_1`` and so on.

    An observation is a dict of ``observation`` and an int8 ``action_mask``. An action outside the
    mask raises `~machikoro.IllegalActionError` and changes nothing. The attribute ``game`` is the
    `~machikoro.Game` being played, and `render_mode` may be ``"ansi"``.
    """
    with needs_extra("rl"):
        from machikoro.envs.pettingzoo import PettingZooEnv

    return PettingZooEnv(players, rules, max_turns, render_mode)


def gymnasium_env(
    opponents: Sequence[Bot | str] = ("greedy",),
    rules: Rules | str = "online",
    *,
    seat: int | None = None,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> GymnasiumEnv:
    """Return a Gymnasium environment in which one agent plays against bots.

    The agent sits in `seat` or, by default, in a random one in each episode. ``action_masks()``
    says what is legal. An action outside the mask is replaced by the last legal one, such as
    ``end`` or ``skip``, and ``info["illegal_action"]`` is then true. The attribute ``game`` is the
    `~machikoro.Game` being played, and `render_mode` may be ``"ansi"``.
    """
    with needs_extra("rl"):
        from machikoro.envs.gymnasium import GymnasiumEnv

    return GymnasiumEnv(opponents, rules, seat, max_turns, render_mode)


def openspiel_game(
    players: int = 2, rules: Rules | str = "online", *, max_turns: int = MAX_TURNS
) -> OpenSpielGame:
    """Return an OpenSpiel game with explicit chance nodes.

    After the first call, ``pyspiel.load_game("machikoro(players=3,rules=harbor)")`` works too.
    OpenSpiel has no truncation, so at `max_turns` a game ends with a return of 0 for everyone.
    """
    with needs_extra("openspiel"):
        from machikoro.envs.openspiel import load

    return load(players, rules, max_turns)
