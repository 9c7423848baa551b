"""The second promise: a save or a state's JSON that a release wrote opens, whole."""

import json

import pytest

import machikoro as mk
from tests.release.recording import differences, recorded_saves, standing
from tests.release.second_program import ROBIN_HOOD

FIRST, SECOND, THIRD = map(recorded_saves, ("40db992", "9de319a", "ded15dd"))


def each_of(saves):
    return pytest.mark.parametrize("entry", saves, ids=lambda entry: entry["name"])


@each_of(FIRST + SECOND + THIRD)
def test_a_released_save_has_its_state_and_step_and_goes_on_with_the_same_dice(entry):
    game = mk.loads(entry["save"], effects=[ROBIN_HOOD])
    assert list(differences(entry["loaded"], standing(game))) == []
    assert mk.dumps(game) == entry["save"], "the release could not open it again"
    for move in entry["moves"]:
        game.play(move)
    assert list(differences(entry["played on"], standing(game))) == []


@each_of(SECOND + THIRD)
def test_a_released_states_json_gives_that_state(entry):
    state = mk.loads(entry["save"], effects=[ROBIN_HOOD]).state
    assert mk.from_dict(entry["state"], state.rules) == state
    assert list(differences(entry["state"], mk.to_dict(state))) == []


@pytest.mark.parametrize(
    ("saves", "version", "kind"),
    [(FIRST, 1, "history"), (FIRST, 1, "start"), (SECOND, 2, "start"), (THIRD, 3, "start")],
)
def test_there_is_a_save_in_each_of_the_sixteen_released_phases(saves, version, kind):
    chosen = [entry for entry in saves if entry["name"].endswith(f", {kind}")]
    assert {json.loads(entry["save"])["version"] for entry in chosen} == {version}
    assert len({entry["loaded"]["state"]["phase"] for entry in chosen}) == 16
