"""Moves that the network cannot tell apart get one figure, and go by plain sense."""

import random
from itertools import pairwise

import pytest

import machikoro as mk
from machikoro import analysis, arena, bots
from tests.scenes import play


def won_game(*city, coins=0, rival=("wheat_field",)):
    """Return a position that seat 0 cannot lose, though it cannot win at once either."""
    engine = [*["ranch"] * 6, *["cheese_factory"] * 2, *["bakery"] * 3, *["convenience_store"] * 3]
    landmarks = ["train_station", "shopping_mall", "radio_tower", "airport"]
    state = mk.position([coins, 0], [[*engine, *landmarks, *city], rival])
    assert analysis.win_chances(state)[0] > 0.999
    return state


def test_figures_are_the_same_or_a_tenth_of_a_point_apart():
    game, gaps = arena.play_game(["greedy", "random"], "harbor", seed=1), []
    for _, (state, _) in game.replay():
        if not state.is_chance:
            figures = [each.win_chance for each in analysis.advise(state)]
            gaps += [high - low for high, low in pairwise(figures) if high < 1 - 1e-9]
    assert 0 in gaps
    assert min(filter(None, gaps)) >= 0.001


def test_a_leader_keeps_a_throw_that_pays_and_rerolls_one_that_does_not():
    for dice, best in (("dice 3 4", mk.Keep()), ("dice 4 5", mk.Reroll(2))):
        assert analysis.advise(play(won_game(), "roll 2", dice))[0].action == best


def test_a_leader_trades_only_for_more_income():
    for rival, best in (("pizza_joint", "skip"), ("wheat_field", "skip"), ("mine", "offer")):
        state = won_game("business_center", rival=[rival])
        assert analysis.advise(play(state, "roll 1", "dice 6", "keep"))[0].action.verb == best


def test_a_leader_builds_a_landmark_rather_than_hoard():
    state = mk.resolve_roll(won_game(coins=50), [5]).state
    assert analysis.advise(state)[0].action.card in ("harbor", "amusement_park")


def test_a_certain_win_is_never_equal_to_a_likely_one():
    state = mk.resolve_roll(won_game("harbor", coins=50), [5]).state
    best, *rest = analysis.advise(state)
    assert (best.action, best.win_chance) == (mk.Build("amusement_park"), 1)
    assert all(0.999 < each.win_chance < 1 for each in rest if each.action == mk.End())


def test_an_equal_move_is_no_mistake():
    game = mk.Game.from_state(won_game("harbor", coins=50), manual_chance=True)
    for action in ("roll 1", "dice 4", "reroll 1", "dice 5", "end"):
        game.play(action)
    assert analysis.review(game).mistakes == ((), ())


def test_an_offer_is_worth_the_swap_that_is_advised_after_it():
    cities = [["business_center", "ranch", "cafe"], ["bakery", "mine"], ["forest"]]
    state = mk.resolve_roll(mk.position([4, 4, 4], cities, "base"), [6]).state
    offers = [each for each in analysis.advise(state) if each.action != mk.Skip()]
    assert len(offers) == 2
    for offer in offers:
        swap = analysis.advise(play(state, offer.action))[0]
        assert offer.win_chance == pytest.approx(swap.win_chance, abs=0.001)
        taken = (
            f"take {state.rules.cards[swap.action.card].name} from Player {swap.action.seat + 1}"
        )
        assert taken in mk.display.describe([offer])


@pytest.mark.parametrize("rules", ["online", "harbor", "deluxe", "machi_koro_2"])
def test_experts_with_nothing_build_and_finish(rules):
    game, rng = mk.Game.from_state(mk.position([0, 0], [[], []], rules), 0), random.Random()
    while not game.state.is_over and game.turns < 300:
        game.play(bots.get("expert")(game.state, rng))
    assert game.state.is_over


@pytest.mark.parametrize("coins", [30, 50])
def test_the_expert_holds_its_own_with_a_full_purse(coins):
    assert arena.match(["expert", "greedy"], mk.load_rules(starting_coins=coins), 20).wins[0] >= 8


def test_whoever_moves_first_leads_a_race_that_everyone_can_pay_for():
    """The second player's only hope is more extra turns, which come in under a third of games."""
    assert 0.68 < analysis.win_chances(mk.new_game(2, mk.load_rules(starting_coins=100)))[0] < 0.85
