import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("resolve_a_roll", "Seat 0 owes seat 2 2 for cafe: 1 paid, 1 forgiven"),
        ("settle_a_debt", "Paid counterclockwise, the coins end as (2, 1, 0, 0)"),
        ("your_own_bot", "Against greedy, it wins"),
        ("cards_in_python", "Player 3 gets 1 coin from the bank (Charity)"),
        ("invent_a_card", "Player 1 pays Player 2 2 coins (Food Truck)"),
    ],
)
def test_an_example_runs_from_anywhere(tmp_path, script, line):
    command = [sys.executable, "-X", "utf8", EXAMPLES / f"{script}.py"]
    assert line in subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
