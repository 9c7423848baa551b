"""The buy lists that bots are tuned and measured against."""

import tomllib
from pathlib import Path

from tune_lists import STRATEGIES

from machikoro.bots import BuyList


def field(name: str, players: int) -> list[BuyList]:
    """Return the ``classic`` pair of lists, alone or with the ``tuning`` or ``held_out`` ones."""
    tuned = tomllib.loads(Path(__file__).with_name("buy_lists.toml").read_text())
    texts = () if name == "classic" else tuned[name][f"players_{2 if players == 2 else 4}"].values()
    return [BuyList.parse(text) for text in (*texts, STRATEGIES["flowers"], STRATEGIES["cheese"])]
