"""When files and streams fail, nothing is lost and the error is one line."""

import errno
import itertools
import os
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import machikoro as mk
from machikoro.cli import console
from tests.release.third_program import EVALUATOR

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or file system")
needs_full = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

SHORT_MATCH = ("simulate", "--games", "2", "--max-turns", "5")
FILE_OPTIONS = [
    ("play", "--save"),
    ("play", "--resume"),
    ("replay",),
    ("check",),
    ("cards", "--rules"),
    (*SHORT_MATCH, "--csv"),
    (*SHORT_MATCH, "--json"),
]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def shell(words, unbuffered="", **options):
        done = subprocess.run(
            f"{shlex.quote(sys.executable)} -m machikoro {words}",
            shell=True,
            text=True,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
            **{"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )
        return done.returncode, done.stderr

    return shell


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@posix_only
def test_the_files_are_written_though_nobody_reads_the_table(shell):
    reader, writer = os.pipe()
    os.close(reader)
    outcome = shell("simulate --games 2 --csv r.csv --json r.json", unbuffered="1", stdout=writer)
    os.close(writer)
    assert outcome == (0, "")
    assert Path("r.csv").read_text().startswith("kind,id")
    assert '"games": 2' in Path("r.json").read_text()


@needs_full
def test_a_file_that_fails_costs_neither_the_other_file_nor_the_table(shell):
    status, error = shell("simulate --games 2 --json /dev/full --csv r.csv >table.txt")
    assert status == 2
    assert error == "machikoro: /dev/full: cannot be written: No space left on device\n"
    assert "greedy" in Path("r.csv").read_text()
    assert "greedy" in Path("table.txt").read_text()


@needs_full
@pytest.mark.parametrize("words", ["demo", "cards mine", "--help"])
def test_a_full_output_is_one_line(shell, words):
    line = "machikoro: the output cannot be written: No space left on device\n"
    assert shell(f"{words} >/dev/full") == (2, line)


@posix_only
def test_a_closed_output_is_one_line_and_loses_no_file(shell):
    line = "machikoro: the output cannot be written: it is closed\n"
    assert shell("simulate --games 2 --csv r.csv >&-") == (2, line)
    assert "greedy" in Path("r.csv").read_text()


@posix_only
@pytest.mark.parametrize("redirection", ["<&-", "0>/dev/null", "2>&-"])
def test_an_input_that_is_closed_or_unreadable_leaves_the_game_saved(shell, redirection):
    assert shell(f"play >out.txt {redirection}") == (0, "")
    assert "Saved." in Path("out.txt").read_text()


@posix_only
@pytest.mark.parametrize("redirection", ["2>&-", pytest.param("2>/dev/full", marks=needs_full)])
def test_an_error_that_cannot_be_printed_still_has_its_status(shell, redirection):
    assert shell(f"cards moon >out.txt {redirection}") == (2, "")
    assert Path("out.txt").read_text() == ""


def test_a_move_is_saved_though_it_cannot_be_shown(run, monkeypatch):
    def tell(*_):
        raise BrokenPipeError

    monkeypatch.setattr("machikoro.cli.console.tell", tell)
    run("play", "--save", "game.json", typed="1\n")
    assert len(mk.loads(Path("game.json").read_text()).history) == 2


@posix_only
def test_a_new_save_is_private_and_a_new_report_is_not(run):
    before = os.umask(0o022)
    try:
        run("play", "--save", "game.json")
        run(*SHORT_MATCH, "--csv", "r.csv")
    finally:
        os.umask(before)
    assert (mode("game.json"), mode("r.csv")) == (0o600, 0o644)


@posix_only
@pytest.mark.parametrize("permissions", [0o600, 0o640, 0o666])
def test_a_file_keeps_its_permissions_and_owner_and_a_link_stays_a_link(run, permissions):
    save = Path("game.json")
    save.write_text(mk.dumps(mk.Game()))
    save.chmod(permissions)
    owner = (1234, 5678) if os.geteuid() == 0 else (save.stat().st_uid, save.stat().st_gid)
    os.chown(save, *owner)
    Path("link.json").symlink_to(save)
    run("play", "--resume", "link.json", typed="1\n")
    assert len(mk.loads(save.read_text()).history) == 2
    assert (mode(save), save.stat().st_uid, save.stat().st_gid) == (permissions, *owner)


@pytest.mark.parametrize("command", FILE_OPTIONS, ids=" ".join)
@pytest.mark.parametrize(
    "name",
    ["x" * 300 + ".toml", "x" * 300 + "/a", "file/a", "folder.toml"],
    ids=lambda name: name[-12:],
)
def test_a_path_that_cannot_be_used_is_named_in_one_line(run, command, name):
    Path("file").touch()
    Path("folder.toml").mkdir()
    assert name[:12] in run(*command, name, status=2).replace("\\", "/")


@posix_only
@pytest.mark.parametrize("command", FILE_OPTIONS, ids=" ".join)
@pytest.mark.parametrize("name", ["loop.toml", "loop.toml/a"])
def test_a_link_to_itself_is_named_in_one_line(run, command, name):
    Path("loop.toml").symlink_to("loop.toml")
    assert name in run(*command, name, status=2)
    assert Path("loop.toml").is_symlink()


@pytest.mark.parametrize("command", FILE_OPTIONS, ids=" ".join)
def test_a_folder_that_cannot_be_entered_is_one_line(run, monkeypatch, command):
    def guarded(call):
        def refuse(path, *args, **options):
            if "locked" in Path(str(path)).parts:
                raise PermissionError(errno.EACCES, "Permission denied", str(path))
            return call(path, *args, **options)

        return refuse

    # Permissions do not stop root, who often runs the tests, so the refusal is staged.
    for name in ("os.stat", "os.mkdir", "io.open"):
        module, function = name.split(".")
        monkeypatch.setattr(name, guarded(getattr(sys.modules[module], function)))
    assert "locked/a.toml" in run(*command, "locked/a.toml", status=2).replace("\\", "/")


def test_a_match_is_not_played_for_a_file_that_cannot_be_written(run, monkeypatch):
    monkeypatch.delattr("machikoro.arena.match")
    assert "it is a folder" in run("simulate", "--csv", ".", status=2)


@posix_only
@pytest.mark.parametrize("argv", [["play"], ["simulate", "my:bot", "random"]])
def test_a_current_folder_that_was_deleted_is_one_line(run, tmp_path, argv):
    tmp_path.rmdir()
    assert "cannot" in run(*argv, status=2)


def test_a_bots_failure_is_reported_though_its_game_cannot_be_saved(run, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(os, "fsync", full_disk)
    error = run("simulate", "operator:truediv", "random", status=2)
    assert "raised TypeError" in error
    assert "No space left" in error


@pytest.mark.parametrize(
    ("held", "file"), [({2}, "game.json"), ({2, 3}, "game.json"), ({2, 3, 4}, "machikoro-1.json")]
)
def test_a_game_goes_on_while_its_save_is_held_and_no_move_is_lost(run, monkeypatch, held, file):
    attempts, replace = itertools.count(1), Path.replace

    def unless_held(draft, target):
        if next(attempts) in held:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_held)
    out = run("play", "Ann", "Bob", "--save", "game.json", typed="roll\nend\n")
    assert out.count("game.json: cannot be written: Access is denied. The next") == len(held - {4})
    assert out.endswith(f"--resume {file}\n")
    assert mk.loads(Path(file).read_text()).turns == 1
    assert not list(Path().glob(".machikoro-*"))


@pytest.fixture
def disk_fills_up(monkeypatch):
    """Let the first save through. After it, only the folder ``spare`` has room."""
    attempts, replace = itertools.count(), Path.replace

    def unless_full(draft, target):
        if next(attempts) and "spare" not in Path(target).parts:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_full)


def test_an_unsaved_game_says_so_at_every_prompt_and_asks_for_another_place(run, disk_fills_up):
    Path("spare").mkdir()
    Path("spare/taken.json").write_text(taken := mk.dumps(mk.Game()))
    typed = "roll\nt\nnonsense\nend\nq\n\nother.json\nspare/taken.json\nspare/game.json\n"
    out = run("play", "Ann", "Bob", "--save", "game.json", typed=typed)
    _, *prompts, ending = out.split("> ")
    assert ["The game is not saved" in prompt for prompt in prompts] == [True] * 8
    assert "spare/taken.json exists" in prompts[-1].replace("\\", "/")
    assert ending.startswith("Saved.")
    assert mk.loads(Path("spare/game.json").read_text()).turns == 1
    assert Path("spare/taken.json").read_text() == taken


@pytest.mark.parametrize("typed", ["roll\nq\ndiscard\n", "roll\n"])
def test_a_game_that_is_given_up_is_an_error_about_its_own_file(run, disk_fills_up, typed):
    error = run("play", "--save", "game.json", typed=typed, status=2)
    assert "not saved: game.json: cannot be written: No space left" in error


PRECIOUS = {
    "house.toml": b'extends = "base"',
    "house.txt": 'extends = "base"'.encode("utf-16"),
    "broken.toml": b"extends = base",
    "a save.html": mk.dumps(mk.Game()).encode("utf-8-sig"),
    "cut short.json": mk.dumps(mk.Game()).encode()[:99],
    "weights.html": EVALUATOR.read_bytes(),
}


@pytest.mark.parametrize("name", PRECIOUS)
@pytest.mark.parametrize(
    "command",
    [
        (*SHORT_MATCH, "--csv"),
        (*SHORT_MATCH, "--json"),
        ("review", "a.json", "--svg"),
        ("cards", "--sheet"),
    ],
    ids=lambda command: command[-1],
)
def test_no_report_replaces_a_rules_file_a_save_or_an_evaluator(run, command, name):
    Path("a.json").write_text(mk.dumps(mk.Game()))
    Path(name).write_bytes(PRECIOUS[name])
    assert name in run(*command, name, status=2)
    assert Path(name).read_bytes() == PRECIOUS[name]
    for _ in range(2):  # A report may replace a report.
        run(*command, "report.html")


def test_an_evaluator_that_cannot_be_saved_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(mk.MachiKoroError, match="No space left"):
        mk.analysis.Evaluator.load(EVALUATOR).save(path)
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], b"old")


@pytest.mark.parametrize(
    ("platform", "typed"),
    [("linux", r"train 'C:\a.json' 'a b&c'"), ("win32", r'train C:\a.json "a b&c"')],
)
def test_a_suggested_command_is_quoted_for_the_systems_shell(monkeypatch, platform, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        command = console.quoted("train", r"C:\a.json", "a b&c")
    assert command == typed
