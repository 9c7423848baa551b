"""The game behind the standard interfaces for reinforcement learning.

They share one observation and one numbering of actions; see `Encoding`. PettingZoo and Gymnasium
need the ``rl`` extra, and OpenSpiel the ``openspiel`` extra. If Gymnasium is installed, importing
this package registers `gymnasium_env` there as ``MachiKoro-v1``.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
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
        """Import `Encoding` (and NumPy) lazily, so that this package imports without NumPy."""
        if name != "Encoding":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        with needs_extra("rl"):
            from machikoro.envs.encoding import Encoding
        return Encoding


__all__ = ["OBSERVATION_VERSION", "Encoding", "gymnasium_env", "openspiel_game", "pettingzoo_env"]

OBSERVATION_VERSION: int = observation.VERSION
"""The version of the observation's layout, which is also the version in the environments' ids."""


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
    `~machikoro.Game` being played.

    Args:
        players: The number of agents, from 2 to 5.
        rules: The rules, or a bundled ruleset's id.
        max_turns: The turn limit, at which the episode is truncated.
        render_mode: With ``"ansi"``, ``render()`` returns the table as text. With ``"human"``,
            the table is printed after every ``reset`` and ``step``.

    Raises:
        MachiKoroError: An argument is not valid. The environment raises the same for an unknown
            agent, a negative seed or an action that is not an index.
        MissingExtraError: The ``rl`` extra is not installed.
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

    ``info["action_mask"]`` says what is legal, as the int8 array that ``action_space.sample``
    takes, and ``action_masks()`` gives the same as booleans. An action outside the mask is replaced
    by the legal one with the highest index, such as ``end`` or ``skip``, and
    ``info["illegal_action"]`` is then true. The attribute ``game`` is the current
    `~machikoro.Game`.

    ``gymnasium.make("machikoro.envs:MachiKoro-v1")`` takes the same arguments, by keyword.

    Args:
        opponents: 1 to 4 bots or their names, going clockwise from the agent.
        rules: The rules, or a bundled ruleset's id.
        seat: The agent's seat; by default, a random one in each episode.
        max_turns: The turn limit, at which the episode is truncated.
        render_mode: With ``"ansi"``, ``render()`` returns the table as text. With ``"human"``,
            the table is printed after every ``reset`` and ``step``.

    Raises:
        MachiKoroError: An argument is not valid. The environment raises the same for a negative
            seed or an action that is not an index, and `~machikoro.arena.BotError` if an
            opponent fails.
        MissingExtraError: The ``rl`` extra is not installed.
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

    Args:
        players: The number of players, from 2 to 5.
        rules: The rules, or a bundled ruleset's id.
        max_turns: The turn limit, at which the game is over.

    Raises:
        MachiKoroError: An argument is not valid. A state raises `~machikoro.IllegalActionError`
            for an illegal action, and for any action once it is terminal.
        MissingExtraError: The ``openspiel`` extra is not installed.
    """
    with needs_extra("openspiel"):
        from machikoro.envs.openspiel import load

    return load(players, rules, max_turns)


def _register_with_gymnasium() -> None:
    import gymnasium

    name = f"MachiKoro-v{OBSERVATION_VERSION}"
    if name not in gymnasium.registry:
        gymnasium.register(name, f"{__name__}:gymnasium_env")


with suppress(ImportError):  # OpenSpiel and `Encoding` work without Gymnasium.
    _register_with_gymnasium()
