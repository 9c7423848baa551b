"""A program written against 1.0.0. Edit it only to take an upgrade step.

It uses what that release added, in the way that ``program.py`` uses the first. `files` and `saves`
make what the recorder stores beside its output.
"""

import random
from copy import copy
from pathlib import Path

import machikoro as mk
from machikoro import analysis, arena, display
from tests.release.program import Fields, builder, fields, raised, seen, types
from tests.release.second_program import data
from tests.scenes import any_action

DATA = Path(__file__).parents[1] / "data" / "release" / "ded15dd"
HOUSE_RULES = DATA / "sunday.toml"
EVALUATOR = DATA / "sunday-2.evaluator"

SUNDAY = """\
extends = "harbor"
name = "Sunday"

[cards.food_court]
name = "Food Court"
color = "green"
rolls = [4, 5]
cost = 3
icon = "shop"
effect = { kind = "income", amount = 1, per = { colors = ["red"] } }

[cards.dairy]
name = "Dairy"
color = "blue"
rolls = [3]
cost = 2
icon = "factory"
effect = { kind = "income", amount = 2, when = { owner_has = "ranch", owner_landmarks_from = 1 } }
"""
CITIES = [["food_court", "cafe", "cafe", "stadium"], ["dairy", "ranch", "harbor", "bakery"]]
MARKET = {"mine": 1, "ranch": 2, "stadium": 1, "dairy": 3}


def files(folder):
    (rules := folder / HOUSE_RULES.name).write_text(SUNDAY, "utf-8")
    mk.fast.train(mk.load_rules(rules), 2, turns=100_000).save(folder / EVALUATOR.name)


def saves():
    """Yield a name and a game: of format 3 in every phase, and of the editions with a deck."""
    newer = mk.load_rules("deluxe", cards=mk.parse_rules(SUNDAY).establishments)
    found, rng = {}, random.Random(0)
    for seed in range(1000):
        game = mk.Game(2 + seed % 4, newer, seed, manual_chance=True)
        while not game.state.is_over and len(found) < len(mk.Phase):
            game.play(any_action(game.state, rng))
            if game.turns >= 30:
                found.setdefault(game.state.phase, game.state)
    for phase, state in sorted(found.items()):
        yield f"{phase}, start", mk.Game.from_state(state, 1, manual_chance=True)
    building = mk.position([9, 2], [["mine"], ["cafe"]], phase="build")
    yield "no dice shown", mk.Game.from_state(building, 2)

    for rules in ("harbor", "millionaires_row", "deluxe", mk.parse_rules(SUNDAY)):
        for players in (2, 5):
            game = mk.Game(players, rules, seed=players)
            for turns in (0, 25, 60):
                while game.turns < turns and not game.state.is_over:
                    game.play(builder(game.state, None))
                yield f"{game.rules.name} for {players}, turn {turns}", copy(game)
    for market in ({"stadium": 1, "ranch": 1}, {"ranch": 1}):
        start = mk.position(
            [6, 6], [["stadium", "tv_station"], ["tv_station"]], "harbor", market=market
        )
        yield f"Harbor with {', '.join(market)} on offer", mk.Game.from_state(start, 3)


def counting_and_conditions():
    rules = mk.load_rules(HOUSE_RULES)
    yield "cards", [data(rules.cards[card]) for card in ("food_court", "dairy")]
    state = mk.position([4, 0], CITIES, rules, market=MARKET)
    yield "coins", [mk.resolve_roll(state, [face]).state.coins for face in range(1, 7)]


def from_a_position():
    state = mk.position(coins=[9, 2], cities=[["mine"], ["cafe"]], phase="build")
    yield "building", seen(state)
    game = arena.play_game([builder, builder], seed=1, max_turns=9, start=state)
    yield "game", (game.turns, game.step, game.state.coins)
    result = arena.match([builder, builder], "online", games=2, start=state)
    yield "match", (result.games, sum(result.wins), sum(result.lengths.values()))


def catching_up():
    game = mk.Game(2, seed=7)
    game.play("roll 1")
    step = game.step
    game.play("build wheat_field")
    game.play("end")
    yield "missed", [action for action, _ in game.replay(since=step)]
    yield "stale", raised(game.replay, since=step + 1)
    review = analysis.review(game, excused=[step])
    yield "excused", (review.mistakes, types(mk.to_dict(review)))
    mistake = analysis.Mistake(1, game.state, mk.End(), mk.Build("ranch"), 0.25, step=step)
    yield "mistake", (mistake.step, types(mk.to_dict(mistake)))
    yield "advice", types(mk.to_dict(analysis.advise(game.state)[0]))
    yield "city", (data(game.state.cities[0]), data(game.summary()[0]["bakery"]))
    yield "schema", Fields(dict.fromkeys(mk.json_schema()["$defs"]))


def a_users_evaluator():
    evaluator, rules = analysis.Evaluator.load(EVALUATOR), mk.load_rules(HOUSE_RULES)
    yield "evaluator", fields(evaluator, "rules_name players")
    for phase in ("roll", "build"):
        state = mk.position([7, 3], CITIES, rules, market=MARKET, phase=phase)
        yield phase, analysis.win_chances(state, evaluator=evaluator)
    advice = analysis.advise(state, evaluator=evaluator)
    yield "advice", ({str(each.action) for each in advice}, bool(display.describe(advice[0])))


CORE = (counting_and_conditions, from_a_position, catching_up, a_users_evaluator)
EXTRAS = ()
