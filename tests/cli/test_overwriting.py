"""A command replaces only its own earlier output."""

import gzip
import os
import shutil
from pathlib import Path

import pytest

import machikoro as mk
from machikoro import display
from machikoro.cli import files
from tests.release.recording import RELEASES

SIMULATE = ("simulate", "random", "random", "--games", "1", "--max-turns", "2")
COMMANDS = {
    "csv": (*SIMULATE, "--csv"),
    "json": (*SIMULATE, "--json"),
    "svg": ("review", "game.json", "--svg"),
    "html": ("cards", "mine", "--sheet"),
}
OTHERS = {
    "mybot.py": b'def bot(state, rng):  # "machikoro-save"\n    ...\n',
    "accounts.csv": b"kind,id,name\nrent,1,flat\n",
    "settings.json": b'{"rules": "mine", "seed": 1}',
    "list.json": b"[" * 100_000,
    "logo.svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 380 20"></svg>',
    "table.svg": display.svg(mk.new_game(2)).encode(),
    "index.html": b'<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Me</title>',
    "photos.tar.gz": gzip.compress(b"photos"),
    "blank.txt": b"\n",
}
REPORTS = sorted((RELEASES / "reports").iterdir())


@pytest.fixture(autouse=True)
def _a_save(run):
    Path("game.json").write_text(mk.dumps(mk.Game(2, "base")))


@pytest.mark.parametrize("name", OTHERS)
def test_a_users_file_is_refused_and_kept(run, name):
    Path(name).write_bytes(OTHERS[name])
    for command in (*COMMANDS.values(), ("train", "base", "--output"), ("play", "--save")):
        assert "remove it, or choose another file" in run(*command, name, status=2)
        assert Path(name).read_bytes() == OTHERS[name]


@pytest.mark.parametrize("kind", COMMANDS)
@pytest.mark.parametrize("name", ["out", "out.toml"])
def test_a_command_can_run_twice_and_over_an_empty_file_whatever_it_is_called(run, kind, name):
    Path(name).touch()
    for _ in range(2):
        run(*COMMANDS[kind], name)
        assert Path(name).stat().st_size


@pytest.mark.parametrize("report", REPORTS, ids=lambda path: path.name)
def test_an_earlier_releases_report_is_replaced_by_its_own_command_alone(run, report):
    for kind, command in COMMANDS.items():
        shutil.copy(report, "out")
        is_own = report.suffix == f".{kind}"
        run(*command, "out", status=0 if is_own else 2)
        assert (Path("out").read_bytes() != report.read_bytes()) == is_own


def test_an_evaluator_is_replaced_only_if_it_loads():
    for path in RELEASES.glob("*/*.evaluator"):
        Path("out").write_bytes(path.read_bytes())
        files.check(Path("out"), "an evaluator")
    Path("out").write_bytes(Path("out").read_bytes()[:-9])
    with pytest.raises(mk.MachiKoroError, match="is not an evaluator"):
        files.check(Path("out"), "an evaluator")


def test_a_device_is_written_and_a_new_game_takes_an_empty_file(run):
    for command in (*COMMANDS.values(), ("play", "--save")):
        run(*command, os.devnull)
    Path("new").touch()
    run("play", "--save", "new")
    assert mk.loads(Path("new").read_text()).turns == 0


def test_two_outputs_cannot_share_a_path(run):
    assert "both name" in run(
        *SIMULATE, "--csv", "x", "--json", str(Path("x").absolute()), status=2
    )
    assert not Path("x").exists()
    Path("x").touch()
    assert "both name" in run(*SIMULATE, "--csv", "x", "--json", "x", status=2)
    run(*SIMULATE, "--csv", os.devnull, "--json", os.devnull)


@pytest.mark.parametrize(
    ("kind", "old", "new", "status"),
    [
        ("csv", "\nunfinished", "\nnote,,my totals,5000\nunfinished", 2),
        ("csv", "\nunfinished", "\n,,my totals\nunfinished", 2),
        ("csv", "\nunfinished,,", "\nunfinished,,too many", 2),
        ("csv", ",,\nunfinished", ",,,my column\nunfinished", 2),
        ("csv", "\nunfinished", "\n\n,,,\nunfinished", 0),
        ("csv", "kind,", "\ufeffkind,", 0),
        ("json", '"seed"', '"notes": "my best run", "seed"', 2),
        ("json", '"built": {', '"built": {"note": "keep this",', 2),
        ("json", "\n", "", 0),
    ],
)
def test_a_report_is_kept_if_a_user_has_added_to_it(run, kind, old, new, status):
    run(*COMMANDS[kind], "out")
    text = Path("out").read_text("utf-8")
    assert old in text
    Path("out").write_text(edited := text.replace(old, new), "utf-8")
    run(*COMMANDS[kind], "out", status=status)
    assert Path("out").read_text("utf-8") == (edited if status else text)
