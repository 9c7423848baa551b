"""Rollouts, against chances that can be worked out by hand."""

import json
import os
import random
import signal
import sys
from fractions import Fraction
from functools import cache
from pathlib import Path
from threading import Timer

import numpy as np
import pytest

import machikoro as mk
from machikoro import analysis, arena, display, fast
from machikoro.analysis.evaluator import bundled
from machikoro.cli import main
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.weights import as_weights
from tests.analysis.test_next_turn import THREATENED
from tests.analysis.threats import endgame, threat
from tests.release.third_program import CITIES, EVALUATOR, HOUSE_RULES, MARKET
from tests.scenes import play, walk

SHOPPING = mk.position([5, 3], [["bakery"], ["bakery", "ranch"]], "base", phase="build")

# A race with no choices: nothing is for sale but one landmark, and a Bakery pays 1 on a 2 or a 3.
BASE = mk.load_rules("base")
RACE = BASE.replace(
    remove=[card for card in BASE.cards if card not in ("bakery", "radio_tower")],
    cards={"bakery": {"copies": 0}},
    landmarks={"radio_tower": {"cost": 6}},
    starting_city=["bakery"],
)


@cache
def chance_of_the_roller(own, other):
    """Return the exact chance in the race, given the coins that each player still lacks."""
    if own == 0:
        return Fraction(1)
    if other == 0:
        return Fraction(0)
    hit, miss = Fraction(1, 3), Fraction(2, 3)
    after_a_hit = 1 if own == 1 else 1 - chance_of_the_roller(other, own - 1)
    after_their_hit = chance_of_the_roller(own, other - 1)
    return (hit * after_a_hit + miss * hit * after_their_hit) / (1 - miss * miss)


@pytest.fixture(scope="module")
def racer():
    return fast.train(RACE, 2, turns=20_000)


@pytest.mark.parametrize(("coins", "games"), [((2, 3), 30), ((2, 3), 300), ((5, 0), 100)])
def test_intervals_cover_the_true_chance_about_95_times_in_100(racer, coins, games):
    state = mk.position(coins, [["bakery"]] * 2, RACE)
    truth = chance_of_the_roller(6 - coins[0], 6 - coins[1])
    results = [fast.rollout(state, None, games, seed, evaluator=racer)[0] for seed in range(400)]
    covered = np.mean([low <= truth <= high for low, high in (each.interval for each in results)])
    assert covered >= 0.92


def test_taking_the_luck_out_adds_no_bias(racer):
    state = mk.position([2, 3], [["bakery"]] * 2, RACE)
    (result,) = fast.rollout(state, games=100_000, evaluator=racer)
    low, high = result.interval
    assert high - low < 0.004
    assert result.win_chance == pytest.approx(chance_of_the_roller(4, 3), abs=high - low)


def test_intervals_in_a_real_game_are_neither_too_narrow_nor_too_wide():
    results = [fast.rollout(SHOPPING, ["end"], 100, seed)[0] for seed in range(200)]
    truth = np.mean([each.win_chance for each in results])
    covered = np.mean([low <= truth <= high for low, high in (each.interval for each in results)])
    assert 0.91 <= covered <= 0.99


def test_taking_the_luck_out_leaves_under_a_third_of_the_deviation():
    weights = as_weights(bundled("online", 2))
    played = SelfPlay(mk.new_game(2), 0).play(weights, 500, rates_dice=True)
    assert played.results.std(axis=0).max() < 0.5 / 3
    assert played.results.sum(axis=1) == pytest.approx(1)


def test_the_best_comes_first_and_a_clear_loser_is_marked():
    city = ["train_station", "shopping_mall", "amusement_park", "bakery"]
    state = mk.position([22, 22], [city, city], "base", phase="build")
    win, other = fast.rollout(state, ["end", mk.Build("radio_tower"), "end"], 50)
    assert (win.action, win.win_chance, win.interval) == (mk.Build("radio_tower"), 1, (1, 1))
    assert (win.is_worse, other.is_worse, other.win_chance < 0.5) == (False, True, True)
    assert display.describe([win, other]).splitlines()[0] == "Build Radio Tower: 100% to win."
    assert display.describe(other, lang="ru").endswith("Явно хуже лучшего хода.")
    assert json.loads(json.dumps(mk.to_dict(win))) == {
        "type": "rollout",
        "action": mk.to_dict(win.action),
        "win_chance": 1,
        "interval": [1, 1],
        "is_worse": False,
    }


def test_a_win_at_once_comes_before_a_win_that_is_nearly_certain():
    city = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower", "bakery"]
    state = mk.position([30, 0], [city, ["bakery"]], phase="build")
    for seed in range(5):
        win, other = fast.rollout(state, ["end", "build airport"], 50, seed)
        assert (win.action, win.win_chance) == (mk.Build("airport"), 1)
        assert other.interval[0] < other.win_chance < 1
        assert "100% to win" not in display.describe(other)


def test_an_offer_is_described_with_the_card_that_it_takes():
    state = mk.position([0, 0], [["business_center", "wheat_field"], ["mine"]], "base")
    (result,) = fast.rollout(play(state, "roll 1", "dice 6"), ["offer wheat_field"], 10)
    assert display.describe(result).startswith("Offer Wheat Field, and take Mine from Player 2: ")


def test_every_action_gets_the_same_dice_on_any_number_of_threads():
    told = []
    together = fast.rollout(SHOPPING, games=250, seed=1, threads=3, progress=told.append)
    assert together == fast.rollout(SHOPPING, games=250, seed=1)
    assert together != fast.rollout(SHOPPING, games=250, seed=2)
    assert {each.action for each in together} == {a.action for a in analysis.advise(SHOPPING)[:4]}
    (alone,) = fast.rollout(SHOPPING, [together[2].action], 250, seed=1)
    assert (alone.win_chance, alone.interval) == (together[2].win_chance, together[2].interval)
    assert (told == sorted(told), len(told), told[-1]) == (True, 12, 1)


@pytest.mark.parametrize("rules", ["deluxe", "machi_koro_2"])
def test_any_decision_can_be_rolled_out_and_an_offer_is_worth_its_swap(rules):
    games = (walk(mk.new_game(3, rules), seed, 600) for seed in range(8))
    by_phase = {state.phase: state for game in games for state, *_ in game if not state.is_chance}
    assert {"roll", "build", "offer", "swap", "give"} <= by_phase.keys()
    for state in by_phase.values():
        (result,) = fast.rollout(state, mk.legal_actions(state)[:1], 100)
        low, high = result.interval
        assert 0 <= low <= result.win_chance <= high <= min(low + 0.25, 1)
    offer = mk.legal_actions(by_phase["offer"])[0]
    swapping = play(by_phase["offer"], offer)
    (swap,) = fast.rollout(swapping, [analysis.advise(swapping)[0].action], 100)
    assert fast.rollout(by_phase["offer"], [offer], 100)[0].interval == swap.interval


def test_seats_keep_their_numbers_after_a_resignation():
    table = mk.position([0, 0, 50], [[], [], ["tv_station", "bakery"]], "base", active=2)
    state = play(mk.resign(table, 0).state, "roll 1", "dice 6")
    (result,) = fast.rollout(state, games=20)
    assert (result.action, result.win_chance > 0.9) == (mk.Take(1), True)


def test_a_users_evaluator_plays_house_rules():
    state = mk.position([7, 3], CITIES, mk.load_rules(HOUSE_RULES), market=MARKET, phase="build")
    assert len(fast.rollout(state, games=10, evaluator=analysis.Evaluator.load(EVALUATOR))) == 4
    with pytest.raises(mk.MachiKoroError, match="no evaluator is bundled"):
        fast.rollout(state, ["end"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((SHOPPING, ["build mine"]), "Mine costs 6"),
        ((SHOPPING, "end"), "the actions must be a list"),
        ((SHOPPING, None, 0), "the number of games"),
        ((SHOPPING, None, 10**15), "not enough memory"),
        ((play(mk.new_game(2), "roll 1"), ["dice 1"]), "chance"),
        ((mk.position([1, 1], [[], []], "harbor"),), "nothing is on offer"),
        ((mk.Game(),), "expected a State"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        fast.rollout(*arguments)


def test_a_game_that_is_over_has_no_rollouts():
    assert fast.rollout(mk.resign(SHOPPING, 1).state) == ()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_it(threads):
    fast.rollout(SHOPPING, games=1)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        fast.rollout(SHOPPING, games=10**6, threads=threads)
    signal.signal(signal.SIGINT, before)


def test_review_drops_or_corrects_what_a_rollout_does_not_confirm(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    game = arena.play_game(["random", "random"], "base", max_turns=8)
    Path("game.json").write_text(mk.dumps(game))
    own = [each for each in analysis.review(game).mistakes[0] if each.loss > 0.02]
    real = fast.rollout

    def swapping_the_worst(state, actions, games, **options):
        results = real(state, actions, 300, **options)
        return results[::-1] if state == own[0].state else results

    monkeypatch.setattr(fast, "rollout", swapping_the_worst)
    assert main(["review", "game.json", "--rollout", "--all"]) == 0
    out = capsys.readouterr().out
    assert f"Turn {own[0].turn}:" not in out
    best, played = real(own[1].state, [own[1].best, own[1].action], 300)
    assert f"(−{100 * (best.win_chance - played.win_chance):.1f}, " in out
    assert "Choices checked by rollout" in out

    assert main(["review", "game.json", "--rollout", "--turn", str(own[1].turn)]) == 0
    assert "It is clearly worse than the best." in capsys.readouterr().out


def test_a_default_rollout_finds_the_purchase_that_stops_the_next_players_win():
    best, *others = fast.rollout(THREATENED, games=300)
    assert best.action == mk.Build("sushi_bar")
    assert best.win_chance == pytest.approx(1 / 6, abs=0.02)
    assert all(each.is_worse for each in others)


@pytest.mark.parametrize("edition", mk.RULESETS)
def test_a_rollouts_players_take_the_win_that_advice_warns_of(edition):
    rng = random.Random(edition)
    for state in (endgame(edition, 2, rng) for _ in range(5)):
        for each in fast.rollout(state, games=100):
            assert each.interval[0] <= 1 - threat(state, each.action) + 0.01, state
