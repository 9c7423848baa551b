"""A program written against 1.1.0. Edit it only to take an upgrade step.

It uses what that release added, in the way that ``program.py`` uses the first. `files` and `saves`
make what the recorder stores beside its output.
"""

import contextlib
import json
import random
import shutil
import tempfile
from copy import copy
from pathlib import Path

import machikoro as mk
from machikoro import analysis, display
from tests.release.program import Fields, builder, fields, raised, run, seen, types
from tests.release.second_program import data
from tests.scenes import any_action

DATA = Path(__file__).parents[1] / "data" / "release" / "a798b18"
HOUSE_RULES = DATA / "monday.toml"
EVALUATOR = DATA / "monday-2.evaluator"
LANGUAGE = DATA / "reef_de.toml"
WHOLE_LANGUAGES = (DATA / "en.toml", DATA / "ru.toml")

MONDAY = """\
extends = "base"
name = "Monday"
market = "ten_piles"
spare_purples = true

[cards.cafe]
name = { de = "Kaffeehaus" }
cost = 3
"""
CITIES = [["stadium", "bakery"], ["stadium", "cafe", "cafe"]]
MARKET = {"mine": 1, "ranch": 2, "stadium": 1}


def files(folder):
    (rules := folder / HOUSE_RULES.name).write_text(MONDAY, "utf-8")
    mk.fast.train(mk.load_rules(rules), 2, turns=100_000).save(folder / EVALUATOR.name)
    package = Path(mk.__file__).parent
    shutil.copy(package.parents[1] / "examples" / LANGUAGE.name, folder)
    for language in WHOLE_LANGUAGES:  # The manual tells translators to start from a copy of these.
        shutil.copy(package / "display" / "languages" / language.name, folder)


def saves():
    """Yield a name and a game: of format 4 in every phase, and before and after a discard."""
    found, rng = {}, random.Random(0)
    for seed in range(1000):
        game = mk.Game(2 + seed % 4, "deluxe", seed, manual_chance=True)
        while not game.state.is_over and len(found) < len(mk.Phase):
            game.play(any_action(game.state, rng))
            if game.turns >= 30:
                found.setdefault(game.state.phase, game.state)
    for phase, state in sorted(found.items()):
        yield f"{phase}, start", mk.Game.from_state(state, 1, manual_chance=True)

    for rules in ("harbor", "millionaires_row", "deluxe", mk.parse_rules(MONDAY)):
        for players in (2, 5):
            game = mk.Game(players, rules, seed=players)
            for turns in (0, 25, 60):
                while game.turns < turns and not game.state.is_over:
                    game.play(builder(game.state, None))
                yield f"{game.rules.name} for {players}, turn {turns}", copy(game)
    game = mk.Game.from_state(
        mk.position([6, 6], CITIES, "harbor", market=MARKET, phase="build"), 3
    )
    yield "before a discard", copy(game)
    game.play("end")
    yield "after a discard", game


def spare_purple_cards():
    yield "editions", [mk.load_rules(name).spare_purples for name in mk.RULESETS]
    state = mk.position([6, 6], CITIES, mk.load_rules(HOUSE_RULES), market=MARKET, phase="build")
    state, events = mk.apply(state, "end")
    yield "discarded", [data(event) for event in events if isinstance(event, mk.Discarded)]
    yield "state", seen(state)
    yield "history", mk.Game(3, "harbor", seed=7).history


def in_your_own_game():
    settled = mk.settle_debts(coins=[3, 0, 0], debtor=0, claims={1: 2, 2: 2})
    yield "settled", (fields(settled, "coins paid forgiven"), data(settled))
    state = mk.position([3, 0], [["bakery"], ["cafe", "cafe"]], "base", active=1)
    yield "pasted", eval(repr(state)) == state
    yield "mappings", json.dumps([state.market, state.cities[1].establishments, settled.paid])
    yield "state", data(state)
    yield "words", [bool(display.describe(each)) for each in (settled, mk.resolve_roll(state, [3]))]
    yield "no market", raised(analysis.advise, mk.position([3, 0], [[], []], "harbor"))
    yield "schema", Fields(dict.fromkeys(mk.json_schema()["$defs"]))


def a_users_language():
    german, rules = display.load_language(path=LANGUAGE), mk.load_rules(HOUSE_RULES)
    yield "names", [display.card_name(rules.cards[card], german) for card in ("cafe", "bakery")]
    result = mk.resolve_roll(mk.position([2, 0], [["bakery"], ["cafe"]]), [3])
    yield "phrases", display.describe(result.events[0], "online", german)
    yield "label", display.label("end", lang=german)
    yield "typed", display.parse("Ich kaufe die Muschelbar", result.state, german)
    yield "picture", "Seetang" in display.svg(result.state, lang=german)
    for whole in map(display.load_language, WHOLE_LANGUAGES):
        yield display.label("end", lang=whole), display.describe(result, lang=whole)
    yield "command", run("cards", "cafe", "--lang", LANGUAGE)


def more_advice():
    evaluator, rules = analysis.Evaluator.load(EVALUATOR), mk.load_rules(HOUSE_RULES)
    yield "evaluator", fields(evaluator, "rules_name players")
    state = mk.position([7, 3], CITIES, rules, market=MARKET)
    yield "chances", analysis.win_chances(state, evaluator=evaluator)
    others = ({"market": "open"}, {"must_trade": True}, {"direction": "clockwise"})
    starts = [mk.Game(2, mk.load_rules("harbor", **options), seed=0).state for options in others]
    yield "rulings", [raised(analysis.advise, start) for start in starts]


def rollouts():
    from machikoro import fast

    state, told = mk.position([3, 3], [["bakery"], ["bakery"]], "base", phase="build"), []
    results = fast.rollout(
        state, actions=["end"], games=20, seed=1, evaluator=None, threads=2, progress=told.append
    )
    yield "result", types(fields(results[0], "action win_chance interval is_worse"))
    yield "data", (types(mk.to_dict(results[0])), bool(display.describe(results)), told[-1])
    yield "default", len(fast.rollout(state, games=1))
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        game = mk.Game.from_state(state, 1)
        game.play("end")
        Path("a.json").write_text(mk.dumps(game), "utf-8")
        yield "command", run("review", "a.json", "--rollout")[:2]


CORE = (spare_purple_cards, in_your_own_game, a_users_language, more_advice)
EXTRAS = (rollouts,)
