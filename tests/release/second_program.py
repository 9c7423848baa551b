"""A program written against the second release. Edit it only to take an upgrade step.

It uses what that release added, in the way that ``program.py`` uses the first.
"""

import contextlib
import json
import random
import tempfile
from pathlib import Path

import machikoro as mk
from machikoro import analysis, arena, bots, display, odds
from tests.release.program import (
    Fields,
    builder,
    client_view,
    fields,
    raised,
    run,
    seen,
    types,
    upgraded,
)

DATA = Path(__file__).parents[1] / "data" / "release" / "9de319a"
HOUSE_RULES = DATA / "saturday.toml"
EVALUATOR = DATA / "saturday-3.evaluator"


def robin_hood(state, owner, copies):
    richest = max(range(state.players), key=state.coins.__getitem__)
    return [] if richest == owner else [(richest, owner, 2 * copies)]


ROBIN_HOOD = mk.effects.Custom(name="robin_hood", pay=robin_hood)


def data(thing):
    """Return `to_dict` with every table free to gain keys."""
    return json.loads(json.dumps(mk.to_dict(thing)), object_hook=Fields)


def house_game(turns):
    game = mk.Game(3, upgraded(HOUSE_RULES), seed=7)
    while game.turns < turns:
        game.play(builder(game.state, None))
    return game


def newer_rules():
    rules = mk.load_rules(HOUSE_RULES)
    yield "file", data(rules)
    yield "start", (mk.new_game(3, rules).coins, len(mk.Game(2, rules, 1).state.market))
    with tempfile.TemporaryDirectory() as folder:
        for encoding in ("utf-8-sig", "utf-16", "utf-32"):
            path = Path(folder, "rules.toml")
            path.write_text(HOUSE_RULES.read_text("utf-8"), encoding, newline="\r\n")
            yield encoding, mk.load_rules(path) == rules
    custom = rules.replace(cards={"bakery": {"effect": ROBIN_HOOD}})
    yield "custom", mk.resolve_roll(mk.position([1, 5], [{"bakery": 2}, {}], custom), [2])[0].coins


def outside_the_turn():
    game = mk.Game(3, upgraded("deluxe"), seed=7)
    events = game.adjust(seat=1, coins=4, add=["winery:closed"], remove={"bakery": 1})
    yield "adjusted", [data(event) for event in (*events, *game.resign(seat=0))]
    yield "history", [data(step) for step in game.history[-2:]]
    yield "state", (seen(game.state), game.state.resigned, mk.standings(state=game.state))
    yield "summary", fields(game.summary()[1][None], "earned paid forgiven built")
    state = mk.adjust(state=game.state, seat=2, coins=-1).state
    yield "won", (state.coins, mk.resign(state=state, seat=1).state.winner)
    yield "refused", [raised(game.play, words) for words in ("resign 1", "adjust 1 +1")]


def talking_to_clients():
    cities = [["bakery", "shopping_mall", "tv_station"], ["cafe", "sushi_bar"]]
    state = mk.position([1, 9], cities, upgraded("harbor"), market={"mine": 1})
    for face in (1, 3):
        yield f"explained {face}", list(map(data, mk.explain_roll(state=state, dice=[face], add=0)))
    asking = mk.resolve_roll(state, [6]).state
    yield (
        "state",
        (client_view(asking), mk.from_dict(data=mk.to_dict(asking), rules="harbor").phase),
    )
    yield "things", [data(mk.Swap(1, "cafe")), data(mk.why_not(state, "roll 2"))["reason"]]
    yield "schema", Fields(dict.fromkeys(mk.json_schema()["$defs"]))
    yield "typed", display.parse(text="Bob", state=asking, lang="en", names=["Ann", "Bob"])
    yield "refill", mk.position([0, 0], state.cities, "harbor", refill=True).phase
    yield "value", odds.card_value(state, "mine", dice_count=2).per_round


def chances_and_advice():
    evaluator = analysis.Evaluator.load(path=EVALUATOR)
    yield "evaluator", fields(evaluator, "rules_name players")
    for turns in (0, 7, 20, 45):
        state = house_game(turns).state
        yield f"after {turns}", analysis.win_chances(state=state, evaluator=evaluator)
    yield "resigned", analysis.win_chances(mk.resign(state, 1).state, evaluator=evaluator)
    state = mk.resolve_roll(state, [1]).state
    advice = analysis.advise(state=state, evaluator=evaluator)
    yield "advice", (len(advice), {str(each.action) for each in advice}, advice[0].win_chance < 1)
    review = analysis.review(game=house_game(9), evaluator=evaluator)
    yield "review", types(fields(review, "chances luck mistakes gifts outside given_up drift"))
    mistake = analysis.Mistake(1, state, mk.End(), mk.Build("ranch"), 0.25)
    things = (advice[0], advice[:2], review, mistake, mk.standings(state))
    yield "words", [bool(display.describe(thing)) for thing in things]
    yield "picture", "<svg" in display.svg(review)
    expert = bots.Expert(evaluator=evaluator)
    yield "expert", expert(state, random.Random(0)) in mk.legal_actions(state)
    yield "refused", raised(analysis.win_chances, state)
    yield "seats", sum(arena.match(["expert", builder], "base", games=1).wins_by_seat)


def newer_commands():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        house = ("--rules", HOUSE_RULES, "--evaluator", EVALUATOR)
        new = ("play", "Ann", "expert", "Bob", "--seed", 7, "--save", "a.json", *house)
        yield "play", run(*new, typed="h\nroll\nhint\nend\nq\n")
        yield "review", run("review", "a.json", "--svg", "a.svg", "--lang", "ru", *house[2:])
        yield "picture", Path("a.svg").read_text("utf-8").startswith("<svg")
        seats = ("expert", "greedy", "random")
        yield "simulate", run("simulate", *seats, "--games", 1, "--max-turns", 9, *house)


def training():
    from machikoro import fast

    rules, told = mk.load_rules(HOUSE_RULES), []
    evaluator = fast.train(rules=rules, players=2, seed=1, turns=500, progress=told.append)
    yield "trained", (fields(evaluator, "rules_name players"), told[-1])
    result = arena.balance(rules, card="kiosk", players=2, seed=1, turns=500, games=4)
    yield "balance", types(fields(result, "card cost players games wins built advantage interval"))
    batch = fast.Batch("base", 2, games=2, auto_reset=True, skip_forced=True).copy([0, 0], seed=1)
    yield "batch", (batch.look_ahead().shape[1], batch.bot_actions(bot="greedy").shape)
    yield "slices", batch.observation_slices["market"].start
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        effort = ("--players", 2, "--seed", 1, "--turns", 500)
        yield "train", run("train", HOUSE_RULES, *effort, "--output", "a.evaluator")[:2]
        costs = ("--costs", "1-2", "--games", 4)
        yield "balance command", run("balance", HOUSE_RULES, "kiosk", *costs, *effort)[:2]


CORE = (newer_rules, outside_the_turn, talking_to_clients, chances_and_advice, newer_commands)
EXTRAS = (training,)
