"""A program written against 1.2.0. Edit it only to take an upgrade step.

It uses what that release added, in the way that ``program.py`` uses the first. `files` and `saves`
make what the recorder stores beside its output.
"""

import json
import random
import re
import shutil
import subprocess
import sys
from copy import copy
from pathlib import Path

import machikoro as mk
from machikoro import analysis, display, odds
from tests.release.program import builder, fields, raised, run, types
from tests.scenes import any_action

DATA = Path(__file__).parents[1] / "data" / "release" / "b80d5be"
EVALUATOR = DATA / "base-3.evaluator"
WHOLE_LANGUAGES = (DATA / "en.toml", DATA / "ru.toml")
SAMPLE_LOG, GAME_LOG = DATA / "turns.jsonl", DATA / "game.jsonl"
CHECKER = Path(__file__).parents[2] / "examples" / "check_your_engine.py"


def files(folder):
    package = Path(mk.__file__).parent
    shutil.copy(package / "analysis" / "weights" / EVALUATOR.name, folder)
    shutil.copy(package.parents[1] / "examples" / SAMPLE_LOG.name, folder)
    for language in WHOLE_LANGUAGES:
        shutil.copy(package / "display" / "languages" / language.name, folder)
    lines = (json.dumps(turn) + "\n" for turn in _logged_turns())
    (folder / GAME_LOG.name).write_text("".join(lines), "utf-8")


def _logged_turns():
    """Yield a third of a random game's turns, with ids in capitals and a key of the user's own."""
    state, rng = mk.new_game(3), random.Random(2)
    while not state.is_over:
        start = state
        while state.phase is not mk.Phase.BUILD:
            state = mk.apply(state, any_action(state, rng)).state
        if rng.randrange(3) == 0:
            cities = [
                {**c.establishments, **dict.fromkeys(sorted(c.landmarks), 1)} for c in start.cities
            ]
            yield {
                "table": "Friday",
                "cities": [{card.upper(): n for card, n in city.items()} for city in cities],
                "before": start.coins,
                "roller": start.active,
                "dice": state.dice,
                "add": state.total - sum(state.dice),
                "after": state.coins,
            }
        while state.phase is not mk.Phase.ROLL and not state.is_over:
            state = mk.apply(state, any_action(state, rng)).state


def saves():
    for rules in mk.RULESETS:
        game = mk.Game(3, rules, seed=12)
        for turns in (0, 40):
            while game.turns < turns and not game.state.is_over:
                game.play(builder(game.state, None))
            yield f"{game.rules.name} for 3, turn {turns}", copy(game)


def default_dice():
    for city in (["ranch"], ["ranch", "train_station"]):
        state = mk.position([1, 0], [city, ["cafe", "mine"]])
        yield " ".join(city), (odds.distribution(state), odds.expected_change(state))


def pasted_house_rules():
    state = mk.position([3, 0], [["cafe"], []], mk.load_rules("base", cards={"cafe": {"cost": 3}}))
    yield "pasted", eval(repr(state)) == state


def whole_languages():
    threatened = mk.position(
        [2, 20],
        [[], ["mine", "train_station", "shopping_mall", "amusement_park"]],
        "base",
        phase="build",
    )
    for path in WHOLE_LANGUAGES:
        language = display.load_language(path)
        hint = display.describe(analysis.advise(threatened), lang=language)
        yield (
            language.code,
            (isinstance(language, display.Language), bool(hint), run("check", path)),
        )


def a_retrained_evaluator():
    evaluator = analysis.Evaluator.load(EVALUATOR)
    yield "evaluator", fields(evaluator, "rules_name players")
    yield "chances", analysis.win_chances(mk.new_game(3, "base"), evaluator=evaluator)
    yield "other rules", raised(analysis.win_chances, mk.new_game(3), evaluator=evaluator)


def logs_of_turns():
    for log in (SAMPLE_LOG, GAME_LOG):
        done = subprocess.run([sys.executable, CHECKER, log], capture_output=True, check=False)
        agreed = re.search(rb"(\d+) of (\d+) turns agree", done.stdout)
        yield log.name, (done.returncode, *map(int, agreed.groups()))


def an_exported_rollout():
    from machikoro import fast

    state = mk.position([3, 3], [["bakery"], ["bakery"]], "base", phase="build")
    (result,) = fast.rollout(state, ["end"], games=2)
    yield "result", (isinstance(result, fast.Rollout), types(mk.to_dict(result)))


CORE = (default_dice, pasted_house_rules, whole_languages, a_retrained_evaluator)
EXTRAS = (logs_of_turns, an_exported_rollout)
