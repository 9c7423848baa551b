"""Measuring a card, which needs the trainer. What needs none is in tests/arena and tests/cli."""

from statistics import fmean

import pytest

import machikoro as mk
from machikoro import arena
from machikoro.cli import main
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.trainer import learn

SPRINT = mk.parse_rules(
    """
    starting_coins = 1
    free_coin = 1
    landmarks_to_win = 1
    landmarks.flag = { name = "Flag", cost = 1, effect = { kind = "nothing" } }
    landmarks.tower = { name = "Tower", cost = 2, effect = { kind = "nothing" } }
    """
)


def with_card(rolls, cost, **effect):
    card = {"name": "New", "color": "green", "rolls": rolls, "cost": cost, "icon": "shop"}
    return mk.load_rules("base", cards={"new": {**card, "effect": effect}})


BROKEN = with_card("1-5", 3, kind="extra_turn")


def test_a_broken_card_decides_the_game():
    result = arena.balance(BROKEN, "New", turns=20_000, games=200)
    assert (result.card, result.cost, result.games, result.unfinished) == ("new", 3, 200, 0)
    assert result.advantage > 0.47
    assert result.built >= result.wins


def test_a_useless_card_is_left_alone_and_gives_no_advantage():
    result = arena.balance(
        with_card("12", 3, kind="income", amount=1), "new", turns=120_000, games=1500
    )
    assert abs(result.advantage) < 0.05
    assert result.built < 0.1 * result.games


def test_a_card_that_pays_only_after_another_purchase_gets_tried():
    # Without `SelfPlayJob.forcing_rate`, about half of such short trainings never build it.
    rules = with_card("7-9", 10, kind="income", amount=30)
    results = [arena.balance(rules, "new", seed=seed, turns=40_000, games=300) for seed in range(5)]
    assert min(result.built for result in results) > 200
    assert fmean(result.advantage for result in results) > 0.15


@pytest.mark.parametrize("players", [2, 3, 5])
def test_only_the_buyer_builds_the_card(players):
    # Nobody can ever pay for the Tower, and the first to build the Flag wins.
    result = arena.balance(SPRINT, "flag", players, turns=100, games=45)
    assert (result.wins, result.built, result.advantage) == (45, 45, 1 - 1 / players)


def test_neither_a_bot_nor_a_random_or_forced_purchase_gets_round_the_bar():
    start = mk.new_game(3, SPRINT)
    weights = learn(start, 0, 100, None, barred=0)
    for hyperparameters in ({"bot_rate": 1}, {"epsilon": 1}, {"forcing_rate": 1}):
        assert SelfPlay(start, 0, barred=0).play(weights, 30, **hyperparameters)[1]["wins"] == 30


def test_the_buyer_takes_every_seat_in_turn():
    # Whoever moves first wins, with either landmark.
    result = arena.balance(SPRINT.replace(starting_coins=2), "flag", 3, turns=100, games=90)
    assert (result.wins, result.advantage) == (30, 0)


def test_an_unfinished_game_is_no_win():
    # Only the first seat can ever pay for a landmark, and only for the Flag.
    rules = SPRINT.replace(starting_coins=0, free_coin=0, seat_bonus=[1, 0])
    result = arena.balance(rules, "flag", turns=100, games=10)
    assert (result.wins, result.unfinished) == (5, 5)


def test_a_seed_decides_the_result_and_progress_runs_to_the_end():
    told = []
    one, same, other = (
        arena.balance("base", "ranch", 2, seed, turns=2000, games=50, progress=progress)
        for seed, progress in ((1, told.append), (1, None), (2, None))
    )
    assert one == same != other
    assert told == sorted(told)
    assert (told[0] < 0.8, told[-1]) == (True, 1)


def test_the_command_finds_the_price_at_which_the_advantage_fades(tmp_path, capsys):
    file = tmp_path / "sprint.toml"
    file.write_text(
        """
        starting_coins = 3
        landmarks_to_win = 1
        starting_city = ["field"]
        landmarks.flag = { name = "Flag", cost = 1, effect = { kind = "nothing" } }
        landmarks.tower = { name = "Tower", cost = 4, effect = { kind = "nothing" } }
        [cards.field]
        name = "Field"
        color = "green"
        rolls = 1
        cost = 9
        icon = "shop"
        effect = { kind = "income", amount = 1 }
        """
    )
    assert (
        main(["balance", str(file), "flag", "--costs", "2-5", "--turns", "500", "--games", "200"])
        == 0
    )
    assert capsys.readouterr().out.endswith("The advantage fades at a cost of 4.\n")
