import json
import re
import runpy

import pytest

import machikoro as mk
from tests.examples.loading import EXAMPLES, load
from tests.release.fifth_program import logs_of_turns
from tests.release.recording import differences, output_of, recorded_output

recipe = load("check_your_engine.py")
GUIDE = (EXAMPLES.parent / "docs" / "own-game.rst").read_text("utf-8")
SAMPLE = (EXAMPLES / "turns.jsonl").read_text("utf-8")
RIGHT, WRONG, TV_STATION, TUNA_BOAT = map(json.loads, SAMPLE.splitlines())


@pytest.fixture
def check(tmp_path, capsys):
    def check(*turns, text=None, encoding="utf-8"):
        path = tmp_path / "log.jsonl"
        path.write_text(text or "\n".join(map(json.dumps, turns)), encoding, newline="")
        return recipe.check_log(path), capsys.readouterr().out

    return check


def test_the_script_shows_a_shrunk_failure_and_the_logs_report_as_in_the_guide(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["check_your_engine.py"])
    runpy.run_path(recipe.__file__, run_name="__main__")
    failure, *log = capsys.readouterr().out.split("\n\n")
    state = eval(re.match("The engine differs in (.+)", failure)[1])
    assert (state.players, sum(state.coins)) == (3, 1)
    assert sum(sum(city.establishments.values()) for city in state.cities) == 2
    assert [line for line in "\n".join(log).splitlines() if line[:80] not in GUIDE] == []


def test_an_engine_that_is_right_passes_whatever_it_chooses(monkeypatch):
    def pay(rows, roller, dice):
        state = mk.resolve_roll(recipe.to_state(rows, roller), dice).state
        while state.asking:
            answer = mk.Dice([6, 5]) if state.is_chance else mk.legal_actions(state)[-1]
            state = mk.apply(state, answer).state
        return state.coins

    monkeypatch.setattr(recipe, "pay", pay)
    test = recipe.test_the_engine_pays_by_the_rules.hypothesis.inner_test
    recipe.given(recipe.testing.positions(recipe.RULES), recipe.st.data())(test)()


@pytest.mark.parametrize(
    ("turn", "after", "is_right"),
    [
        (TV_STATION, [0, 3, 9], True),
        (TV_STATION, [0, 8, 4], False),
        (TUNA_BOAT, [13, 0], True),
        (TUNA_BOAT, [14, 0], False),
    ],
)
def test_a_turn_is_right_if_some_answer_or_throw_gives_its_coins(check, turn, after, is_right):
    assert check({**turn, "after": after})[0] is is_right


def test_only_cards_that_made_no_payment_are_listed(check):
    listed = check(RIGHT)[1].splitlines()[-1].removeprefix("Never activated: ").split(", ")
    assert set(recipe.RULES.establishments) - set(listed) == {"cafe", "bakery"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"dice": [3, 4]}, "Train Station"),
        ({"cities": [{"CAFFE": 1}, {}]}, "unknown card or missing key 'CAFFE'"),
        ({"after": []}, "one entry for each seat"),
    ],
)
def test_a_line_that_cannot_be_checked_is_named_and_fails_the_log(check, change, cause):
    is_right, output = check(RIGHT, {**RIGHT, **change}, RIGHT)
    assert (is_right, output[:24]) == (False, "Line 2 cannot be checked")
    assert cause in output.splitlines()[0]
    assert "2 of 3 turns agree" in output


def test_card_ids_may_be_numbers(check, monkeypatch):
    monkeypatch.setitem(recipe.THEIR_ID, 102, "bakery")
    turn = {"cities": [{102: 1}, {}], "before": [1, 1], "roller": 0, "dice": [2], "after": [2, 1]}
    assert check(turn)[0] is True


def test_an_empty_log_does_not_pass(check):
    assert check()[0] is False


def test_a_log_saved_on_windows_gives_the_same_report(check):
    assert check(text=f"\n{SAMPLE}\n".replace("\n", "\r\n"), encoding="utf-8-sig") == check(
        text=f"\n{SAMPLE}"
    )


def test_logs_written_for_1_2_get_the_same_verdicts():
    assert list(differences(recorded_output(logs_of_turns), output_of(logs_of_turns))) == []
