"""The golden games, a turn a line. ``python -m tests.golden`` rewrites their file."""

from pathlib import Path

import machikoro as mk
from tests.scenes import random_game

FILE = Path(__file__).parent / "data" / "seed_7.txt"


def transcript():
    lines = []
    for rules in ("online", "harbor"):
        lines.append(f"# {rules}")
        turn = []
        released = mk.load_rules(rules, spare_purples=False)
        for action, (state, _) in random_game(released, 2, seed=7).replay():
            turn.append(str(action))
            if isinstance(action, mk.End) or state.is_over:
                lines.append(", ".join(turn))
                turn = []
        assert not turn, "the game did not finish"
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(transcript(), newline="\n")
