"""Games recorded from another implementation; see tests/data/README.md."""

import gzip
import json
from pathlib import Path

import pytest

import machikoro as mk

RECORDS = Path(__file__).parents[1] / "data" / "recorded_games.jsonl.gz"
GAMES = [json.loads(line) for line in gzip.decompress(RECORDS.read_bytes()).splitlines()]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['rules']}-{game['players']}")
def test_a_recorded_game_replays(game):
    # That implementation has one of each purple card for each player.
    rules = mk.load_rules(game["rules"], **game["options"], spare_purples=False)
    state = mk.new_game(game["players"], rules)
    for action, *recorded in game["steps"]:
        ours = [] if state.is_chance else [len(mk.legal_actions(state)), list(state.coins)]
        assert state.is_chance == (not recorded)
        assert ours[: len(recorded)] == recorded
        state = mk.apply(state, action).state
    assert (list(state.coins), state.winner) == (game["coins"], game["winner"])
