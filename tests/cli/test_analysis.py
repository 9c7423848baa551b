"""Hints, the expert's seat, reviews and all of ``train`` that comes before the training."""

import json
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

import machikoro as mk
from machikoro import analysis, arena, display
from machikoro.analysis.margins import MARGINS

HOUSE = 'extends = "base"\ncards.ranch.cost = 2'
QUOTE = '"' if os.name == "nt" else "'"


def save(game, name="game.json", **tags):
    game.tags.update(tags)
    Path(name).write_text(mk.dumps(game))


def saved(name="machikoro-1.json"):
    return mk.loads(Path(name).read_text())


def bundled(name):
    return str(Path(analysis.__file__).with_name("weights") / f"{name}.evaluator")


@pytest.mark.parametrize(("lang", "key"), [("en", "h"), ("en", "HINT"), ("ru", "р")])
def test_a_hint_gives_the_best_move_and_plays_nothing(run, lang, key):
    out = run("play", "Ann", "Bob", "--seed", "7", "--lang", lang, typed=f"1\n{key}\n")
    assert display.describe(analysis.advise(saved().state)[0], lang=lang) in out
    assert len(saved().history) == 2


def test_there_is_no_hint_for_the_dice(run):
    save(mk.Game(manual_chance=True))
    assert "nothing to advise" in run("play", "--resume", "game.json", typed="1\nh\n")


def test_under_house_rules_each_command_says_how_to_train(run):
    Path("my house.toml").write_text(HOUSE)
    rules, command = (
        ("--rules", "my house.toml"),
        f"machikoro train {QUOTE}my house.toml{QUOTE} --players 3\n",
    )
    assert run("play", "Ann", "Bob", "expert", *rules, status=2).endswith(command)
    assert run("simulate", "expert", "greedy", "greedy", *rules, status=2).endswith(command)
    assert not Path("machikoro-1.json").exists()
    assert "machikoro train machikoro-1.json\n" in run("play", "Ann", "Bob", *rules, typed="h\n1\n")
    assert saved().history, "the game goes on"
    assert run("review", "machikoro-1.json", status=2).endswith("train machikoro-1.json\n")


def test_the_expert_takes_a_seat_and_keeps_it_in_a_resumed_game(run):
    assert "Bots: expert" in run("play", "Ann", "expert", "--seed", "7", typed="1\nend\n")
    assert "Bots: expert" in run("play", "--resume", "machikoro-1.json", typed="1\nend\n")
    assert saved().turns == 4
    assert analysis.review(saved()).mistakes[1] == ()


def test_a_person_called_expert_in_an_older_save_stays_a_person(run):
    save(mk.Game(), seats=json.dumps(["expert", "Ann"]), lang="en")
    for _ in range(2):
        assert "Bots: none" in run("play", "--resume", "game.json")
    assert saved("game.json").history == ()


def test_an_evaluator_must_fit_before_anything_starts(run):
    save(mk.Game())
    for command in (["play"], ["review", "game.json"], ["simulate", "expert", "greedy"]):
        error = run(*command, "--evaluator", bundled("online-3"), status=2)
        assert "online-3.evaluator: the evaluator was trained for 3 players" in error
        assert "not an evaluator" in run(*command, "--evaluator", "game.json", status=2)
    assert "not playing" in run("simulate", "--evaluator", bundled("online-2"), status=2)
    assert not Path("machikoro-1.json").exists()


def test_review_prints_and_draws_a_save_with_its_names_and_language(run):
    game, names = arena.play_game(["greedy", "random"], "base", max_turns=8), ["Аня", "<Боря>"]
    save(game, seats=json.dumps(names), lang="ru")
    out = run("review", "game.json", "--svg", "game.svg")
    assert out == display.describe(analysis.review(game), lang="ru", names=names) + "\n"
    assert "<Боря>" in ElementTree.parse("game.svg").getroot().itertext()
    assert "luck" in run("review", "game.json", "--lang", "en")


def test_review_does_not_draw_over_the_save(run):
    save(mk.Game())
    assert "is not a chart" in run("review", "game.json", "--svg", "./game.json", status=2)
    assert "no such folder" in run("review", "game.json", "--svg", "a/b.svg", status=2)
    assert saved("game.json").history == ()


@pytest.mark.parametrize(
    ("output", "error"),
    [("a/b", "no such folder"), (".", "it is a folder"), ("house.toml", "is not an evaluator")],
)
def test_train_checks_its_destination_first(run, output, error):
    Path("house.toml").write_text(HOUSE)
    assert error in run("train", "house.toml", "--output", output, status=2)
    assert Path("house.toml").read_text() == HOUSE


def test_a_loss_keeps_its_minus_sign_in_a_file(run, monkeypatch):
    save(arena.play_game(["random", "random"], max_turns=8))
    with Path("out.txt").open("w", encoding="ascii") as out, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", out)
        run("review", "game.json")
    assert "own choices −" in Path("out.txt").read_text("utf-8")


@pytest.mark.parametrize("idea", ["h ranch", "hint  buy a ranch", "H 2", "р ферма"])
def test_a_hint_rates_the_players_own_idea_and_plays_nothing(run, idea):
    out = run("play", "Ann", "Bob", "--seed", "7", typed=f"1\n{idea}\nh mine\nh moon\n")
    (ranch,) = (
        each for each in analysis.advise(saved().state) if str(each.action) == "build ranch"
    )
    assert display.describe(ranch) in out
    assert "Mine costs 6 coins" in out
    assert len(saved().history) == 2


def test_review_lists_every_mistake_or_shows_one_turn(run):
    game = arena.play_game(["random", "random"], "base", max_turns=14)
    save(game)
    mistakes = [mistake for own in analysis.review(game).mistakes for mistake in own]
    assert len(mistakes) > 4
    out = run("review", "game.json", "--all")
    assert [mistake for mistake in mistakes if display.describe(mistake) not in out] == [
        mistake for mistake in mistakes if mistake.loss <= MARGINS["base"][0] / 100
    ]

    worst, out = mistakes[0], run("review", "game.json", "--turn", str(mistakes[0].turn))
    advice = {each.action: display.describe([each]) for each in analysis.advise(worst.state)}
    assert display.describe(worst.state) in out
    assert f"\n  {advice[worst.best]}\n" in out
    assert f"\n  Played: {advice[worst.action]}\n" in out
    assert "from 1 to 14, not 15" in run("review", "game.json", "--turn", "15", status=2)
