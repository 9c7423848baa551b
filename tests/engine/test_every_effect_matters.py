"""No perk or condition is only card text. A new one fails here until it is given a case."""

from typing import get_args

import attrs
import pytest

import machikoro as mk
from tests.scenes import legal, play


def scene(effect, *, trigger=None, mine=("invented",), coins=0):
    """Return a position of the base game with one more landmark, in which seat 0 is to roll."""
    landmark = {"name": "Invented", "cost": 1, "effect": effect, "trigger": trigger}
    rules = mk.load_rules("base", landmarks={"invented": landmark})
    return mk.position([coins, 0], [["bakery", *mine], []], rules)


def after(state, face, *actions):
    return play(state, "roll 1", f"dice {face}", *actions)


def choices_about_a_four(state):
    state = after(state, 4)
    return legal(state) if state.phase is mk.Phase.KEEP else []


# Each perk's keys, what to look at, and what is seen with the perk and without it.
PERKS = {
    "two_dice": ({}, legal, ["roll 1", "roll 2"], ["roll 1"]),
    "reroll": ({}, choices_about_a_four, ["keep", "reroll 1"], []),
    "add_to_roll": ({"amount": 3}, choices_about_a_four, ["keep", "add 3"], []),
    "bonus": ({"amount": 3, "icons": ["shop"]}, lambda state: after(state, 2).coins[0], 4, 1),
    "discount": ({"amount": 3}, lambda state: mk.price(state, "shopping_mall"), 7, 10),
    "free_coin": ({"amount": 3}, lambda state: after(state, 4).coins[0], 3, 0),
    "idle_income": ({"amount": 3}, lambda state: after(state, 4, "end").coins[0], 3, 0),
}


def winner_after_building(effect, card, mine=()):
    return after(scene(effect, mine=mine, coins=30), 4, f"build {card}").winner


@pytest.mark.parametrize("kind", [perk.kind for perk in get_args(mk.effects.Perk)])
def test_every_perk_changes_an_outcome(kind):
    nothing = {"kind": "nothing"}
    if kind == "win":
        assert winner_after_building({"kind": kind}, "invented") == 0
        assert winner_after_building(nothing, "invented") is None
    elif kind == "nothing":
        others = ["train_station", "shopping_mall", "amusement_park"]
        assert winner_after_building(nothing, "radio_tower", [*others, "invented"]) == 0
        assert winner_after_building(nothing, "radio_tower", others) is None
    else:
        assert kind in PERKS, f"add a case to PERKS that shows what {kind} does"
        keys, look, with_it, without_it = PERKS[kind]
        assert look(scene({"kind": kind, **keys})) == with_it != without_it
        assert look(scene({"kind": kind, **keys}, mine=[])) == look(scene(nothing)) == without_it


# Each key's value, and the further cards and the dice with which it holds and with which it fails.
CONDITIONS = {
    "owner_has": ("shopping_mall", (["shopping_mall"], [4]), (["amusement_park"], [4])),
    "owner_landmarks_from": (3, (["shopping_mall"], [4]), ([], [4])),
    "owner_landmarks_below": (3, ([], [4]), (["shopping_mall"], [4])),
    "roller_landmarks_from": (3, (["shopping_mall"], [4]), ([], [4])),
    "doubles": (True, ([], [2, 2]), ([], [1, 3])),
    "two_dice": (True, ([], [1, 3]), ([], [4])),
    "total": (4, ([], [4]), ([], [5])),
    "debtor_landmarks_from": (1, ([], [4], ["shopping_mall"]), ([], [4], [])),
    "no_income": (True, ([], [4]), ([], [2])),
}


@pytest.mark.parametrize("key", attrs.fields_dict(mk.effects.Condition))
def test_every_condition_decides_whether_a_card_acts(key):
    def pays(when, cards, dice, theirs=()):
        effect = {"kind": "levy", "amount": 50, "when": when}
        state = scene(effect, trigger="roll", mine=["invented", "train_station", *cards])
        state = mk.adjust(state, 1, coins=50, add=theirs).state
        return mk.resolve_roll(state, dice).state.coins[0] >= 50

    assert key in CONDITIONS, f"add a case to CONDITIONS that shows what {key} does"
    value, holds, fails = CONDITIONS[key]
    assert pays({key: value}, *holds)
    assert not pays({key: value}, *fails)
    assert pays(None, *fails)
    if value is True:
        assert (pays({key: False}, *holds), pays({key: False}, *fails)) == (False, True)
