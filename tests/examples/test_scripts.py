import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

# Hypothesis takes longer to explain a failure than to find and shrink it.
NO_EXPLANATIONS = """
from hypothesis import Phase, settings
settings.register_profile("quick", phases=[Phase.generate, Phase.shrink], deadline=None)
settings.load_profile("quick")
"""


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("resolve_a_roll", "Seat 0 owes seat 2 2 for cafe: 1 paid, 1 forgiven"),
        ("settle_a_debt", "Paid counterclockwise, the coins end as (2, 1, 0, 0)"),
        ("own_game", "Row(name='Ann', money=6, cards={'TV_STATION': 1, "),
        ("your_own_bot", "Against greedy, it wins"),
        ("cards_in_python", "Player 3 gets 1 coin from the bank (Charity)"),
        ("invent_a_card", "Player 1 pays Player 2 2 coins (Food Truck)"),
    ],
)
def test_an_example_runs_from_anywhere(tmp_path, script, line):
    command = [sys.executable, "-X", "utf8", EXAMPLES / f"{script}.py"]
    assert line in subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")


def test_the_examples_own_tests_pass_and_show_a_fault_as_the_guide_says(tmp_path):
    def run(old="", new=""):
        for name in ("own_game.py", "test_own_game.py"):
            text = (EXAMPLES / name).read_text("utf-8")
            (tmp_path / name).write_text(text.replace(old, new), "utf-8")
        command = [sys.executable, "-B", "-m", "pytest", "-q", "--hypothesis-seed=0"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    (tmp_path / "pytest.ini").touch()  # Under nox, `tmp_path` can be below our own settings.
    (tmp_path / "conftest.py").write_text(NO_EXPLANATIONS, "utf-8")
    assert "2 passed" in run().stdout
    assert "1 failed" in run("if state.is_chance", "if False").stdout  # The Tuna Boats' dice.
    failure = run("sorted(city.landmarks)", "[]").stdout
    assert re.search(
        r"state=mk.position\(coins=\[0, 0\], cities=\[({}, )?{'\w+': 1}(, {})?\]\),", failure
    )
