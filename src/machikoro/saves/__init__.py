"""Games as JSON saves, and everything else as JSON data for clients."""

from machikoro.saves.clients.reading import from_dict
from machikoro.saves.clients.schema import json_schema
from machikoro.saves.clients.writing import to_dict
from machikoro.saves.games import dumps, loads

__all__ = ["dumps", "from_dict", "json_schema", "loads", "to_dict"]
