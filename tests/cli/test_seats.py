"""``simulate`` shows the wins of each seat."""

import json
from pathlib import Path


def test_simulate_tells_the_wins_of_a_seat_from_those_of_a_bot(run):
    flag = 'landmarks.flag = { name = "Flag", cost = 1, effect = { kind = "nothing" } }'
    Path("sprint.toml").write_text(f"free_coin = 1\n{flag}")  # Whoever moves first wins.
    out = run("simulate", "greedy", "greedy", "--rules", "sprint.toml", "--json", "r.json")
    rows = [line.split()[:4] for line in out.splitlines() if line.startswith("Player")]
    assert rows == [["Player", "1", "200", "100.0%"], ["Player", "2", "0", "0.0%"]]
    result = json.loads(Path("r.json").read_text())
    assert (result["wins"], result["wins_by_seat"]) == ([100, 100], [200, 0])
