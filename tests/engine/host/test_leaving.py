import pickle
import random

import pytest
from hypothesis import given

import machikoro as mk
from machikoro import bots, odds
from machikoro.engine.host.remaining import among_remaining, at_the_whole_table
from tests.scenes import any_action, legal, payments, play, untidy_walk
from tests.strategies import any_state, seeds


def without(state, *seats):
    for seat in seats:
        state = mk.resign(state, seat).state
    return state


def test_the_coins_go_to_the_bank_and_the_cards_leave_the_game():
    state = mk.position(
        [1, 7, 0], [[], ["mine", "winery:closed", "harbor"], []], "deluxe", invested=[0, 2, 0]
    )
    after, events = mk.resign(state, 1)
    assert events == (mk.Resigned(1), mk.Payment(1, None, None, 7, 7))
    assert after.cities[1] == mk.City({}, {}, frozenset(), 0, state.rules)
    assert (after.market, after.deck, after.coins) == (state.market, state.deck, (1, 0, 0))
    assert (after.resigned, after.players, after.active) == ((1,), 3, 0)


def test_turns_pass_over_the_seat():
    assert play(without(mk.new_game(3), 1), "roll 1", "dice 6", "end").active == 2


def test_resigning_in_turn_pays_no_airport_and_gives_no_extra_turn():
    state = mk.position([0, 0, 0], [["airport", "amusement_park", "train_station"], [], []])
    state, _ = mk.resolve_roll(state, [3, 3])
    assert state.extra_turn
    after, events = mk.resign(state, 0)
    assert events == (mk.Resigned(0), mk.Payment(0, None, None, 1, 1), mk.TurnStarted(1, False))
    assert (after.active, after.phase, after.dice, after.extra_turn) == (1, "roll", (), False)


def test_the_last_seat_wins_at_once():
    state = play(mk.position([0, 9], [["tv_station"], []]), "roll 1", "dice 6")
    after, events = mk.resign(state, 0)
    assert (after.winner, after.asking, events[-1]) == (1, None, mk.Won(1))


def test_the_seat_owes_nothing_and_has_no_share_in_the_park():
    state = without(mk.position([0, 5, 9], [["stadium"], [], []]), 1)
    assert payments(mk.resolve_roll(state, [6]).events) == [(2, 0, "stadium", 2, 2)]
    state = without(mk.position([0, 5, 9], [["park", "train_station"], [], []], "deluxe"), 1)
    assert mk.resolve_roll(state, [5, 6]).state.coins == (5, 0, 5)


def test_a_choice_goes_on_with_the_targets_that_remain():
    state, _ = mk.resolve_roll(mk.position([0, 5, 5], [["tv_station"], [], []]), [6])
    assert legal(without(state, 1)) == ["take 2"]
    assert mk.why_not(without(state, 1), "take 1").reason is mk.Reason.WRONG_SEAT


@pytest.mark.parametrize("moves", [[], ["offer flower_shop"]])
def test_a_choice_with_no_target_left_is_passed_over_and_the_roll_goes_on(moves):
    city = ["business_center", "flower_shop", "flower_garden"]
    state, _ = mk.resolve_roll(mk.position([2, 0, 0], [city, ["mine"], []]), [6])
    after = without(play(state, *moves), 1)
    assert (after.phase, after.offered, after.coins) == ("build", None, (3, 0, 0))


def test_an_offer_stands_while_somebody_can_take_it():
    state = mk.position([0, 0, 0], [["business_center", "ranch"], ["mine"], ["cafe"]])
    assert legal(without(play(state, "roll 1", "dice 6", "offer ranch"), 1)) == ["swap 2 cafe"]


def test_no_dice_are_thrown_for_the_boats_of_an_absent_seat():
    state = mk.position([1, 0, 0], [["train_station"], ["tuna_boat", "harbor"], []])
    state, _ = mk.resolve_roll(state, [6, 6])
    assert (state.phase, without(state, 1).phase) == ("extra_dice", "build")
    assert without(state, 2).phase == "extra_dice"


def test_a_shared_landmark_stops_working():
    state = mk.position([1, 0, 0], [["bakery"], ["shopping_mall"], []], "machi_koro_2")
    assert mk.resolve_roll(state, [2]).state.coins[0] == 4
    assert mk.resolve_roll(without(state, 1), [2]).state.coins[0] == 3


def test_a_roll_is_kept_when_the_shared_reroll_leaves():
    rules = mk.load_rules(landmarks={"radio_tower": {"shared": True}})
    state = play(
        mk.position([1, 0, 0], [["bakery"], ["radio_tower"], []], rules), "roll 1", "dice 2"
    )
    assert state.phase == "keep"
    assert (without(state, 1).phase, without(state, 1).coins) == ("build", (2, 0, 0))


def test_the_previous_seat_passes_over_it():
    state = mk.position([0, 0, 0], [["mine", "moving_company"], [], []], "machi_koro_2")
    assert legal(mk.resolve_roll(without(state, 2), [1, 1]).state) == ["give 1 mine"]


def test_it_is_not_counted_for_being_alone_without_a_landmark():
    state = mk.position([20, 0, 0], [[], ["forge"], []], "machi_koro_2", market={"loan_office": 1})
    state, _ = mk.resolve_roll(state, [1])
    assert "build loan_office" not in legal(state)
    assert "build loan_office" in legal(without(state, 2))


@pytest.mark.parametrize("turns", range(9))
@pytest.mark.parametrize("seat", range(3))
def test_the_others_get_all_their_opening_turns(seat, turns):
    state, had = mk.new_game(3, mk.load_rules("machi_koro_2", market="open")), []
    while state.is_opening:
        if len(had) == turns and not state.resigned:
            state = without(state, seat)
        else:
            had.append(state.active)
            state = play(state, "end")
    assert [had.count(other) for other in range(3) if other != seat] == [3, 3]
    assert state.active == (1 if seat == 0 else 0)


def test_what_cannot_resign():
    state = without(mk.new_game(3), 1)
    for where, seat, reason in ((state, 1, "wrong_seat"), (without(state, 2), 0, "game_over")):
        with pytest.raises(mk.IllegalActionError) as caught:
            mk.resign(where, seat)
        assert caught.value.refusal.reason == reason
    with pytest.raises(mk.MachiKoroError, match="from 0 to 2, not 3"):
        mk.resign(state, 3)


def test_no_string_or_step_of_a_history_resigns_or_adjusts():
    played, game = mk.Game(3), mk.Game(3)
    played.resign(1)
    played.adjust(0, 5, ["ranch"])
    for step in (*played.history, *map(str, played.history), "resign", "adjust 0 5", "leave"):
        with pytest.raises(mk.IllegalActionError):
            game.play(step)
        with pytest.raises(mk.IllegalActionError):
            mk.apply(game.state, step)
        with pytest.raises(mk.IllegalActionError):
            mk.parse_action(step)
    assert game.history == ()


def test_the_order_of_leaving_is_part_of_a_state():
    one, other = without(mk.new_game(4), 1, 2), without(mk.new_game(4), 2, 1)
    assert one != other
    assert pickle.loads(pickle.dumps(one)) == one
    assert mk.standings(one) == ((0, 3), (2,), (1,))


def test_standings_go_by_landmarks_then_their_cost_then_coins():
    cities = [["airport"], ["harbor", "train_station"], ["harbor"], ["harbor"], []]
    assert mk.standings(mk.position([0, 0, 1, 2, 99], cities)) == ((1,), (0,), (3,), (2,), (4,))


def test_the_winner_stands_first_even_with_fewer_landmarks():
    state = mk.position([45, 0], [[], ["forge", "park"]], "machi_koro_2", market={"launch_pad": 1})
    assert mk.standings(play(state, "roll 1", "dice 1", "build launch_pad")) == ((0,), (1,))


def test_odds_count_only_the_rolls_of_those_who_remain():
    state = without(mk.new_game(3), 2)
    assert odds.card_value(state, "ranch") == odds.card_value(mk.new_game(2), "ranch")
    assert odds.expected_change(state, 1) == (*odds.expected_change(mk.new_game(2), 1), 0)
    with pytest.raises(mk.MachiKoroError, match="seat 2 has left"):
        odds.card_value(state, "ranch", 2)


@given(any_state, seeds)
def test_the_rest_play_on_as_a_smaller_game_would(state, seed):
    """The smaller game goes through none of the code for absent seats, so it is an oracle."""
    rng, greedy = random.Random(seed), bots.get("greedy")
    for _, _, whole, _ in untidy_walk(state, seed, 80):
        if whole.resigned and not whole.is_over:
            small = among_remaining(whole)
            if not whole.is_chance:
                expected = [at_the_whole_table(a, whole) for a in mk.legal_actions(small)]
                assert list(mk.legal_actions(whole)) == expected
                assert greedy(whole, rng) in expected
            action = any_action(small, rng)
            after, events = mk.apply(whole, at_the_whole_table(action, whole))
            assert among_remaining(after) == mk.apply(small, action).state
            assert not {seat for paid in payments(events) for seat in paid[:2]} & {*whole.resigned}


def test_those_who_remain_are_a_smaller_game_even_in_mid_choice():
    cities = [["tv_station", "winery:closed", "tech_startup"], ["cafe"]]
    whole = mk.position([1, 2, 9], [[], *cities], "deluxe", active=1, invested=[0, 3, 0])
    small = mk.position([2, 9], cities, "deluxe", invested=[3, 0])
    whole = mk.resign(play(whole, "roll 1", "dice 6"), 0).state
    small, found = play(small, "roll 1", "dice 6"), among_remaining(whole)
    assert (found.coins, found.cities, found.active) == (small.coins, small.cities, 0)
    assert play(found, "take 1").coins == (7, 4)
    assert at_the_whole_table(mk.Take(1), whole) == mk.Take(2)


@pytest.mark.parametrize(("rules", "coins"), [("online", (0, 1, 0, 0)), ("base", (0, 0, 0, 1))])
def test_debts_go_round_in_the_same_direction_after_someone_leaves(rules, coins):
    state = mk.position([1, 0, 0, 0], [[], *[["cafe"]] * 3], rules)
    assert mk.resolve_roll(mk.resign(state, 2).state, [3]).state.coins[1:] == coins[1:]


@pytest.mark.parametrize(("rules", "payers"), [("online", [1, 3]), ("base", [3, 1])])
def test_opponents_pay_in_the_same_direction_after_someone_leaves(rules, payers):
    state = without(mk.position([2] * 4, [["stadium"], [], [], []], rules), 2)
    assert [payer for payer, *_ in payments(mk.resolve_roll(state, [6]).events)] == payers


def test_a_seat_that_has_left_is_refused_as_such():
    with pytest.raises(mk.IllegalActionError) as caught:
        without(mk.new_game(3), 1, 1)
    left = mk.Refusal(mk.Reason.WRONG_SEAT, "seat 1 has left the game", 1, detail="left")
    assert caught.value.refusal == left


def test_the_standings_weigh_a_landmark_by_its_first_price():
    prices = {"park": {"cost": [1, 99]}, "forge": {"cost": [2, 3]}}
    rules = mk.load_rules("machi_koro_2", landmarks=prices)
    assert mk.standings(mk.position([0, 0], [["park"], ["forge"]], rules)) == ((1,), (0,))
