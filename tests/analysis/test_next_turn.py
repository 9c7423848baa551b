"""Advice on a purchase sees whether the next player can win."""

import random

import pytest

import machikoro as mk
from machikoro import analysis, bots, display
from tests.analysis.threats import endgame, threat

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
