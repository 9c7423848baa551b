"""The second promise: a save or a state's JSON that a release wrote opens, whole."""

import json

import pytest

import machikoro as mk
from machikoro import analysis, arena
from tests.release.recording import differences, recorded_saves, standing, state_of_1_0
from tests.release.second_program import ROBIN_HOOD
from tests.release.third_program import EVALUATOR
from tests.scenes import walk

COMMITS = ("40db992", "9de319a", "ded15dd", "a798b18", "b80d5be")
FIRST, SECOND, THIRD, FOURTH, FIFTH = map(recorded_saves, COMMITS)


def each_of(saves):
    return pytest.mark.parametrize("entry", saves, ids=lambda entry: entry["name"])


@each_of(FIRST + SECOND + THIRD + FOURTH + FIFTH)
def test_a_released_save_has_its_state_and_step_and_goes_on_with_the_same_dice(entry):
    game = mk.loads(entry["save"], effects=[ROBIN_HOOD])
    assert list(differences(entry["loaded"], standing(game))) == []
    assert mk.dumps(game) == entry["save"], "the release could not open it again"
    for move in entry["moves"]:
        game.play(move)
    assert list(differences(entry["played on"], standing(game))) == []


@each_of(SECOND + THIRD + FOURTH + FIFTH)
def test_a_released_states_json_gives_that_state(entry):
    state = mk.loads(entry["save"], effects=[ROBIN_HOOD]).state
    assert mk.from_dict(entry["state"], state.rules) == state
    assert list(differences(entry["state"], mk.to_dict(state))) == []


@pytest.mark.parametrize(
    ("saves", "version", "kind"),
    [
        (FIRST, 1, "history"),
        (FIRST, 1, "start"),
        (SECOND, 2, "start"),
        (THIRD, 3, "start"),
        (FOURTH, 4, "start"),
    ],
)
def test_there_is_a_save_in_each_of_the_sixteen_released_phases(saves, version, kind):
    chosen = [entry for entry in saves if entry["name"].endswith(f", {kind}")]
    assert {json.loads(entry["save"])["version"] for entry in chosen} == {version}
    assert len({entry["loaded"]["state"]["phase"] for entry in chosen}) == 16


EDITIONS = {mk.load_rules(name, spare_purples=False): name for name in mk.RULESETS}


@pytest.mark.parametrize("edition", ["harbor", "millionaires_row", "deluxe"])
def test_a_released_state_is_played_by_its_own_rules_beside_its_editions_id(edition):
    state = state_of_1_0(edition)
    game = arena.play_game(["random", "random"], edition, max_turns=9, start=state)
    assert game.state.rules == state.rules != mk.load_rules(edition)
    assert arena.match(["random", "random"], edition, 2, max_turns=9, start=state).games == 2


def test_a_released_states_json_opens_under_its_editions_id_and_plays_on():
    opened = set()
    for entry in SECOND + THIRD:
        if edition := EDITIONS.get(mk.loads(entry["save"], effects=[ROBIN_HOOD]).rules):
            state = mk.from_dict(entry["state"], edition)
            assert list(differences(entry["state"], mk.to_dict(state))) == []
            for _, _, after, _ in walk(state, 0, 30):
                assert mk.from_dict(mk.to_dict(after), edition) == after
            opened.add(edition)
    assert opened >= {"harbor", "millionaires_row", "deluxe"}


@each_of([entry for entry in THIRD if entry["name"].endswith(("for 2, turn 25", "on offer"))])
def test_a_released_save_still_gets_a_review(entry):
    game = mk.loads(entry["save"])
    evaluator = analysis.Evaluator.load(EVALUATOR) if game.rules.name == "Sunday" else None
    assert sum(analysis.review(game, evaluator=evaluator).chances[-1]) == pytest.approx(1)
