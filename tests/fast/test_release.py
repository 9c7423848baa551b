import pytest

from tests.release.fourth_program import rollouts
from tests.release.program import compiled_engine
from tests.release.recording import differences, output_of, recorded_output
from tests.release.second_program import training


@pytest.mark.parametrize("part", [compiled_engine, training, rollouts])
def test_a_program_written_against_the_release_sees_what_it_saw(part):
    assert list(differences(recorded_output(part), output_of(part))) == []
