import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given

import machikoro as mk
from machikoro import testing
from tests.card_faults import answer, checker, missed
from tests.engine.rolls import every_roll
from tests.examples.loading import EXAMPLES
from tests.release.fifth_program import logs_of_turns
from tests.release.recording import differences, output_of, recorded_output

GUIDE = (EXAMPLES.parent / "docs" / "own-game.rst").read_text("utf-8")
SAMPLE = (EXAMPLES / "turns.jsonl").read_text("utf-8")
RIGHT, WRONG, TV_STATION, TUNA_BOAT = map(json.loads, SAMPLE.splitlines())
OTHERS = "wheat_field ranch bakery cafe convenience_store forest cheese_factory mine".split()  # noqa: SIM905
MOVING = {
    "cities": [{"moving_company": 5, "train_station": 1, **dict.fromkeys(OTHERS, 1)}, {}, {}, {}],
    "before": [0, 0, 0, 0],
    "roller": 0,
    "dice": [4, 6],
    "after": [20, 0, 0, 0],
}


@pytest.fixture
def check(capsys, monkeypatch):
    def check(*turns, rules="online"):
        monkeypatch.setattr(checker, "RULES", mk.load_rules(rules))
        is_right = checker.check_log("\n".join(map(json.dumps, turns)))
        return is_right, capsys.readouterr().out

    return check


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a copy of the script, alone in a folder, with some of its text replaced."""
    monkeypatch.chdir(tmp_path)

    def run(*words, edits=(), python=(), **environment):
        text = Path(checker.__file__).read_text("utf-8")
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        Path("check.py").write_text(text, "utf-8")
        done = subprocess.run(
            [sys.executable, *python, "check.py", *words],
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        return done.returncode, done.stdout, done.stderr

    return run


FEW = (f"POSITIONS = {checker.POSITIONS}", "POSITIONS = 30")
MENDED = ("dict.fromkeys(city, 1) for", "city for")


def test_a_wrong_function_shrinks_to_a_few_cards_and_fails_the_run(run):
    status, output, _ = run(python=["-O"])
    turn = json.loads(re.match("The engine differs in (.+)", output)[1])
    cards = [n for city in turn["cities"] for card, n in city.items() if card != "city_hall"]
    assert (status, len(turn["cities"]), sum(turn["before"]) < 3, sum(cards) < 4) == (
        1,
        2,
        True,
        True,
    )
    assert "and the rules give" in output


@pytest.mark.parametrize("rules", ["deluxe", str(EXAMPLES / "friday_night.toml")])
def test_a_right_function_passes_on_as_many_turns_as_there_are_cases(run, rules):
    cases = run("--rules", rules, "--cases", edits=[FEW])[1].splitlines()
    agrees = f"The engine agrees on all {len(cases)} turns.\n"
    assert run("--rules", rules, edits=[FEW, MENDED]) == (0, agrees, "")
    assert len(set(cases)) == len(cases) > 100


def test_pytest_checks_the_function_too(run):
    Path("pytest.ini").touch()  # Under nox, the folder can be below our own settings.
    assert run(edits=[FEW], python=["-m", "pytest"])[0] == 1
    assert run(edits=[FEW, MENDED], python=["-m", "pytest"])[0] == 0


def test_the_cases_are_the_same_on_every_run_and_have_no_answers(run):
    first, second = (
        run("--rules", "deluxe", "--cases", edits=[FEW], PYTHONHASHSEED=seed) for seed in "12"
    )
    assert first == second
    assert {tuple(json.loads(line)) for line in first[1].splitlines()} == {checker.KEYS}


def test_the_sample_log_gives_the_guides_report(run):
    status, output, _ = run(shutil.copy(EXAMPLES / "turns.jsonl", "."))
    assert status == 1
    assert [line for line in output.splitlines() if line[:80] not in GUIDE] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_a_log_saved_on_windows_gives_the_same_report(run, encoding):
    text = SAMPLE.replace('"roller"', '"player": "Аня", "roller"') + "\n"
    Path("clean").write_text(text, "utf-8")
    Path("saved").write_text(text, encoding, newline="\r\n")
    assert run("saved") == run("clean")


def test_a_report_is_printed_in_any_code_page(run):
    Path("log").write_text(json.dumps(WRONG))
    assert "(Caf\\xe9)" in run("log", PYTHONIOENCODING="cp1251")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["missing.jsonl"], "No such file"),
        (["array.json"], "JSON array"),
        ([os.devnull], "is empty"),
        (["--rules", "delux"], "did you mean 'deluxe'"),
        (["--rules", "array.json", "--cases"], "array.json"),
    ],
)
def test_a_bad_argument_gets_one_line(run, words, cause):
    Path("array.json").write_text(json.dumps([RIGHT, RIGHT], indent=2))
    status, output, error = run(*words)
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert cause in error


def test_logs_written_for_1_2_get_the_same_verdicts():
    assert list(differences(recorded_output(logs_of_turns), output_of(logs_of_turns))) == []


@given(testing.positions())
def test_the_turns_of_a_position_lose_nothing_and_have_every_throw(state):
    def kind(dice, add):
        return len(dice), sum(dice), len(set(dice)), add

    turns = list(checker.turns_of(state))
    kinds = sorted(kind(turn["dice"], turn["add"]) for turn in turns)
    assert kinds == sorted({kind(*roll) for roll in every_roll(state)})
    before, cities, roller, invested = map(turns[0].get, ("before", "cities", "roller", "invested"))
    again = mk.position(before, cities, state.rules, roller, invested=invested)
    assert (again.coins, again.cities, again.active) == (state.coins, state.cities, state.active)


@pytest.mark.parametrize("edition", mk.RULESETS)
def test_a_right_engine_passes_every_case_whichever_answers_it_gives(edition, check, monkeypatch):
    rules, cases, rng = mk.load_rules(edition), [], random.Random(0)
    monkeypatch.setattr(checker, "RULES", rules)
    checker.for_each_case(cases.append)
    answered = ({**turn, "after": answer(turn, rules, rng)} for turn in cases)
    is_right, output = check(*answered, rules=edition)
    assert (is_right, output.splitlines()[-1]) == (True, "Never activated: none")


def test_the_cases_find_99_percent_of_the_one_field_faults():
    faults, not_found = missed("online")
    assert faults > 150
    assert len(not_found) <= faults / 100


@pytest.mark.parametrize(
    ("turn", "after", "is_right"),
    [
        (TV_STATION, [0, 3, 9], True),
        (TV_STATION, [0, 8, 4], False),
        (TUNA_BOAT, [13, 0], True),
        (TUNA_BOAT, [14, 0], False),
        (RIGHT, [2.0, 1.0], True),
        (RIGHT, [2, float("nan")], False),
    ],
)
def test_a_turn_is_right_if_some_answer_or_throw_gives_its_coins(check, turn, after, is_right):
    assert check({**turn, "after": after})[0] is is_right


@pytest.mark.parametrize(("after", "is_right"), [([8, 3], True), ([18, 5], False)])
def test_closed_cards_and_investments_count(check, after, is_right):
    city = {"train_station": 1, "apple_orchard": 1, "apple_orchard:closed": 2, "tech_startup": 1}
    turn = {"cities": [city, {}], "before": [3, 5], "invested": [2, 0], "roller": 0, "dice": [4, 6]}
    assert check({**turn, "after": after}, rules="millionaires_row")[0] is is_right


def test_a_roll_with_very_many_endings_is_matched_at_once_or_given_up(check, monkeypatch):
    monkeypatch.setattr(checker, "MAX_ENDINGS", 1)
    assert check(MOVING, rules="deluxe")[0] is True
    is_right, output = check({**MOVING, "after": [16, 0, 0, 0]}, rules="deluxe")
    assert not is_right
    assert output.startswith("Rules: 'Deluxe'\n\nLine 1 cannot be checked")


def test_equal_endings_are_counted_once(check, monkeypatch):
    monkeypatch.setattr(checker, "MAX_ENDINGS", 11)  # Two dice have 21 throws, and 11 sums.
    assert "the nearest legal ending is [13, 0]" in check({**TUNA_BOAT, "after": [14, 0]})[1]


def test_the_ten_simplest_differences_come_first_and_the_rest_are_counted(check):
    turns = [{**WRONG, "cities": [{"bakery": 1}, {"cafe": 1, "mine": 2}]}] * 11
    output = check(*turns, RIGHT, WRONG)[1]
    assert re.findall(r"^Line (\d+):", output, re.M) == ["13", *"123456789"]
    assert "1 of 13 turns agree. Differing: 12. Unchecked: 0." in output


def test_only_cards_that_neither_paid_nor_asked_are_listed(check):
    trade = {**RIGHT, "cities": [{"business_center": 1, "mine": 1}, {"ranch": 1}], "dice": [6]}
    listed = check(RIGHT, trade)[1].splitlines()[-1].removeprefix("Never activated: ").split(", ")
    assert set(checker.RULES.establishments) - set(listed) == {"cafe", "bakery", "business_center"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({**RIGHT, "dice": [3, 4]}, "Train Station"),
        ({**RIGHT, "cities": [{"CAFFE": 1}, {}]}, "unknown card 'CAFFE'; did you mean 'cafe'?"),
        ({**RIGHT, "cities": [{"\x1b[2J": 1}, {}]}, r"unknown card '\x1b[2J'"),
        ({**RIGHT, "cities": [["bakery"], ["cafe"]]}, "each city must be an object"),
        ({**RIGHT, "after": []}, "a list of 2 numbers"),
        ({**RIGHT, "after": [2, None]}, "a list of 2 numbers"),
        ({key: RIGHT[key] for key in RIGHT if key != "after"}, "the key 'after' is missing"),
        ([RIGHT], "must be a JSON object"),
    ],
)
def test_lines_that_cannot_be_checked_get_one_line_for_a_cause_and_fail_the_log(check, line, cause):
    is_right, output = check(RIGHT, line, line, RIGHT)
    _, _, message, count, _ = output.splitlines()
    assert (is_right, count) == (False, "2 of 4 turns agree. Differing: 0. Unchecked: 2.")
    assert message.startswith("Line 2 and 1 more cannot be checked: ")
    assert cause in message


def test_a_users_own_ids_are_printed_and_read(check, monkeypatch):
    monkeypatch.setattr(checker, "YOUR_IDS", {"bakery": 102, "ranch": "cafe", "cafe": "ranch"})
    state = mk.position([1, 1], [["bakery", "bakery:closed"], ["ranch"]], "millionaires_row")
    _, two, *_ = checker.turns_of(state)
    assert two["cities"] == [{"102": 1, "102:closed": 1}, {"cafe": 1}]
    assert check({**two, "after": [2, 2]}, rules="millionaires_row")[0] is True


def test_an_empty_log_does_not_pass(check):
    assert check()[0] is False
