"""The first promise: a program written against a release keeps working."""

import pytest

from tests.release import program, second_program
from tests.release.recording import differences, output_of, recorded_output


@pytest.mark.parametrize("part", [*program.CORE, *second_program.CORE])
def test_a_program_written_against_the_release_sees_what_it_saw(part):
    assert list(differences(recorded_output(part), output_of(part))) == []


@pytest.mark.parametrize("new", [{}, {"a": [1]}, {"a": [1, 3]}, {"a": [True, 2]}, {"a": [1.0, 2]}])
def test_a_lost_key_or_another_value_or_type_is_a_difference(new):
    assert list(differences({"a": [1, 2]}, new))


def test_a_new_key_is_no_difference():
    assert not list(differences({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}))
