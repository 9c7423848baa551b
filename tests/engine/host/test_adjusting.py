import pytest

import machikoro as mk
from tests.scenes import legal, payments, play, random_game


def test_the_turn_stays_where_it_is_and_is_not_paid_twice():
    state, _ = mk.resolve_roll(mk.new_game(2), [1])
    after, events = mk.adjust(state, 0, coins=3, add=["Ферма"], remove=["bakery"])
    assert events == (mk.Adjusted(0, ("ranch",), ("bakery",)), mk.Payment(None, 0, None, 3, 3))
    assert (after.phase, after.dice, after.coins) == ("build", (1,), (6, 3))
    assert (after.market["ranch"], after.market["bakery"]) == (5, 7)
    assert "build mine" in legal(after)
    assert payments(mk.adjust(after, 1, -3).events) == [(1, None, None, 3, 3)]


def test_a_card_comes_from_the_market_and_then_from_the_deck():
    state = mk.position([0, 0], [[], []], "harbor", market={"mine": 1})
    after, _ = mk.adjust(state, 0, add={"mine": 3})
    assert ("mine" in after.market, after.deck["mine"]) == (False, 3)


def test_a_card_goes_back_on_offer_unless_its_row_is_full_without_it():
    ten = dict.fromkeys([*mk.load_rules("harbor").establishments][:10], 1)
    state = mk.position([0, 0], [["mine", "ranch"], []], "harbor", market=ten)
    after, _ = mk.adjust(state, 0, remove=["mine", "ranch"])
    assert (after.market, after.deck["mine"]) == ({**ten, "ranch": 2}, 6)
    short, _ = mk.adjust(state, 1, add=["cafe"])
    assert mk.adjust(short, 1, remove=["cafe"]).state == state


def test_a_refill_ends_when_the_adjustment_fills_the_market():
    nine = dict.fromkeys([*mk.load_rules("harbor").establishments][:9], 1)
    state = mk.position([0, 0], [["mine"], []], "harbor", market=nine, refill=True)
    assert (state.phase, mk.adjust(state, 0, remove=["mine"]).state.phase) == ("draw", "roll")


def test_a_copy_can_be_opened_and_a_landmark_works_at_once():
    state = mk.position([0, 0], [["winery:closed"], []], "deluxe")
    after, _ = mk.adjust(state, 0, add=["winery", "train_station"], remove=["winery:closed"])
    assert (after.cities[0].establishments, after.cities[0].closed) == ({"winery": 1}, {})
    assert legal(after) == ["roll 1", "roll 2"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"coins": -3}, "too few coins to take away 3; it has 2"),
        ({"coins": 10**7}, "from -1000000 to 1000000, not 10000000"),
        ({"add": "ranch"}, "must be a list"),
        ({"add": ["rnch"]}, "did you mean 'ranch'"),
        ({"add": {"mine": 7}}, "the supply has only 6 Mine left"),
        ({"add": ["stadium", "stadium"]}, "only one Stadium"),
        ({"add": ["harbor:closed"]}, "cannot be closed"),
        ({"add": [*mk.load_rules().landmarks.keys() - {"city_hall"}]}, "would have won"),
        ({"remove": ["bakery:closed"]}, "has no closed Bakery"),
        ({"remove": {"bakery": 2}}, "has only 1 open Bakery"),
        ({"remove": ["city_hall"]}, "cannot be removed"),
    ],
)
def test_a_wrong_adjustment_is_refused_and_changes_nothing(change, message):
    game = mk.Game(2)
    with pytest.raises(mk.MachiKoroError, match=message):
        game.adjust(0, **change)
    assert (game.state, game.history) == (mk.new_game(2), ())


def test_taking_away_too_many_coins_is_a_refusal_that_can_be_worded():
    with pytest.raises(mk.IllegalActionError) as caught:
        mk.adjust(mk.new_game(2), 0, coins=-3)
    refusal = caught.value.refusal
    assert (refusal.reason, refusal.price, refusal.coins) == ("too_expensive", 3, 2)
    assert mk.display.describe(refusal) == "Player 1 has 2 coins, so 3 coins cannot be taken away"
    assert mk.display.describe(refusal, lang="ru").endswith("в наличии 2 монеты")


def test_a_half_resolved_roll_cannot_be_adjusted():
    state = play(mk.position([0, 0], [["tv_station", "radio_tower"], []]), "roll 1", "dice 6")
    assert mk.adjust(state, 1, 5).state.coins == (0, 5)
    for where, change in (
        (state, {"remove": ["radio_tower"]}),
        (play(state, "keep"), {"coins": 1}),
    ):
        with pytest.raises(mk.IllegalActionError, match="half resolved") as caught:
            mk.adjust(where, 0, **change)
        refusal = caught.value.refusal
        assert (refusal.reason, refusal.seat, refusal.detail) == ("wrong_phase", 0, "mid_roll")


def test_an_adjustment_does_not_change_the_dice_to_come():
    mended, plain = mk.Game(seed=5), mk.Game(seed=5)
    for _ in range(10):
        mended.adjust(1, 1)
        for action in ("roll 1", "end"):
            assert mended.play(action)[0] == plain.play(action)[0]


def test_a_position_takes_mappings_and_cities():
    listed = mk.position(
        [0, 0], [["ranch"] * 3 + ["winery:closed", "harbor"], []], "deluxe", invested=[2, 0]
    )
    counts = {"ranch": 3, "winery:closed": 1, "harbor": 1, "mine": 0}
    assert mk.position([0, 0], [counts, {}], "deluxe", invested=[2, 0]) == listed
    assert mk.position(listed.coins, listed.cities, listed.rules) == listed
    with pytest.raises(mk.MachiKoroError, match="copies of Ranch in the city of seat 0"):
        mk.position([0, 0], [{"ranch": -1}, {}])


def test_a_summary_adds_up_by_seat_and_card():
    game = mk.Game.from_state(mk.position([1, 0], [[], ["cafe", "cafe"]]), manual_chance=True)
    for action in ("roll 1", "dice 3", "build ranch"):
        game.play(action)
    assert game.summary() == (
        {
            "cafe": mk.CardSummary(paid=1, forgiven=1),
            "city_hall": mk.CardSummary(earned=1),
            "ranch": mk.CardSummary(paid=1, built=1),
        },
        {"cafe": mk.CardSummary(earned=1)},
    )


def test_a_summary_accounts_for_every_coin():
    game = random_game("deluxe", decisions=300)
    game.resign(1)
    gains = [sum(card.earned - card.paid for card in seat.values()) for seat in game.summary()]
    assert tuple(3 + gain for gain in gains) == game.state.coins


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"remove": ["harbor"]}, ("not_owned", 1, "harbor", "too_few", "seat 1 has no Harbor")),
        ({"remove": ["city_hall"]}, ("wrong_card", 1, "city_hall", "permanent", "every city")),
        ({"add": ["stadium"]}, ("already_owned", 1, "stadium", "only_one", "seat 1 can")),
        ({"add": ["mine"]}, ("not_on_offer", 1, "mine", "too_few", "the supply has no Mine")),
        ({"add": {"cafe": 7}}, ("not_on_offer", 1, "cafe", "too_few", "the supply has only 6")),
    ],
)
def test_a_refused_adjustment_tells_a_program_why(change, refused):
    state = mk.position([0, 0], [["mine"] * 6, ["stadium"]], "harbor", market={"cafe": 2})
    with pytest.raises(mk.IllegalActionError, match=f"^{refused[-1]}") as caught:
        mk.adjust(state, 1, **change)
    refusal = caught.value.refusal
    assert (refusal.reason, refusal.seat, refusal.card, refusal.detail) == refused[:-1]


def test_an_adjustment_is_replayed_with_its_closed_copies():
    game = mk.Game.from_state(mk.position([5, 5], [[], ["cafe"]], "deluxe"))
    game.adjust(1, -2, add=["winery:closed"], remove=["cafe"])
    ((step, (state, _)),) = game.replay()
    assert (str(step), state) == ("adjust 1 -2 -cafe +winery:closed", game.state)
