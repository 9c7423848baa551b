"""Games as JSON saves, and everything else as JSON data for clients."""

from machikoro.saves.client_states import from_dict
from machikoro.saves.clients import to_dict
from machikoro.saves.games import dumps, loads
from machikoro.saves.schema import json_schema

__all__ = ["dumps", "from_dict", "json_schema", "loads", "to_dict"]
