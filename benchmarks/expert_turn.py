"""Time a turn of ``expert`` beside another release's: ``python -m benchmarks.expert_turn SRC``.

SRC is the ``src`` folder of a checkout of that release. Both decide in the same positions.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import machikoro as mk

ROUNDS, GAMES = 3, 4
TIMER = """
import json, random, sys, time
import machikoro as mk

games, expert = [*map(mk.loads, json.load(sys.stdin))], mk.bots.get("expert")
states = [after.state for game in games for _, after in game.replay()]
states = [state for state in states if not state.is_chance and not state.is_over]
expert(states[0], random.Random(0))  # This reads the weights.
began = time.process_time()
for state in states:
    expert(state, random.Random(0))
print(1000 * (time.process_time() - began) / sum(game.turns for game in games))
"""


def milliseconds(source: str, saves: list[str]) -> float:
    """Return the mean time of a turn in some games, with the library in the folder `source`."""
    command, env = [sys.executable, "-c", TIMER], {**os.environ, "PYTHONPATH": source}
    return float(subprocess.check_output(command, input=json.dumps(saves), env=env, text=True))


if __name__ == "__main__":
    sources = str(Path(mk.__file__).parents[1]), sys.argv[1]
    for edition in mk.RULESETS:
        for players in (2, 4):
            games = (mk.arena.play_game(["expert"] * players, edition, n) for n in range(GAMES))
            saves = [*map(mk.dumps, games)]
            rounds = [[milliseconds(source, saves) for source in sources] for _ in range(ROUNDS)]
            now, ratio = median(a for a, _ in rounds), median(a / b for a, b in rounds)
            print(f"{edition}, {players} players: {now:.1f} ms, {ratio:.2f} times", flush=True)
