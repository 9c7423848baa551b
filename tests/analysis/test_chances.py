"""Win chances, advice and the expert, with the bundled weights."""

import random
from itertools import islice

import pytest
from hypothesis import given, settings, strategies as st

import machikoro as mk
from machikoro import analysis, arena, bots, testing
from tests.scenes import play, untidy_walk
from tests.strategies import seeds

editions = st.sampled_from([mk.load_rules(name) for name in mk.RULESETS])
LAST_BUT_ONE = ["train_station", "shopping_mall", "radio_tower"]


@settings(max_examples=settings().max_examples // 4)
@given(testing.positions(editions) | testing.states(editions), seeds)
def test_any_state_has_chances_and_the_advice_is_its_legal_actions(start, seed):
    for _, _, state, _ in islice(untidy_walk(start, seed, 40), 0, None, 7):
        chances = analysis.win_chances(state)
        assert sum(chances) == pytest.approx(1)
        assert all(0 <= chance <= 1 for chance in chances)
        assert not any(chances[seat] for seat in state.resigned)
        if not state.is_chance:
            advice = analysis.advise(state)
            assert sorted(str(each.action) for each in advice) == sorted(
                map(str, mk.legal_actions(state))
            )
            figures = [each.win_chance for each in advice]
            assert figures == sorted(figures, reverse=True)


@pytest.mark.parametrize("players", range(2, 6))
@pytest.mark.parametrize("rules", mk.RULESETS)
def test_every_bundled_evaluator_fits_its_rules_and_likes_coins(rules, players):
    state = mk.Game(players, rules, seed=1).state
    richer = mk.adjust(state, 1, coins=20).state
    assert analysis.win_chances(richer)[1] > analysis.win_chances(state)[1] + 0.05


def test_the_chances_before_a_throw_are_the_mean_of_those_after_it():
    state = play(mk.position([1, 3], [["ranch", "bakery"], ["cafe"]], "base"), "roll 1")
    after = [analysis.win_chances(play(state, dice))[0] for dice, _ in mk.chance_outcomes(state)]
    assert max(after) - min(after) > 0.02
    assert analysis.win_chances(state)[0] == pytest.approx(sum(after) / 6, abs=0.005)


def test_it_keeps_a_roll_that_wins_and_rerolls_one_that_does_not():
    state = mk.position(
        [15, 15], [["wheat_field", *LAST_BUT_ONE], ["bakery", *LAST_BUT_ONE]], "base"
    )
    best = analysis.advise(play(state, "roll 1", "dice 1"))[0]
    assert (best.action, best.win_chance) == (mk.Keep(), 1)
    assert analysis.advise(play(state, "roll 1", "dice 4"))[0].action == mk.Reroll(1)


def test_it_trades_a_poor_card_for_a_good_one():
    mine = ["business_center", "wheat_field", "shopping_mall", *["convenience_store"] * 2]
    # The game is close, so the trade is worth 6 points by rollout, well over the error of advice.
    theirs = ["cheese_factory", "shopping_mall", *["convenience_store"] * 3]
    state = play(mk.position([2, 2], [mine, theirs], "base"), "roll 1", "dice 6")
    assert analysis.advise(state)[0].action == mk.Offer("wheat_field")
    assert analysis.advise(play(state, "offer wheat_field"))[0].action == mk.Swap(
        1, "convenience_store"
    )


def test_it_sees_the_market():
    def chance(landmark):
        cities = [["bakery"], ["forge", "park", "bakery"]]
        state = mk.position([0, 22], cities, "machi_koro_2", market={landmark: 1, "mine": 1})
        return analysis.win_chances(mk.resolve_roll(state, [1]).state)

    assert chance("museum") != chance("launch_pad")


def test_after_a_resignation_the_chances_are_those_of_the_smaller_table():
    three = mk.resign(mk.position([3, 9, 5], [["ranch"], [], ["bakery"]], "base"), 1).state
    first, second = analysis.win_chances(mk.position([3, 5], [["ranch"], ["bakery"]], "base"))
    assert analysis.win_chances(three) == pytest.approx((first, 0, second), abs=0.002)
    assert analysis.win_chances(mk.resign(three, 0).state) == (0, 0, 1)


def test_names_and_starting_coins_need_no_new_evaluator_and_other_cards_or_markets_do():
    same = mk.load_rules("base", name="Ours", starting_coins=9, cards={"cafe": {"name": "Inn"}})
    state, twin = (mk.position([3, 3], [["cafe"], []], rules) for rules in ("base", same))
    assert analysis.win_chances(state) == analysis.win_chances(twin)
    for changes in ({"market": "rows"}, {"free_coin": 1}, {"cards": {"cafe": {"cost": 1}}}):
        with pytest.raises(mk.MachiKoroError, match=r"no evaluator .* machikoro\.fast\.train"):
            analysis.advise(mk.Game(2, mk.load_rules("base", **changes)).state)


def test_the_expert_beats_random_players_and_does_not_dawdle():
    result = arena.match(["expert", "random"], "base", games=10, max_turns=120)
    assert (result.wins, result.unfinished) == ((10, 0), 0)


def test_the_expert_has_no_move_after_the_win():
    over = mk.resign(mk.new_game(2), 0).state
    assert analysis.advise(over) == ()
    with pytest.raises(mk.MachiKoroError, match="the game is over"):
        bots.get("expert")(over, random.Random())


@pytest.mark.parametrize("phase", ["roll", "build"])
def test_a_market_that_nobody_gave_is_refused_except_by_bots_and_reviews(phase):
    state = mk.position([8, 3], [["bakery"], ["ranch"]], "harbor", phase=phase)
    for function in (analysis.win_chances, analysis.advise):
        with pytest.raises(mk.MachiKoroError, match=r"nothing is on offer.*market=.*refill=True"):
            function(state)
    game = mk.Game.from_state(state, seed=0)
    game.adjust(1, coins=1)
    assert len(analysis.review(game).chances) == 2
    game.play(mk.bots.get("expert")(game.state, None))
    assert analysis.review(game).mistakes == ((), ())


def test_a_market_that_a_purchase_has_emptied_is_no_mistake():
    state = mk.position([8, 3], [[], []], "harbor", market={"ranch": 1}, phase="build")
    assert analysis.advise(mk.apply(state, "build ranch").state)[0].action == mk.End()
