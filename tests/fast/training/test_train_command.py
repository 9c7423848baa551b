from pathlib import Path

import machikoro as mk
from machikoro import analysis
from machikoro.cli import main


def test_what_train_writes_serves_play_review_and_simulate(capsys, monkeypatch, tmp_path):
    def run(command):
        assert main(command.split()) == 0
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    Path("house.toml").write_text('extends = "base"\ncards.ranch.cost = 2')
    option = "--evaluator house-3.evaluator"
    assert option in run("train house.toml --players 3 --turns 3000")
    first = analysis.Evaluator.load("house-3.evaluator")

    out = run(f"play expert greedy greedy --rules house.toml --seed 1 --save a.json {option}")
    assert f"machikoro review a.json {option}" in out
    assert mk.loads(Path("a.json").read_text()).state.is_over
    assert "own choices 0" in run(f"review a.json {option}").splitlines()[1]
    assert "expert" in run(f"simulate expert greedy greedy --rules house.toml --games 1 {option}")

    # A save brings its rules and its number of players.
    run("train a.json --turns 3000")
    assert analysis.Evaluator.load("a-3.evaluator") == first
    run("train a.json --turns 3000 --seed 1 --output house-3.evaluator")
    assert analysis.Evaluator.load("house-3.evaluator") != first


def test_train_logs_its_progress_when_there_is_no_terminal(capsys, tmp_path):
    assert main(["train", "base", "--turns", "30000", "--output", str(tmp_path / "a")]) == 0
    logged = [line for line in capsys.readouterr().err.splitlines() if line.endswith("% done")]
    assert logged == [f"machikoro: {percent}% done" for percent in range(10, 101, 10)]
