import machikoro as mk
from machikoro.envs import Encoding
from tests.release.program import environments
from tests.release.recording import differences, output_of, recorded_output, state_of_1_0


def test_a_program_written_against_the_release_sees_what_it_saw():
    assert list(differences(recorded_output(environments), output_of(environments))) == []


def test_a_state_of_1_0_is_encoded_beside_its_editions_id():
    state = state_of_1_0("harbor")
    by_id, by_own = (Encoding(rules, 2) for rules in ("harbor", state.rules))
    assert by_id.observe(state).tolist() == by_own.observe(state).tolist()
    assert by_id.mask(state).sum() == len(mk.legal_actions(state))
