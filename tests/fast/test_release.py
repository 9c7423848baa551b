import pytest

import machikoro as mk
from machikoro import fast
from tests.release.fifth_program import an_exported_rollout
from tests.release.fourth_program import rollouts
from tests.release.program import compiled_engine
from tests.release.recording import differences, output_of, recorded_output, state_of_1_0
from tests.release.second_program import training


@pytest.mark.parametrize("part", [compiled_engine, training, rollouts, an_exported_rollout])
def test_a_program_written_against_the_release_sees_what_it_saw(part):
    assert list(differences(recorded_output(part), output_of(part))) == []


@pytest.mark.parametrize("edition", ["harbor", "millionaires_row", "deluxe"])
def test_a_state_of_1_0_is_simulated_by_its_own_rules_beside_its_editions_id(edition):
    state = state_of_1_0(edition)
    by_id, by_own = (fast.simulate(rules, 2, 50, start=state) for rules in (edition, state.rules))
    assert by_id.turns.tolist() == by_own.turns.tolist()


def test_a_batch_keeps_the_purple_cards_of_a_state_of_1_0_and_deals_five_in_the_next_game():
    batch = fast.Batch("harbor", 2, games=2)
    editions = (state_of_1_0("harbor").rules, mk.load_rules("harbor"))
    for game, rules in enumerate(editions):
        state = mk.position([0, 0], [["stadium"], []], rules, phase="build")
        batch.set_state(game, state)
        assert batch.state(game) == state
    batch.step([batch.actions.index(mk.End())] * 2)
    states = [batch.state(game) for game in range(2)]
    assert [s.market.get("stadium", 0) + s.deck.get("stadium", 0) for s in states] == [2 - 1, 5 - 1]
    assert tuple(state.rules for state in states) == editions
    batch.reset()
    assert batch.state(0).rules == editions[1]
