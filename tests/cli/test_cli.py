import csv
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import machikoro as mk
from tests.examples.loading import EXAMPLES

COMMAND = [sys.executable, "-m", "machikoro"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")


def saved(name="machikoro-1.json"):
    return mk.loads(Path(name).read_text())


def test_demo_tells_a_whole_game(run):
    story = run("demo")
    for words in (" rolls ", " pays Player", " forgiven", " builds ", " wins!"):
        assert words in story
    assert story == run("demo") != run("demo", "--seed", "1")
    assert "Player 5" in run("demo", "--players", "5")
    assert "побеждает" in run("demo", "--lang", "ru", "--rules", "machi_koro_2")


def test_cards_lists_a_ruleset_or_some_cards(run):
    assert len(run("cards", "--rules", "base").splitlines()) == 19
    assert run("cards", "Ферма", "--lang", "ru").startswith("ranch: Ферма [2] (синее")


def test_check_lists_what_a_file_changes(run):
    Path("дом.toml").write_text(
        'extends = "base"\nstarting_coins = 5\nremove = "mine"\n[cards.cafe]\neffect.amount = 2\n'
        '[landmarks.zoo]\nname = "Zoo\\u001b[2J"\ncost = 9\neffect.kind = "nothing"'
    )
    assert run("check", "дом.toml").splitlines() == [
        "дом.toml is valid. Establishments: 14. Landmarks: 5.",
        "Compared with Base:",
        "~ starting_coins: 3 → 5",
        "~ cards.cafe.effect.amount: 1 → 2",
        "+ zoo: Zoo\ufffd[2J (landmark, costs 9). Counts toward winning.",
        "- mine",
    ]


def test_check_warns_of_an_icon_that_no_card_has_and_of_a_shared_name(run):
    Path("slips.toml").write_text(
        'extends = "base"\ncards.ranch.name = "Bakery"\ncards.mine.effect.per.icons = "boat"'
    )
    assert run("check", "slips.toml").splitlines()[-2:] == [
        "Warning: Mine counts the icon boat, which no card has.",
        "Warning: more than one card is called Bakery.",
    ]


def test_a_game_that_nobody_wins_is_reported_and_does_not_hang(run):
    Path("poor.toml").write_text('[landmarks.zoo]\nname = "Zoo"\ncost = 9\neffect.kind = "nothing"')
    assert "Warning: two trial games had no winner" in run("check", "poor.toml")
    assert "Nobody has won after 2000 turns" in run("demo", "--rules", "poor.toml")


def test_a_person_plays_undoes_leaves_and_resumes(run):
    out = run("play", "Аня", "greedy", "--seed", "3", typed="u\n1\nbuild mine\n99\nt\nc\nend\nu\n")
    for words in (
        "nothing to undo",
        "1. Roll one die",
        "Mine costs 6 coins; Аня has",
        "Taken back: End turn",
    ):
        assert words in out
    assert out.endswith("Saved. To go on: machikoro play --resume machikoro-1.json\n")
    assert [action.verb for action in saved().history] == ["roll", "dice"]

    out = run("play", "--resume", "machikoro-1.json", typed="end\n1\n" * 200)
    assert "greedy wins!" in out
    assert saved().state.winner == 1
    assert "Ходит Аня" in run("replay", "machikoro-1.json", "--lang", "ru")
    assert [path.name for path in Path().iterdir()] == ["machikoro-1.json"]


@pytest.mark.parametrize("typed", ["build Café", "build кафе", "BUILD cafe", "Café"])
def test_a_card_can_be_typed_as_the_menu_shows_it(run, typed):
    out = run("play", "Ann", "Greedy", "--seed", "7", typed=f"1\nhelp\n{typed}\nй\n1\n")
    assert saved().history[-1] == mk.Build("cafe")
    assert "Bots: none" in out
    assert (out.count("Type a number"), out.count("Build Ranch")) == (2, 1)


def test_a_choice_can_be_typed_in_the_menus_words_and_a_slip_gets_a_suggestion(run):
    typed = "бросить один кубик\nпстрить ферм\nстрою ферму\nШахта\nЗакончить ход\n"
    out = run("play", "Аня", "Боря", "--seed", "7", "--lang", "ru", typed=typed)
    assert "Может быть, 2. Построить: Ферма?" in out
    assert "уже была постройка" in out
    assert list(map(str, saved().history)) == ["roll 1", "dice 3", "build ranch", "end"]


def test_the_log_shows_that_a_reroll_voids_the_first_roll(run):
    game = mk.Game.from_state(mk.position([0, 0], [["radio_tower"], []]), seed=1)
    Path("tower.json").write_text(mk.dumps(game))
    played = run("play", "--resume", "tower.json", typed="roll\nroll again\n")
    for out in (played, run("replay", "tower.json")):
        assert out.count("the first roll does not count\n  Player 1 rolls") == 1


def test_a_game_that_someone_has_left_is_resumed_undone_and_replayed(run):
    game = mk.Game(3, seed=1)
    game.adjust(0, coins=3)
    game.resign(1)
    Path("left.json").write_text(mk.dumps(game))
    assert "Player 2 leaves the game" in run("replay", "left.json")
    out = run("play", "--resume", "left.json", typed="u\n")
    assert "Player 1: 5 coins | Player 2: has left the game | Player 3" in out
    assert "Taken back: Player 2 leaves the game" in out


def test_play_never_overwrites_another_game(run):
    run("play", "--lang", "ru", typed="1\nq\n")
    run("play")
    assert "exists" in run("play", "--save", "machikoro-1.json", status=2)
    assert (len(saved().history), len(saved("machikoro-2.json").history)) == (2, 0)
    assert "выбрасывает" in run("replay", "machikoro-1.json")
    assert "Закончить ход" in run("play", "--resume", "machikoro-1.json")


def test_a_failed_write_leaves_the_old_save(run, monkeypatch):
    run("play", typed="1\n")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in run("play", "--resume", "machikoro-1.json", status=2)
    assert len(saved().history) == 2


def test_a_save_with_real_dice_asks_for_them(run):
    Path("table.json").write_text(mk.dumps(mk.Game(manual_chance=True)))
    run("play", "--resume", "table.json", typed="1\n4\n")
    assert saved("table.json").state.dice == (4,)


def test_simulate_prints_and_writes_the_result(run):
    Path("=sum.toml").write_text('extends = "online"\ncards.ranch.name = "=1+1"')
    out = run(
        *("simulate", "greedy", "ranch 6, bakery 3", "--games", "8", "--rules", "=sum.toml"),
        *("--engine", "core", "--workers", "2", "--json", "r.json", "--csv", "r.csv"),
    )
    result = json.loads(Path("r.json").read_text())
    rows = list(csv.DictReader(Path("r.csv").read_text().splitlines()))
    assert sum(result["wins"]) == 8
    assert f"{result['wins'][0] / 8:.1%}" in out
    assert [int(row["wins"]) for row in rows if row["kind"] == "bot"] == result["wins"]
    ranch = next(row for row in rows if row["id"] == "ranch")
    assert (ranch["name"], int(ranch["built"])) == ("'=1+1", result["built"]["ranch"])


@pytest.mark.parametrize(
    ("argv", "installed", "compiled"),
    [
        ([], True, False),
        (["greedy"] * 5, True, False),
        (["--games", "999"], True, False),
        (["--games", "1000"], True, True),
        (["--games", "1000", "--workers", "8"], True, True),
        (["--games", "400", *["ranch 2"] * 5], True, True),
        (["--games", "1000"], False, False),
        (["--games", "1000", "random", "machikoro:legal_actions"], True, False),
        (["--games", "1000", "--engine", "core"], True, False),
        (["--games", "1", "--engine", "fast"], True, True),
    ],
)
def test_only_a_long_match_waits_for_the_compiler(run, monkeypatch, argv, installed, compiled):
    def match(*_, compiled, **__):
        raise mk.MachiKoroError(f"compiled={compiled}")

    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("machikoro.arena.match", match)
    monkeypatch.setattr("machikoro.cli.simulate.find_spec", lambda _: installed)
    assert f"compiled={compiled}" in run("simulate", *argv, status=2)


def test_simulate_keeps_the_game_in_which_a_bot_failed(run, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("my_bad_bot.py").write_text("def bad(state, rng): return 'end'")
    assert "'bad' in seat 1" in run("simulate", "random", "my_bad_bot:bad", status=2)
    assert saved("machikoro-failure-1.json").state.active == 1


@pytest.mark.parametrize(
    ("argv", "message"),
    [
        ([], "required: COMMAND"),
        (["demo", "--players", "9"], "from 2 to 5"),
        (["demo", "--seed", "x"], "--seed"),
        (["demo", "--rules", "harbour"], "did you mean 'harbor'"),
        (["cards", "--lang", "de"], "--lang"),
        (["cards", "caffe"], "did you mean 'cafe'"),
        (["check", "no\nsuch.toml"], "cannot be read"),
        (["replay", "none.json"], "cannot be read"),
        (["replay", __file__], "not JSON"),
        (["play", "old.json"], "use --resume old.json"),
        (["simulate", "my.py:bot", "random"], "module:function"),
        (["play", "3"], "name each of 2 to 5 players"),
        (["play", *"ABCDEF"], "from 2 to 5, not 6"),
        (["simulate", "greedy"], "needs an opponent"),
        (["simulate", "my.bot", "greedy"], "or module:function"),
        (["play", "--save", "no/such.json"], "cannot be written"),
        (["play", "--resume", "a.json", "--seed", "0"], "its own players, rules and seed"),
        (["simulate", "gredy", "random"], "did you mean 'greedy'"),
        (["simulate", "rnach 2", "random"], "did you mean 'ranch'"),
        (["simulate", "no_module:bot", "random"], "cannot load the bot"),
        (["simulate", "--csv", "no/such.csv"], "no such folder"),
    ],
)
def test_an_error_is_one_line_and_status_2(run, argv, message):
    assert message in run(*argv, status=2)


def test_every_command_in_the_manual_runs(run):
    root = Path(__file__).parents[2]
    pages = "".join(page.read_text("utf-8") for page in sorted(root.glob("docs/*.rst")))
    commands = re.findall(r"\$ machikoro (.+)", pages)
    shutil.copytree(root / "examples", "examples")
    assert len(commands) > 8
    for command in commands:
        assert run(*shlex.split(command))


@pytest.mark.parametrize("encoding", ["ascii", "cp1251", "cp1252"])
def test_redirected_output_is_utf_8_whatever_the_code_page(encoding):
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    story = subprocess.check_output([*COMMAND, "demo", "--lang", "ru"], env=env).decode()
    assert ("Банк → Игрок" in story, "?" in story, "\x1b" in story) == (True, False, False)


def test_a_terminal_keeps_its_encoding_and_gets_a_mark_for_what_that_lacks(run, monkeypatch):
    class Terminal(io.BytesIO):
        def isatty(self):
            return True

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", terminal := io.TextIOWrapper(Terminal(), "koi8-r"))
        run("demo", "--lang", "ru")
    assert "Банк ? Игрок" in terminal.buffer.getvalue().decode("koi8-r")


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_a_terminal_gets_color_unless_it_asks_for_none(run, monkeypatch, no_color, colored):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for name, value in {"TERM": "xterm", "WT_SESSION": "1", "NO_COLOR": no_color}.items():
        monkeypatch.setenv(name, value)
    assert ("\x1b[" in run("cards")) == colored


@posix_only
def test_a_closed_pipe_is_not_an_error():
    with subprocess.Popen([*COMMAND, "demo"], stdout=-1, stderr=-1) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_ctrl_c_prints_no_traceback_and_loses_no_game(tmp_path):
    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": -1, "stdout": -1, "stderr": -1, "text": True}
    with subprocess.Popen(
        [*COMMAND, "play"], cwd=tmp_path, preexec_fn=hear_ctrl_c, **pipes
    ) as game:
        print("1", file=game.stdin, flush=True)
        next(line for line in game.stdout if "End turn" in line)
        game.send_signal(signal.SIGINT)
        assert "Saved" in game.stdout.read()
        assert game.stderr.read() == ""
    assert len(saved(tmp_path / "machikoro-1.json").history) == 2


def test_a_language_file_is_spoken_and_named_in_the_command_to_go_on(run):
    shutil.copy(EXAMPLES / "reef_de.toml", "de.toml")
    out = run(
        "play", "Ann", "Bob", "--seed", "7", "--lang", "de.toml", typed="1\nkaufe Algenfeld\n"
    )
    assert "Ann würfelt 3" in out
    assert "Ann builds Algenfeld" in out
    assert out.endswith("machikoro play --resume machikoro-1.json --lang de.toml\n")
    assert "Ann rolls 3" in run("replay", "machikoro-1.json")
    assert "Muschelbar" in run("cards", "cafe", "--lang", "de.toml")
    assert "cafe: Muschelbar" in run("cards", "muschelbar", "--lang", "de.toml")
