"""What does not fit in 64 bits or in memory gets the right answer or a refusal."""

import gc
import weakref

import pytest

import machikoro as mk
from machikoro import fast
from tests.fast.lockstep import lockstep

MILLION = 10**6


def mints(copies):
    """Return a position in which every roll pays seat 0 a million times its copies squared."""
    effect = {"kind": "income", "amount": MILLION, "per": {"card": "mint"}}
    card = {"name": "Mint", "color": "blue", "rolls": "1-12", "cost": 1, "icon": "gear"}
    rules = mk.load_rules("base", cards={"mint": {**card, "copies": MILLION, "effect": effect}})
    return mk.position([0, 0], [["mint"] * copies, []], rules)


def test_earnings_past_64_bits_add_up_exactly():
    start = mints(300_000)
    results = fast.simulate(start.rules, 2, 200, start=start, max_turns=1)
    assert results.earned["mint"] == 200 * MILLION * 300_000**2 > 2**63


def test_a_game_that_outgrows_64_bits_is_refused():
    start = mints(900_000)
    with pytest.raises(mk.MachiKoroError, match="the core engine has no such limit"):
        fast.simulate(start.rules, 2, 1, start=start)

    batch = fast.Batch(start.rules, 2, 2)
    batch.set_state(1, start)
    roll, end = batch.actions.index(mk.Roll(1)), batch.actions.index(mk.End())
    batch.step([roll] * 2)
    batch.step([end] * 2)
    for use in (lambda: batch.step([roll] * 2), batch.observe, lambda: batch.state(1)):
        with pytest.raises(mk.MachiKoroError, match="the core engine has no such limit"):
            use()
    assert batch.reset([False, True]).active.tolist() == [1, 0]


def test_a_tax_on_more_coins_than_can_be_multiplied_is_exact():
    tax = {"kind": "tax", "percent": 99}
    card = {"name": "Toll", "color": "red", "rolls": "1-12", "cost": 1, "icon": "cup"}
    rules = mints(0).rules.replace(cards={"toll": {**card, "effect": tax}})
    start = mk.position([0, 0], [["mint"] * 400_000, ["toll"]], rules, active=1)
    assert lockstep(start, 0, 7).total() == 7


@pytest.mark.parametrize("games", [10**15, 10**30])
def test_more_games_than_fit_in_memory_are_refused(games):
    for make in (fast.simulate, fast.Batch):
        with pytest.raises(mk.MachiKoroError, match="not enough memory"):
            make("base", 2, games)


def test_rules_that_nobody_holds_are_freed():
    rules = mk.load_rules("base", starting_coins=7)
    fast.simulate(rules, ["greedy", "random"], 1)
    fast.Batch(rules, 2, 1).observe()
    tables = weakref.ref(mk.new_game(2, rules)._board.tables)
    del rules
    gc.collect()
    assert tables() is None
