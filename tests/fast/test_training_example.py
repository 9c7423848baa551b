import sys

from machikoro import arena
from tests.examples.loading import load

example = load("train_with_numpy.py")


def test_a_moment_of_training_makes_a_rival_for_greedy():
    def wins(rounds):
        seats = [example.train(rounds, seed=0), "greedy"]
        return arena.match(seats, example.RULES, games=24, max_turns=120).wins[0]

    assert wins(0) <= 1
    assert wins(12) >= 5


def test_it_reports_its_match(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["train", "--rounds", "0", "--games", "2"])
    example.main()
    assert capsys.readouterr().out == "Against greedy: 0.0% (0.0% to 65.8%)\n"
