from typing import get_args

import attrs
import pytest

import machikoro as mk
from machikoro import effects
from machikoro.rules.loader.reading import KINDS, keys_of
from machikoro.rules.parts import ConditionKey, traits_of
from tests.scenes import payments


def test_the_type_checker_knows_every_key_of_a_condition():
    assert get_args(ConditionKey) == tuple(attrs.fields_dict(effects.Condition))


def activated(kind, color, *landmarks):
    """Return who pays for an invented card of seat 0, how much, and whether a card closes."""
    figures = {"amount": 3, "percent": 50}
    effect = {"kind": kind.kind, **{key: figures[key] for key in keys_of(kind) if key in figures}}
    card = {"name": "New", "color": color, "rolls": 4, "cost": 1, "icon": "cup", "effect": effect}
    rules = mk.load_rules("base", cards={"new": card})
    cities = [["new", "ranch", "train_station", *landmarks], ["wheat_field"]]
    state, events = mk.resolve_roll(mk.position([9, 31], cities, rules, invested=[2, 0]), [4])
    while state.asking:
        action = mk.Dice([1, 2]) if state.is_chance else mk.legal_actions(state)[0]
        state, more = mk.apply(state, action)
        events += more
    ledger = [payment for payment in payments(events) if 0 in payment[:2]]
    payers = {{None: "bank", 0: "owner", 1: "opponents"}[payer] for payer, *_ in ledger}
    return payers, sum(paid for *_, paid in ledger), bool(state.cities[1].closed)


@pytest.mark.parametrize("kind", [act for act in get_args(effects.Act) if act.kind in KINDS])
def test_an_act_does_in_the_engine_what_its_traits_say(kind):
    traits = traits_of(kind)
    payers, paid, closes = activated(kind, "purple")
    expected = {"by_color": {"opponents"}, "nobody": set()}.get(traits.payer, {traits.payer})
    assert (payers, closes) == (expected, traits.closes_others)
    assert (activated(kind, "purple", "shopping_mall")[1] > paid) == traits.takes_bonus
    assert traits.for_roller or not issubclass(kind, effects.Choice)
    if traits.payer == "by_color":
        assert activated(kind, "green")[0] == {"bank"}
    if paid and traits.payer != "owner" and "amount" in keys_of(kind):
        assert traits.takes_bonus, "by the rules, a bonus adds to every amount that its owner gets"
