"""The first promise: a program written against a release keeps working."""

import pytest

from tests.release import (
    fifth_program,
    fourth_program,
    program,
    recording,
    second_program,
    third_program,
)
from tests.release.recording import differences, output_of, recorded_output

PROGRAMS = (program, second_program, third_program, fourth_program, fifth_program)


@pytest.mark.parametrize("part", [part for each in PROGRAMS for part in each.CORE])
def test_a_program_written_against_the_release_sees_what_it_saw(part):
    assert list(differences(recorded_output(part), output_of(part))) == []


@pytest.mark.parametrize("new", [{}, {"a": [1]}, {"a": [1, 3]}, {"a": [True, 2]}, {"a": [1.0, 2]}])
def test_a_lost_key_or_another_value_or_type_is_a_difference(new):
    assert list(differences({"a": [1, 2]}, new))


def test_a_new_key_is_no_difference():
    assert not list(differences({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3}))


@pytest.mark.parametrize("commit", ["9de319a", "9de319a0", "../9de319a"])
def test_the_recorder_never_writes_over_a_release(commit, monkeypatch):
    monkeypatch.setattr(recording, "_write", pytest.fail)
    with pytest.raises(SystemExit, match=r"recorded already|expected the first 7 digits"):
        recording.record(commit)


def test_the_recorder_writes_to_the_commits_own_folder_or_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "RELEASES", tmp_path)
    monkeypatch.setattr(recording, "_write", lambda folder: (folder / "api").touch())
    recording.record("abc1234")
    monkeypatch.setattr(recording, "_write", lambda folder: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        recording.record("def5678")
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "abc1234", tmp_path / "abc1234" / "api"]
