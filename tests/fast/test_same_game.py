"""The compiled engine plays the same game as the core."""

import random
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings

import machikoro as mk
from machikoro import effects, testing
from machikoro._arrays import codes
from machikoro._arrays.board import PHASES
from machikoro.fast.kernel import phases, tables as kernel_tables
from machikoro.rules.loader.reading import KINDS, keys_of
from tests.fast.lockstep import lockstep
from tests.strategies import any_state, seeds


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("market", mk.Market)
@pytest.mark.parametrize("name", mk.RULESETS)
def test_whole_games_of_every_ruleset_agree(name, market, players):
    verbs = lockstep(mk.new_game(players, mk.load_rules(name, market=market)), players, 3000)
    assert 20 < verbs.total() < 3000


def test_the_games_compared_include_every_action():
    verbs = sum((lockstep(mk.new_game(4, "deluxe"), seed, 3000) for seed in range(10)), Counter())
    assert set(verbs) == {kind.verb for kind in codes.KINDS}


@settings(max_examples=settings().max_examples * 2)
@given(testing.positions(testing.house_rules()) | any_state, seeds)
def test_house_rules_agree_from_any_state(state, seed):
    assert state.is_over or lockstep(state, seed, 300)


def test_rules_of_the_most_cards_agree():
    rng, deluxe = random.Random(0), mk.load_rules("deluxe")
    cards = {f"c{n}": rng.choice(list(deluxe.establishments.values())) for n in range(300)}
    landmarks = {f"l{n}": rng.choice(list(deluxe.landmarks.values())) for n in range(154)}
    rules = deluxe.replace(cards=cards, landmarks=landmarks, market="open", starting_coins=500)
    assert lockstep(mk.new_game(5, rules), 0, 1500).total() == 1500


@pytest.mark.parametrize("kind", KINDS.values(), ids=lambda kind: kind.kind)
def test_every_kind_of_effect_does_the_same_when_compiled(kind):
    figures = {"amount": 3, "percent": 40, "icons": "wheat"}
    effect = {"kind": kind.kind, **{key: figures[key] for key in keys_of(kind) if key in figures}}
    card = {"name": "New", "cost": 0, "effect": effect}
    if issubclass(kind, effects.Act):
        section = {"cards": {"new": {**card, "color": "purple", "rolls": "1-12", "icon": "cup"}}}
    else:
        section = {"landmarks": {"new": card}}
    rules = mk.load_rules("base", starting_coins=12, **section)
    built = mk.apply(mk.resolve_roll(mk.new_game(3, rules), [4]).state, "build new").state
    assert built.is_over or all(lockstep(built, seed, 300) for seed in range(3))


def test_every_key_of_an_effect_is_known_to_the_compiled_engine():
    parts = (*KINDS.values(), effects.Condition, effects.Per)
    keys = {field.name for part in parts for field in attrs.fields(part)}
    worked_into_lists = {"per", "when", "icons", "colors", "card", "landmarks", "landmark"}
    assert keys - worked_into_lists <= {
        field.removeprefix("when_") for field in kernel_tables.RulesRecord.__annotations__
    }


def test_phases_and_verbs_have_the_cores_numbers():
    assert [getattr(phases, phase.name) for phase in PHASES] == list(range(len(PHASES)))
    assert [getattr(codes, kind.verb.upper()) for kind in codes.KINDS] == list(range(17))


@pytest.mark.parametrize(
    "when",
    [{key: flag} for key in ("doubles", "two_dice", "no_income") for flag in (True, False)]
    + [{"debtor_landmarks_from": 2}],
    ids=str,
)
def test_every_flag_and_the_debtors_landmarks_mean_the_same_when_compiled(when):
    card = {"name": "New", "cost": 9, "rolls": "1-12", "icon": "cup"}
    cards = {
        color: {**card, "color": color, "effect": {"kind": kind, "amount": 1, "when": when}}
        for color, kind in (("red", "income"), ("purple", "levy"), ("green", "take"))
    }
    options = {"starting_city": ["bakery", "wheat_field", *cards], "two_dice": True}
    rules = mk.load_rules("online", cards=cards, market="rows", piles=[4, 4, 2], **options)
    assert lockstep(mk.new_game(4, rules), 0, 1500)["build"] > 20
