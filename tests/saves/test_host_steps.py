"""Format 2: saves that hold a resignation or an adjustment."""

import json
import re
from pathlib import Path

import pytest

import machikoro as mk
from machikoro.saves.games import _checksum
from tests.release.recording import differences, recorded_saves

FIXTURES = Path(__file__).parents[1] / "data" / "saves"
EXPECTED = json.loads((FIXTURES / "expected_format_2.json").read_text())
ADJUST = {"seat": 1, "coins": 0, "add": [], "remove": []}


def forged(text=None, **changes):
    """Return a save with some keys changed, and a true checksum."""
    save = json.loads(text or mk.dumps(mk.Game(3, seed=0))) | {"version": 2, **changes}
    del save["checksum"]
    return json.dumps({**save, "checksum": _checksum(save)})


@pytest.mark.parametrize("name", ["resignation", "adjustment", "start_with_resigned_seat"])
def test_a_save_of_format_2_opens_and_goes_on(name):
    """These files are never rewritten: every later version must open them."""
    text, expected = (FIXTURES / f"{name}.json").read_text(), EXPECTED[name]
    game = mk.loads(text)
    assert json.loads(text)["version"] == json.loads(mk.dumps(game))["version"] == 2
    assert list(differences(expected["state"], mk.to_dict(game.state))) == []
    assert (game.step, game.turns) == (expected["step"], expected["turns"])
    for action in expected["then"]:
        game.play(action)
    assert list(game.state.coins) == expected["coins"]
    with pytest.raises(mk.SaveError, match="version: too low for what the save holds"):
        mk.loads(forged(text, version=1))


def test_the_steps_of_the_host_are_tables_and_can_be_undone_after_loading():
    game = mk.Game(3, seed=0)
    game.adjust(1, -2, add={"Ranch": 2}, remove=["bakery"])
    game.resign(2)
    steps = [
        {"adjust": {"seat": 1, "coins": -2, "add": ["ranch", "ranch"], "remove": ["bakery"]}},
        {"resign": {"seat": 2}},
    ]
    assert json.loads(mk.dumps(game))["actions"] == steps
    loaded = mk.loads(forged(actions=steps))
    assert (loaded.state, loaded.step) == (game.state, game.step)
    loaded.undo()
    loaded.undo()
    assert loaded.state == mk.new_game(3)
    assert json.loads(mk.dumps(loaded))["version"] == 1


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({}, "lacks adjust"),
        ({"leave": {"seat": 1}}, "leave: unknown key"),
        ({"resign": {"seat": 1}, "adjust": ADJUST}, "adjust: unknown key"),
        ({"resign": 1}, "resign: expected a table"),
        ({"resign": {}}, "resign: lacks seat"),
        ({"resign": {"seat": "1"}}, "resign.seat: expected a whole number"),
        ({"resign": {"seat": True}}, "resign.seat: expected a whole number"),
        ({"resign": {"seat": 3}}, "the seat must be a whole number from 0 to 2"),
        ({"resign": {"seat": 2}}, "seat 2 has left"),
        ({"adjust": {"seat": 1}}, "adjust: lacks coins, add, remove"),
        ({"adjust": ADJUST | {"seat": 2}}, "seat 2 has left"),
        ({"adjust": ADJUST | {"coins": -3}}, "seat 1 has too few coins to take away 3"),
        ({"adjust": ADJUST | {"coins": 10**1000}}, "adjust.coins: expected a whole number"),
        ({"adjust": ADJUST | {"add": [1]}}, "adjust.add: expected some text"),
        ({"adjust": ADJUST | {"add": {"ranch": 1}}}, "adjust.add: expected some text"),
        ({"adjust": ADJUST | {"add": ["rnach"]}}, "unknown card 'rnach'"),
        ({"adjust": ADJUST | {"add": ["ranch"] * 7}}, "the supply has no Ranch left"),
        ({"adjust": ADJUST | {"remove": ["mine"]}}, "seat 1 has no open Mine"),
    ],
)
def test_a_damaged_step_of_the_host_is_refused(step, message):
    with pytest.raises(mk.SaveError, match=f"^step 2 of the save .*{re.escape(message)}"):
        mk.loads(forged(actions=[{"resign": {"seat": 2}}, step]))


def test_the_host_cannot_step_in_before_the_seed_has_thrown_the_dice():
    with pytest.raises(mk.SaveError, match="is not what the seed gives"):
        mk.loads(forged(actions=["roll 1", {"resign": {"seat": 0}}]))


@pytest.mark.parametrize(
    "text", ["resign", "resign 1", "RESIGN 1", "adjust 1 +3", '{"resign": {"seat": 1}}']
)
def test_a_string_never_resigns_or_adjusts(text):
    with pytest.raises(mk.SaveError, match=r"step 1 .* is illegal: unknown action"):
        mk.loads(forged(actions=[text]))


@pytest.mark.parametrize(
    ("resigned", "message"),
    [
        ([2, 2], "start.resigned: expected different seats"),
        ([2, 0, 1, 3], "start.resigned: expected different seats, and not all of them"),
        ([4], "start.resigned: expected a whole number from 0 to 3"),
        ([2, 0], "the active seat is not at the table"),
        ([2, 1], "a seat that has resigned still has something"),
    ],
)
def test_a_start_with_the_wrong_seats_resigned_is_refused(resigned, message):
    text = (FIXTURES / "start_with_resigned_seat.json").read_text()
    with pytest.raises(mk.SaveError, match=re.escape(message)):
        mk.loads(forged(text, start=json.loads(text)["start"] | {"resigned": resigned}))


def test_a_game_without_the_host_is_written_as_the_release_wrote_it_so_that_opens_it():
    for entry in recorded_saves("40db992"):
        if entry["name"].endswith(", start"):
            assert json.loads(mk.dumps(mk.loads(entry["save"]))) == json.loads(entry["save"])
    text = (FIXTURES / "deluxe.json").read_text()
    assert json.loads(mk.dumps(mk.loads(text))) == json.loads(text)
