from tests.release.program import compiled_engine
from tests.release.recording import differences, output_of, recorded_output


def test_a_program_written_against_the_release_sees_what_it_saw():
    assert list(differences(recorded_output(compiled_engine), output_of(compiled_engine))) == []
