"""Games, states and events as JSON."""

from machikoro.saves.clients import to_dict
from machikoro.saves.games import dumps, loads

__all__ = ["dumps", "loads", "to_dict"]
