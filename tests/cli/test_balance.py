"""How ``balance`` reads its options and words its results. tests/fast has a real run."""

from pathlib import Path

import pytest

import machikoro as mk
from machikoro import arena
from machikoro.cli import balance


@pytest.fixture
def measured(monkeypatch):
    """Return a function that sets the wins in 1,000 games at each cost, in place of training."""

    def measured(wins, unfinished=0):
        tried = []

        def sweep(starts, card, *_):
            for start, won in zip(starts, wins, strict=True):
                tried.append(start.rules.cards[card])
                counts = {"games": 1000, "wins": won, "unfinished": unfinished, "built": 1500}
                yield arena.BalanceResult(card=card, cost=tried[-1].cost, players=2, **counts)

        monkeypatch.setattr(balance, "sweep", sweep)
        return tried

    return measured


def test_each_cost_has_a_row(run, measured):
    measured([800, 500])
    assert run("balance", "base", "Ranch", "--costs", "1-2").splitlines()[2:5] == [
        "Cost  Advantage     95% interval  Built per game  Unfinished",
        "   1     +30.0%  +27.4% … +32.4%            1.50           0",
        "   2      +0.0%   -3.1% …  +3.1%            1.50           0",
    ]


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [
        ([800, 600, 540, 500], "The advantage fades at a cost of 5."),
        ([800, 500, 600, 500], "The advantage fades at a cost of 8."),
        ([800, 700, 600, 560], "At a cost of 8, the advantage is still clear."),
        ([540, 500, 400, 500], "No cost that was tried gives a clear advantage."),
    ],
)
def test_the_verdict_names_the_cost_from_which_no_advantage_is_clear(run, measured, wins, verdict):
    measured(wins)
    assert run("balance", "base", "ranch", "--costs", "8, 3-5,4").endswith(f"\n{verdict}\n")


def test_unfinished_games_bring_a_warning_in_either_language(run, measured):
    measured([300], unfinished=400)
    assert "Warning" in run("balance", "base", "ranch")
    assert "Внимание" in run("balance", "base", "ranch", "--lang", "ru")


def test_a_landmarks_later_prices_move_with_its_first(run, measured):
    tried = measured([500, 500])
    run("balance", "machi_koro_2", "park", "--costs", "10,12")
    assert [card.costs for card in tried] == [(10, 14, 20), (12, 16, 22)]


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        *((["ranch", "--costs", costs], "like 3, 1-9") for costs in ("", "9-1", "1-", "x", "1.5")),
        (["ranch", "--costs", "0-999999999"], "up to 100 costs"),
        (["ranch", "--costs", "2000000"], "cost"),
        (["ranch", "--players", "6"], "from 2 to 5"),
        (["ranch", "--games", "0"], "the number of games"),
        (["radio_tower"], "everyone needs the Radio Tower"),
        (["rnach"], "did you mean 'ranch'"),
    ],
)
def test_bad_input_is_named(run, argv, message):
    assert message in run("balance", "base", *argv, status=2)


FAN = """
extends = "base"
cards.ranch.cost = 2
cards.mine.name = "Pit"
landmarks.radio_tower.cost = 20
[cards.kiosk]
name = "Kiosk"
color = "green"
rolls = 5
cost = 1
icon = "shop"
effect = { kind = "income", amount = 2 }
"""


def test_without_a_card_each_one_that_the_file_adds_or_changes_has_a_row(run, measured):
    Path("fan.toml").write_text(FAN)
    measured([800])
    lines = run("balance", "fan.toml").splitlines()
    assert lines[2:5] == [
        "Card   Cost  Advantage     95% interval  Built per game  Unfinished",
        "Ranch     2     +30.0%  +27.4% … +32.4%            1.50           0",
        "Kiosk     1     +30.0%  +27.4% … +32.4%            1.50           0",
    ]
    assert lines[-2] == "With a clear advantage: Ranch, Kiosk."
    assert lines[-1].startswith("Not measured: everyone needs the Radio Tower")


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        (["base"], "so name a CARD"),
        (["same.toml"], "adds and changes no card"),
        (["same.toml", "--costs", "1-3"], "--costs needs a CARD"),
        (["save.json"], "save.json: this is a saved game"),
        (["save.json", "ranch"], "save.json: this is a saved game"),
    ],
)
def test_a_file_with_nothing_to_measure_says_why(run, argv, message):
    Path("same.toml").write_text('extends = "base"\nstarting_coins = 5')
    Path("save.json").write_text(mk.dumps(mk.Game()))
    assert message in run("balance", *argv, status=2)
