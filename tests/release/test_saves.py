"""The second promise: a save that the release wrote opens, whole."""

import pytest

import machikoro as mk
from tests.release.recording import differences, recorded_saves, standing

SAVES = recorded_saves()


@pytest.mark.parametrize("entry", SAVES, ids=lambda entry: entry["name"])
def test_a_released_save_has_its_state_and_step_and_goes_on_with_the_same_dice(entry):
    game = mk.loads(entry["save"])
    assert list(differences(entry["loaded"], standing(game))) == []
    for move in entry["moves"]:
        game.play(move)
    assert list(differences(entry["played on"], standing(game))) == []


@pytest.mark.parametrize("kind", ["history", "start"])
def test_there_is_a_save_in_each_of_the_sixteen_released_phases(kind):
    saves = [entry for entry in SAVES if entry["name"].endswith(f", {kind}")]
    assert len({entry["loaded"]["state"]["phase"] for entry in saves}) == 16
