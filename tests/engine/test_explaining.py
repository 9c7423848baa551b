import pytest
from hypothesis import given, strategies as st

import machikoro as mk
from machikoro import testing
from tests.strategies import any_position


def explained(city, dice, other=(), coins=(5, 5)):
    state = mk.position(coins, [["train_station", *city], other], "deluxe")
    return mk.explain_roll(state, dice)


def test_two_bakeries_with_the_mall_differ_from_four_without():
    (two,), (four,) = (
        explained(["bakery"] * 2 + ["shopping_mall"], [2]),
        explained(["bakery"] * 4, [2]),
    )
    assert two.payments == four.payments
    assert (two.copies, two.bonus, two.reason, four.copies, four.bonus) == (2, 1, None, 4, 0)


def test_what_was_counted():
    assert explained(["cheese_factory", "ranch", "ranch"], [3, 4])[0].counted == 2
    assert explained(["publisher", "cafe"], [3, 4], ["bakery"])[0].counted == 1


def test_the_mall_adds_nothing_to_a_tax():
    other = ["members_only_club", "shopping_mall"]
    (club,) = explained(["harbor", "airport"], [6, 6], other)
    assert (club.bonus, club.payments[0].paid) == (0, 5)


@pytest.mark.parametrize(
    ("roll", "reasons"),
    [
        ((["cheese_factory"], [3, 4]), ["nothing_to_count"]),
        ((["mine:closed"], [4, 5]), ["closed"]),
        ((["mackerel_boat"], [3, 5]), ["condition"]),
        ((["tax_office"], [3, 5]), ["nothing_due"]),
        (([], [3], ["cafe"], (0, 0)), ["no_coins"]),
        ((["amusement_park"], [2, 2]), ["not_coins"]),
        ((["amusement_park"], [2, 3]), []),
        ((["business_center"], [6]), ["no_target"]),
        ((["tv_station", "business_center"], [6]), ["asking", "not_reached"]),
    ],
)
def test_why_nothing_was_paid(roll, reasons):
    assert [activation.reason for activation in explained(*roll)] == reasons


def test_each_part_of_an_activation_is_told_even_if_its_card_is_not_reached():
    city = ["tv_station", "shopping_mall", "amusement_park", "train_station"]
    state = mk.position(
        [0, 0], [[], [*city, "flower_shop", "flower_shop", "flower_shop:closed"]], active=1
    )
    assert mk.explain_roll(state, [3, 3]) == (
        mk.Activation(1, "tv_station", 1, 0, (), mk.Unpaid.ASKING),
        mk.Activation(1, "flower_shop", 2, 1, (), mk.Unpaid.NOT_REACHED),
    )
    assert explained(["amusement_park"], [2, 2]) == (
        mk.Activation(0, "amusement_park", 1, 0, (), mk.Unpaid.NOT_COINS),
    )
    assert explained(["mackerel_boat:closed"], [3, 5])[0].unmet is None


def test_a_raised_roll_is_explained_by_its_new_total():
    state = mk.position(
        [0, 0], [["harbor", "train_station", "apple_orchard", "food_warehouse"], []]
    )
    assert [each.card for each in mk.explain_roll(state, [4, 6], add=2)] == ["food_warehouse"]


def test_the_unmet_part_of_a_condition_is_named():
    assert explained(["mackerel_boat"], [3, 5])[0].unmet == "owner_has"


@given(any_position, st.data())
def test_the_explanation_has_the_payments_of_the_roll_and_a_reason_for_the_rest(state, data):
    dice = data.draw(testing.dice(state))
    after, events = mk.resolve_roll(state, dice)
    activations = mk.explain_roll(state, dice)
    told = [payment for activation in activations for payment in activation.payments]
    made = [event for event in events if isinstance(event, mk.Payment)]
    assert made[: len(told)] == told
    for free_coin in made[len(told) :]:
        card = state.rules.cards.get(free_coin.card)
        assert card is None or isinstance(card.effect, mk.effects.FreeCoin)
    assert [a.card for a in activations if a.reason == "asking"] == [after.asking] * bool(
        after.asking
    )
    for activation in activations:
        assert (activation.reason is None) == any(payment.paid for payment in activation.payments)


def test_a_state_from_after_the_roll_is_refused_as_such():
    state, _ = mk.resolve_roll(mk.new_game(2), [3])
    with pytest.raises(mk.IllegalActionError, match="the state from just before the roll"):
        mk.explain_roll(state, [3])
