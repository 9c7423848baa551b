import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import machikoro as mk
from tests.release.recording import differences
from tests.scenes import play, random_game, walk
from tests.strategies import any_state, seeds

FIXTURES = Path(__file__).parents[1] / "data" / "saves"
GAME = random_game("harbor", 3, seed=1, decisions=40)


def go_on(game, seed, decisions):
    rng = random.Random(seed)
    return [
        game.play(rng.choice(game.legal_actions))
        for _ in range(decisions)
        if not game.state.is_over
    ]


@given(any_state, seeds)
def test_a_game_resumes_exactly_with_the_same_dice_to_come(state, seed):
    game = mk.Game.from_state(state, seed)
    played = go_on(game, seed, seed % 40)
    loaded = mk.loads(mk.dumps(game))
    assert (loaded.state, loaded.history, loaded.step) == (game.state, game.history, game.step)
    assert mk.dumps(loaded) == mk.dumps(game)
    assert go_on(loaded, seed, 30) == go_on(game, seed, 30)
    if played:
        loaded.undo()
        game.undo()
        assert loaded.state == game.state


@given(any_state, seeds)
def test_a_game_can_start_in_any_phase(state, seed):
    for here in {after.phase: after for _, _, after, _ in walk(state, seed, 150)}.values():
        loaded = mk.loads(mk.dumps(mk.Game.from_state(here, manual_chance=True)))
        assert (loaded.state, loaded.manual_chance) == (here, True)


@pytest.mark.parametrize("name", [*mk.RULESETS, "house_rules_mid_choice"])
def test_a_save_of_format_1_opens_and_goes_on(name):
    """These files are never rewritten: every later version must open them."""
    expected = json.loads((FIXTURES / "expected.json").read_text())[name]
    game = mk.loads((FIXTURES / f"{name}.json").read_text())
    assert list(differences(expected["state"], mk.to_dict(game.state))) == []
    for action in expected["then"]:
        game.play(action)
    assert list(game.state.coins) == expected["coins"]


def test_tags_are_saved_and_must_be_text():
    game = mk.Game()
    game.tags["names"] = "Аня, Боря"
    assert mk.loads(mk.dumps(game)).tags == {"names": "Аня, Боря"}
    with pytest.raises(mk.SaveError, match="tags: expected a table of text"):
        mk.loads(edited(tags={"n": 1}))
    game.tags["n"] = 1
    with pytest.raises(mk.SaveError, match="tags must map text to text"):
        mk.dumps(game)


def test_a_save_keeps_the_rules_that_it_was_played_with():
    rules = mk.load_rules("online", cards={"cafe": {"cost": 9, "name": "<Кафе>"}})
    assert mk.loads(mk.dumps(mk.Game(2, rules))).rules == rules


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4).replace("\n", "\r\n") + "\n",
        lambda text: json.dumps(json.loads(text), sort_keys=True, ensure_ascii=False),
    ],
)
def test_saving_the_text_another_way_changes_nothing(resave):
    assert mk.dumps(mk.loads(resave(mk.dumps(GAME)))) == mk.dumps(GAME)


def edited(game=GAME, **changes):
    return json.dumps({**json.loads(mk.dumps(game)), **changes})


ACTIONS = [str(action) for action in GAME.history]
FIRST_ROLL = ACTIONS.index("roll 1")
RULES = json.loads(mk.dumps(GAME))["rules"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "expected the text of a save"),
        ("", "cut short, or is not JSON"),
        (b"\xff\xff\xff", "cut short, or is not JSON"),
        (mk.dumps(GAME)[:-20], "cut short, or is not JSON"),
        ("[]", "not a save"),
        ('{"version": 1}', "not a save"),
        ("[" * 200_000, "nested too deeply"),
        (" " * 20_000_001, "larger than the limit of 20 MB"),
        ("я" * 10_000_001, "larger than the limit of 20 MB"),
        (edited(actions=["end"] * 1_000_001), "more than the limit of 1,000,000 actions"),
        (edited(version=5), "format version 5, and this machikoro reads up to 4"),
        (edited(version=0), "version: expected a number from 1, not 0"),
        (edited(version=True), "version: expected a number from 1, not True"),
        ('{"format": "machikoro-save", "version": 1}', "lacks rules, players"),
        (edited(sede="1"), "sede: unknown key; did you mean 'seed'"),
        (edited(seed=1), "seed: expected some text"),
        (edited(seed="one"), "seed: expected a whole number in quotes"),
        (edited(seed="2"), "is not what the seed gives"),
        (edited(players=6), "players: expected a whole number from 2 to 5"),
        (edited(actions="end"), "actions: expected a list"),
        (
            edited(actions=ACTIONS[: FIRST_ROLL + 1]),
            f"chance is missing after step {FIRST_ROLL + 1}",
        ),
        (edited(actions=ACTIONS[:FIRST_ROLL]), "has been edited"),
        (
            edited(actions=[*ACTIONS[:FIRST_ROLL], "roll 2"]),
            f"step {FIRST_ROLL + 1} of the save (actions[{FIRST_ROLL}], 'roll 2') is illegal",
        ),
        (edited(actions=[*ACTIONS, 5]), "is illegal: expected an action"),
        (edited(rules={**RULES, "starting_coins": 50}), "has been edited"),
        (edited(rules={**RULES, "starting_coins": -1}), "rules.starting_coins: expected a whole"),
        (edited(rules={**RULES, "extends": "base"}), "rules.extends: unknown key"),
        (edited(rules={**RULES, "cards": [{}]}), "rules.cards.id: expected some text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_save_says_what_is_wrong(text, message):
    with pytest.raises(mk.SaveError, match=re.escape(message)):
        mk.loads(text)


def test_only_a_game_that_can_be_loaded_is_saved():
    with pytest.raises(mk.MachiKoroError, match="expected a Game"):
        mk.dumps(GAME.state)
    with pytest.raises(mk.SaveError, match="20 MB"):
        mk.dumps(mk.Game(2, mk.load_rules("base", name="x" * 20_000_000)))


SWAPPING = mk.Game.from_state(
    play(
        mk.position([1, 1], [["business_center", "ranch"], ["mine"]]),
        *("roll 1", "dice 6", "offer ranch"),
    )
)
START = json.loads(mk.dumps(SWAPPING))["start"]
CITY = START["cities"][0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"coins": [1]}, "start.coins: expected one entry for each seat"),
        ({"coins": [1, -1]}, "start.coins: expected a whole number"),
        ({"market": {"mien": 1}}, "start.market.mien: unknown key"),
        ({"active": 2}, "the active seat is not at the table"),
        ({"market": {"mine": 6}}, "the copies of mine do not add up"),
        ({"market": {"harbor": 1}}, "the copies of harbor"),
        ({"market": {}, "deck": {"mine": 1}}, "the copies of mine"),
        ({"closed": [{"ranch": 2}, {}]}, "the copies of ranch"),
        ({"closed": [{"city_hall": 1}, {}]}, "the copies of city_hall"),
        ({"cities": [CITY, {"mine": 1}]}, "the copies of city_hall"),
        ({"cities": [{**CITY, "harbor": 2}, CITY], "market": {}}, "the copies of harbor"),
        ({"phase": "over"}, "the wrong seat has won"),
        ({"phase": "draw"}, "nothing is left to draw"),
        ({"phase": "dice"}, "the dice in the air are wrong"),
        ({"total": 25}, "the roll is wrong"),
        ({"dice": [1, 1, 1]}, "the roll is wrong"),
        ({"phase": "keep", "total": 7}, "the roll is wrong"),
        ({"phase": "keep"}, "the roll cannot be changed"),
        ({"phase": "build"}, "the phase does not match the tasks"),
        ({"phase": "take"}, "the phase does not match the tasks"),
        ({"tasks": [{"seat": 0, "card": "ranch", "copies": 1}]}, "a task has nothing to ask"),
        ({"tasks": [{"seat": 1, "card": "tv_station", "copies": 1}]}, "a task has nothing to ask"),
        ({"offered": None}, "the phase does not match the offer"),
        ({"offered": {"card": "ranch", "closed": True}}, "the offered card cannot be traded"),
        ({"offered": {"card": "business_center", "closed": False}}, "cannot be traded"),
    ],
)
def test_an_impossible_start_is_refused(changes, message):
    with pytest.raises(mk.SaveError, match=re.escape(message)):
        mk.loads(edited(SWAPPING, start={**START, **changes}))


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 30)
    | st.floats()
    | st.sampled_from(["mine", "roll"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("id"), inner),
    max_leaves=3,
)


@given(st.sampled_from([GAME, SWAPPING]), junk, st.data())
def test_any_edit_is_a_save_error(game, value, data):
    save = place = json.loads(mk.dumps(game))
    while True:
        key = data.draw(
            st.sampled_from(list(place) if isinstance(place, dict) else range(len(place)))
        )
        if not (
            isinstance(place[key], dict | list) and place[key] and data.draw(st.integers(0, 4))
        ):
            break
        place = place[key]
    place[key] = [value] if json.dumps(place[key]) == json.dumps(value) else value
    with pytest.raises(mk.SaveError):
        mk.loads(json.dumps(save))


def test_paused_income_is_saved_as_the_card_that_it_has_reached():
    state = mk.resolve_roll(mk.position([0, 5], [["tv_station"], []]), [6]).state
    save = json.loads(mk.dumps(mk.Game.from_state(state)))
    assert save["start"]["resolved"] == {"seat": 0, "card": "tv_station"}
    save["start"]["resolved"]["card"] = "mine"
    with pytest.raises(mk.SaveError, match="resolved: expected null, or a seat and a card"):
        mk.loads(json.dumps(save))


def test_a_misspelled_card_in_a_starting_state_is_answered_with_its_id():
    game = mk.Game.from_state(mk.position([1, 1], [["mine"], []]))
    start = {**json.loads(mk.dumps(game))["start"], "cities": [{"minee": 1}, {}]}
    with pytest.raises(mk.SaveError, match=r"unknown key; did you mean 'mine'\?$"):
        mk.loads(edited(game, start=start))
