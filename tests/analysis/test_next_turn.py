"""Advice on a purchase sees whether the next player can win."""

import random

import pytest

import machikoro as mk
from machikoro import analysis, bots, display
from tests.analysis.threats import endgame, threat
from tests.scenes import play

BUILT = ["harbor", "train_station", "shopping_mall", "amusement_park"]
CITIES = [[*BUILT, "radio_tower", "pizza_joint", "family_restaurant"], [*BUILT, "airport"]]
THREATENED = mk.position([29, 22], CITIES, phase="build")


def hint(state, action, lang="en", names=("Ann", "Bob", "Cy")):
    (advice,) = (each for each in analysis.advise(state) if str(each.action) == action)
    return display.describe(advice, lang=lang, names=names)


@pytest.mark.parametrize("players", range(2, 6))
@pytest.mark.parametrize("edition", mk.RULESETS)
def test_no_purchase_gets_a_chance_that_the_next_turn_rules_out(edition, players):
    rng = random.Random(f"{edition} {players}")
    for state in (endgame(edition, players, rng) for _ in range(4)):
        advice = analysis.advise(state)
        threats = [threat(state, each.action) for each in advice]
        for each, exact in zip(advice, threats, strict=True):
            assert each.win_chance <= 1 - exact + 1e-9, (state, each.action)
        assert [option.threat for option in advice[0]._ranking] == pytest.approx(threats)
        assert threats[0] < 1 or min(threats) == 1, state


def test_the_saving_purchase_is_advised_played_and_not_blamed():
    best, *_, worst = analysis.advise(THREATENED)
    assert best.action == bots.get("expert")(THREATENED, None) == mk.Build("sushi_bar")
    assert (best.win_chance, worst.win_chance) == (pytest.approx(1 / 6, abs=0.01), 0)
    assert analysis.win_chances(THREATENED)[0] == best.win_chance
    for move, losses in (("build sushi_bar", []), ("build tax_office", [best.win_chance])):
        game = mk.Game.from_state(THREATENED, seed=0)
        game.play(move)
        assert [each.loss for each in analysis.review(game).mistakes[0]] == losses


def test_a_slim_chance_is_not_tied_with_a_certain_loss():
    cities = [[*BUILT[1:], "harbor"], [*BUILT, "airport"]]
    state = mk.position([2, 22], cities, phase="build")
    best, *_, worst = advice = analysis.advise(state)
    assert threat(state, best.action) < 1
    assert all((each.win_chance == 0) == (threat(state, each.action) == 1) for each in advice)
    assert worst.win_chance == 0


def test_passing_up_a_win_costs_what_the_next_turn_makes_of_it():
    state = mk.position([30, 22], [CITIES[0][:5], CITIES[1]], phase="build")
    advice = {str(each.action): each.win_chance for each in analysis.advise(state)}
    assert (advice["build airport"], advice["end"]) == (1, 0)
    assert '"Build Airport" would win the game.' in hint(state, "end")
    assert "Аэропорт — это победа" in hint(state, "end", "ru")
    assert "Bob" not in hint(state, "build airport")


def test_a_hint_warns_of_the_next_players_win_with_its_chance():
    assert "Bob can win on their turn, with a chance of 83.3%." in hint(
        THREATENED, "build sushi_bar"
    )
    assert "Bob может победить своим ходом с вероятностью 100%." in hint(THREATENED, "end", "ru")


def test_a_hint_says_when_a_purchase_stops_the_win():
    cities = [["park", "mine"], ["forge", "temple", "bakery"]]
    state = mk.position([14, 22], cities, "machi_koro_2", market={"museum": 1}, phase="build")
    state = mk.adjust(state, 0, coins=2).state
    assert "It stops Bob from winning on their turn; otherwise the chance is 100%." in hint(
        state, "build museum"
    )


def test_the_warning_passes_over_a_seat_that_has_left():
    state = mk.position([29, 0, 22], [CITIES[0], [], CITIES[1]], phase="build")
    assert "can win" not in hint(state, "end")
    assert "Cy can win" in hint(mk.resign(state, 1).state, "end")


def test_there_is_no_warning_before_an_extra_turn_or_of_a_poor_player():
    assert "can win" not in hint(mk.position([29, 5], CITIES, phase="build"), "end")
    doubles = play(mk.position([9, 22], CITIES), "roll 2", "dice 2 2", "keep")
    assert "can win" not in hint(doubles, "end")
