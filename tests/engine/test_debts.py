import json

import jsonschema
import pytest
from hypothesis import given, strategies as st

import machikoro as mk


def ledger(result):
    return [(p.creditor, p.owed, p.paid, p.forgiven) for p in result.payments]


def test_creditors_are_paid_clockwise_each_in_full():
    result = mk.settle_debts([3, 0, 0], 0, {2: 2, 1: 2})
    assert result.coins == (0, 2, 1)
    assert result.payments == (mk.Payment(0, 1, None, 2, 2), mk.Payment(0, 2, None, 2, 1))


@pytest.mark.parametrize("direction", [mk.Direction.COUNTERCLOCKWISE, "counterclockwise"])
def test_the_direction_decides_who_goes_short(direction):
    result = mk.settle_debts([3, 0, 0], 0, {1: 2, 2: 2}, direction)
    assert ledger(result) == [(2, 2, 2, 0), (1, 2, 1, 1)]


def test_payment_starts_next_to_the_debtor_and_wraps_round():
    result = mk.settle_debts([0, 0, 3, 0], 2, {0: 2, 1: 1, 3: 2})
    assert ledger(result) == [(3, 2, 2, 0), (0, 2, 1, 1), (1, 1, 0, 1)]


def test_the_arguments_are_left_alone():
    coins, claims = [3, 0], {1: 5}
    mk.settle_debts(coins, 0, claims)
    assert (coins, claims) == ([3, 0], {1: 5})


@st.composite
def debts(draw):
    coins = draw(st.lists(st.integers(0, 12), min_size=2, max_size=5))
    debtor = draw(st.integers(0, len(coins) - 1))
    others = st.sampled_from([seat for seat in range(len(coins)) if seat != debtor])
    claims = draw(st.dictionaries(others, st.integers(0, 8)))
    return coins, debtor, claims, draw(st.sampled_from(mk.Direction))


@given(debts())
def test_settling_equals_handing_over_one_coin_at_a_time(debt):
    coins, debtor, claims, direction = debt
    queue = [*range(debtor + 1, len(coins)), *range(debtor)]
    if direction == "counterclockwise":
        queue.reverse()
    handed = [seat for seat in queue for _ in range(claims.get(seat, 0))][: coins[debtor]]

    result = mk.settle_debts(*debt)
    assert ledger(result) == [
        (seat, claims[seat], handed.count(seat), claims[seat] - handed.count(seat))
        for seat in queue
        if seat in claims
    ]
    assert list(result.coins) == [
        had - len(handed) if seat == debtor else had + handed.count(seat)
        for seat, had in enumerate(coins)
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([-1, 0], 0, {}), "the coins of seat 0 must be a whole number of 0 or more, not -1"),
        (([1, 1.5], 0, {}), "the coins of seat 1 .* not 1.5"),
        (([True, 0], 0, {}), "the coins of seat 0 .* not True"),
        (("30", 0, {}), "the coins must be a list"),
        (([], 0, {}), "^the coins must list at least the debtor's$"),
        (([1, 1], 2, {}), "the debtor's seat must be a whole number from 0 to 1, not 2"),
        (([1, 1], -1, {}), "the debtor's seat"),
        (([1, 1], 0, {2: 1}), "a creditor's seat must be a whole number from 0 to 1, not 2"),
        (([1, 1], 0, {0: 1}), "seat 0 is the debtor"),
        (([1, 1], 0, {1: -1}), "the claim of seat 1"),
        (([1, 1], 0, [(1, 1)]), r"must map seats to amounts, not \[\(1, 1\)\]"),
        (([1, 1], 0, {}, "anticlockwise"), "clockwise or counterclockwise, not 'anticlockwise'$"),
        (([1, 1], 0, {}, 1), "clockwise or counterclockwise, not 1"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        mk.settle_debts(*arguments)


def test_a_settlement_has_what_each_creditor_got_and_lost():
    result = mk.settle_debts([0, 0, 3, 0], 2, {0: 2, 1: 1, 3: 2})
    assert list(result.paid.items()) == [(3, 2), (0, 1), (1, 0)]
    assert result.forgiven == {3: 0, 0: 1, 1: 1}


def test_a_settlement_is_json_and_text():
    result = mk.settle_debts([3, 0, 0], 0, {1: 2, 2: 2})
    data = mk.to_dict(result)
    assert data == json.loads(json.dumps(data))
    assert (data["type"], data["coins"], data["paid"]) == (
        "settlement",
        [0, 2, 1],
        {"1": 2, "2": 1},
    )
    jsonschema.validate(data, mk.json_schema())
    assert mk.display.describe(result, names=["Ann", "Bob", "Cy"]) == (
        "Ann pays Bob 2 coins\nAnn pays Cy 1 coin; 1 coin forgiven"
    )
