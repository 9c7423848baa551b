"""Effects that are written in Python."""

import copy
import itertools
import json
import multiprocessing
import pickle
import random
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction

import pytest

import machikoro as mk
from machikoro import arena, bots, display, odds
from machikoro.effects import Condition, Custom
from machikoro.engine import custom
from tests.scenes import payments, play


def tip(state, owner, copies):
    return [(None, owner, 5 * copies)]


def fine(state, owner, copies):
    return [(owner, None, copies)]


def rules_with(pay, color="green", **keys):
    card = {"name": "Hideout", "color": color, "rolls": [4, 5], "cost": 1, "icon": "cup"}
    effect = Custom(**{"name": "mine", "pay": pay, **keys})
    return mk.load_rules("online", cards={"hideout": {**card, "effect": effect}})


def table(pay, coins=(1, 1, 1), **keys):
    return mk.position(coins, [["hideout", "hideout"], [], []], rules_with(pay, **keys))


def test_the_debts_are_settled_in_order_by_the_debt_rule():
    state = table(lambda *_: iter([(1, 2, 3), (2, 0, 2), (None, 1, 4), (0, None, 9), (0, 1, 0)]))
    after, events = mk.resolve_roll(state, [4])
    assert payments(events)[:4] == [
        (1, 2, "hideout", 3, 1),
        (2, 0, "hideout", 2, 2),
        (None, 1, "hideout", 4, 4),
        (0, None, "hideout", 9, 3),
    ]
    assert after.coins == (1, 4, 0)


def test_the_function_sees_the_moment_when_its_card_is_reached():
    seen = []
    rules = rules_with(lambda *arguments: seen.append(arguments) or [])
    city = ["hideout", "hideout", "hideout:closed", "forest"]
    mk.resolve_roll(mk.position([0, 0], [["forest"], city], rules, active=1), [5])
    ((state, owner, copies),) = seen
    assert (state.coins, state.dice, state.active, owner, copies) == ((1, 1), (5,), 1, 1, 2)
    assert mk.apply(state, "end").state.active == 0


def test_a_condition_applies_and_a_bonus_does_not():
    rules = rules_with(tip, when=Condition(total=5))
    state = mk.position([1, 1], [["hideout", "shopping_mall"], []], rules)
    assert [mk.resolve_roll(state, [face]).state.coins[0] for face in (4, 5)] == [1, 6]


def test_a_seat_that_has_resigned_is_owed_nothing():
    state = mk.resign(table(lambda *_: [(None, 1, 3), (None, 2, 3)]), 1).state
    assert mk.resolve_roll(state, [4]).state.coins == (1, 0, 4)


@pytest.mark.parametrize(
    ("pay", "message"),
    [
        (lambda *_: 1 / 0, "raised ZeroDivisionError"),
        (lambda *_: (1 / 0 for _ in "x"), "raised ZeroDivisionError"),
        (lambda state, *_: mk.apply(state, "keep"), "raised IllegalActionError"),
        (lambda *_: None, "must be a list, not None"),
        (lambda *_: (None, 0, 1), r"a list of \(payer, payee, amount\)"),
        (lambda *_: [(None, 0, 1), (3, 0, 1)], "payer's seat must be a whole number from 0 to 2"),
        (lambda *_: [(0, -1, 1)], "payee's seat"),
        (lambda *_: [(None, None, 1)], "the payer is the payee"),
        (lambda *_: [(None, 0, 1.0)], "the amount"),
        (lambda *_: [(None, 0, -1)], "the amount"),
        (lambda *_: itertools.repeat((None, 0, 1)), "1,000 debts"),
    ],
)
def test_a_faulty_function_is_blamed_and_the_game_is_as_it_was(pay, message):
    rules = rules_with(pay).replace(cards={"hideout": {"rolls": "1-6"}})
    game = mk.Game.from_state(mk.position([1, 1, 1], [["hideout"], [], []], rules))
    before = game.state, game.history, game.step
    with pytest.raises(mk.MachiKoroError, match=f"'mine' of Hideout .*{message}") as caught:
        game.play("roll 1")
    assert caught.value.__cause__ is not None
    assert not isinstance(caught.value, mk.IllegalActionError)
    assert (game.state, game.history, game.step) == before


def test_two_functions_under_one_name_are_different_rules():
    kind, mean = table(tip), table(fine)
    assert kind.rules == rules_with(tip) != mean.rules
    assert kind != mean
    for same in (lambda state: state, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))):
        assert [mk.resolve_roll(same(s), [4]).state.coins[0] for s in (kind, mean)] == [11, 1]
    assert pickle.loads(pickle.dumps(kind)) == kind
    with pytest.raises(mk.RulesError, match="another function is named 'mine'"):
        kind.rules.replace(cards={"cafe": {"effect": Custom(name="mine", pay=fine)}})


def test_a_match_runs_on_a_process_pool():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        there = arena.match(["greedy", "random"], rules_with(tip), 2, executor=pool)
    assert there == arena.match(["greedy", "random"], rules_with(tip), 2)
    assert there.earned["hideout"] > 0


def test_a_save_holds_the_name_and_opens_only_with_the_function():
    game = mk.Game.from_state(table(tip, text={"ru": "чаевые"}), manual_chance=True)
    game.play("roll 1")
    game.play("dice 4")
    text = mk.dumps(game)
    assert json.loads(text)["version"] == 2
    assert mk.loads(text, effects=[Custom(name="mine", pay=tip)]).state == game.state
    with pytest.raises(mk.SaveError, match=r"'hideout' has the effect 'mine'.*effects=\["):
        mk.loads(text)
    with pytest.raises(mk.SaveError, match="has the function of a custom effect changed"):
        mk.loads(text, effects=[Custom(name="mine", pay=fine)])
    with pytest.raises(mk.SaveError, match="Hideout") as caught:
        mk.loads(text, effects=[Custom(name="mine", pay=lambda *_: 1 / 0)])
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(mk.MachiKoroError, match=r"expected an effects\.Custom"):
        mk.loads(text, effects=[tip])


def test_no_file_can_name_a_function():
    effect = '{ kind = "custom", name = "x", pay = "os.system" }'
    with pytest.raises(mk.RulesError, match=r"cafe\.effect: a custom effect needs a Python func"):
        mk.parse_rules(f'extends = "online"\ncards.cafe.effect = {effect}')


def test_the_text_is_the_users_and_stays_text():
    rules = rules_with(tip, text={"en": "get <b>5</b>\x1b.", "ru": "получите 5"})
    card = rules.cards["hideout"]
    assert display.card_text(card, rules) == "On your roll: get <b>5</b>\ufffd."
    assert display.card_text(card, rules, "ru").endswith(": получите 5.")
    assert "<b>" not in display.svg(card, rules)
    assert "“mine”" in display.card_text(rules_with(tip).cards["hideout"])


def test_odds_and_explanations_call_it():
    assert odds.expected_change(table(tip), 1)[0] == Fraction(10, 3)
    assert [(a.card, a.copies, a.reason) for a in mk.explain_roll(table(tip), [4])] == [
        ("hideout", 2, None)
    ]


@pytest.mark.parametrize("color", mk.Color)
@pytest.mark.parametrize(("pay", "wanted"), [(tip, True), (fine, False)])
def test_greedy_values_it_by_calling_it(color, pay, wanted):
    state = play(mk.new_game(3, rules_with(pay, color)), "roll 1", "dice 6")
    assert (bots.get("greedy")(state, random.Random()) == mk.Build("hideout")) == wanted


@pytest.mark.parametrize(
    ("color", "rolls", "roller", "dice"),
    [("green", [6, 9], 0, (6,)), ("red", [9], 1, (4, 5)), ("blue", [14], 0, (6, 6))],
)
def test_a_card_is_valued_by_one_copy_on_a_roll_that_activates_it(color, rolls, roller, dice):
    seen = []
    rules = rules_with(lambda *arguments: seen.append(arguments) or [], color)
    state = mk.position([0, 0], [[], []], rules.replace(cards={"hideout": {"rolls": rolls}}))
    card = state._board.tables.by_id["hideout"]
    custom.tried(state._board, card, card.effect)
    ((view, owner, copies),) = seen
    assert (view.active, view.dice, view.total, view.phase) == (roller, dice, rolls[0], "build")
    assert (owner, copies, view.cities[0].establishments) == (0, 1, {"hideout": 1})


def test_an_effect_may_name_a_thousand_debts_but_no_endless_amount():
    assert mk.resolve_roll(table(lambda *_: [(None, 1, 1)] * 1000), [4]).state.coins[1] == 1001
    with pytest.raises(mk.MachiKoroError, match="the amount"):
        mk.resolve_roll(table(lambda *_: [(None, 1, 10**200)]), [4])
