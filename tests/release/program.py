"""A program written against the first release. Edit it only to take an upgrade step.

Each part yields what it saw, under a label. It leaves out whatever ``docs/compatibility.rst`` says
may change: of wording, pictures and the play of ``greedy`` it keeps only the type.
"""

import contextlib
import csv
import enum
import io
import json
import random
import sys
import tempfile
from collections.abc import Mapping, Set
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import machikoro as mk
from machikoro import arena, bots, display, effects, odds
from machikoro.cli import main

DATA = Path(__file__).parents[1] / "data" / "release" / "40db992"
HOUSE_RULES = DATA / "friday_night.toml"
RULESETS = ("online", "base", "harbor", "millionaires_row", "deluxe", "machi_koro_2")
EVENTS = (
    *(mk.Built, mk.CardMoved, mk.CardsClosed, mk.CardsOpened, mk.Demolished, mk.Drawn),
    *(mk.Invested, mk.Payment, mk.RollRaised, mk.Rolled, mk.TurnStarted, mk.Won),
)
OPTIONS = """name direction free_coin income_order landmarks_in_market landmarks_to_win market
    must_trade opening_rounds purple_row reroll_any_dice starting_city starting_coins two_dice
    unique_purple"""
STATE = """active asking coins deck dice dice_to_land extra_turn is_chance is_opening is_over market
    offered phase players total winner"""


def plain(value):
    """Return a value as JSON data that keeps its type. Only `Fields` stays a table."""
    match value:
        case Fields():
            return {key: plain(item) for key, item in value.items()}
        case enum.Enum() | Fraction() | mk.Action():
            return f"{type(value).__name__}: {value}"
        case Mapping():
            return ["mapping", *([plain(key), plain(item)] for key, item in value.items())]
        case Set():
            return ["set", *sorted(value)]
        case tuple():
            return ["tuple", *map(plain, value)]
        case list():
            return list(map(plain, value))
        case float():
            return round(value, 9)
    return value


class Fields(dict):
    """A record to which a later release may add keys."""


def fields(thing, names):
    return Fields({name: getattr(thing, name) for name in names.split()})


def types(data):
    return Fields(
        {
            key: "mapping" if isinstance(value, Mapping) else type(value).__name__
            for key, value in data.items()
        }
    )


def client_view(state):
    data = mk.to_dict(state)
    return Fields(data, cities=[Fields(city) for city in data["cities"]])


def seen(state):
    cities = [fields(city, "establishments closed landmarks invested") for city in state.cities]
    legal = None if state.is_chance else mk.legal_actions(state)
    return Fields(fields(state, STATE), cities=cities, legal=legal)


def told(events):
    return [Fields(mk.to_dict(event)) for event in events if isinstance(event, EVENTS)]


def raised(call, *args, **kwargs):
    """Return which of the released errors a call raises."""
    kinds = (mk.IllegalActionError, mk.RulesError, mk.SaveError, arena.BotError)
    try:
        call(*args, **kwargs)
    except mk.MachiKoroError as error:
        return [kind.__name__ for kind in kinds if isinstance(error, kind)]
    return "nothing"


def upgraded(source):
    """Take the upgrade step that the changelog gives for 1.1.0."""
    return mk.load_rules(source, spare_purples=False)


def builder(state, rng):
    """Play a bot that always builds if it can, and does not depend on `rng`."""
    actions = mk.legal_actions(state)
    builds = [action for action in actions if isinstance(action, mk.Build)]
    landmarks = [build for build in builds if build.card in state.rules.landmarks]
    choices = landmarks or builds or actions
    return choices[sum(state.coins) % len(choices)]


def rules_and_cards():
    yield "constants", (mk.MIN_PLAYERS, mk.MAX_PLAYERS, mk.RULESETS[:6])
    for name in RULESETS:
        rules = mk.load_rules(source=name)
        yield name, fields(rules, OPTIONS)
        cards = rules.establishments.values()
        figures = [
            (card.id, card.color, card.icon, sorted(card.rolls), card.cost, card.copies)
            for card in cards
        ]
        yield f"{name} cards", figures
        yield f"{name} effects", [(card.effect.kind, card.grant, card.upkeep) for card in cards]
        landmarks = rules.landmarks.values()
        keys = "id cost costs catch_up shared trigger"
        yield f"{name} landmarks", [fields(card, keys) for card in landmarks]
    rules = mk.load_rules("deluxe", starting_coins=9).replace(cards={"mine": {"cost": 1}})
    yield "changed", (rules.starting_coins, rules.find(name="Шахта").cost)
    yield "alias", fields(rules.find("Private Club"), "id name names aliases")
    per = effects.Per(icons=(mk.Icon.ANIMAL,))
    yield "effect", rules.find("cheese_factory").effect == effects.Income(amount=3, per=per)
    yield "condition", rules.find("sushi_bar").effect.when == effects.Condition(owner_has="harbor")
    yield "unions", [isinstance(effects.Trade(), kind) for kind in (effects.Act, effects.Perk)]
    house = mk.load_rules(HOUSE_RULES)
    yield "file", (fields(house, OPTIONS), list(house.establishments), list(house.landmarks))
    yield "text", mk.parse_rules(text=HOUSE_RULES.read_text("utf-8")) == house
    yield "mistakes", [raised(mk.parse_rules, "coins = ["), raised(rules.replace, market="x")]


def income_and_debts():
    for direction in (mk.Direction.CLOCKWISE, "counterclockwise"):
        result = mk.settle_debts(
            coins=[3, 0, 0], debtor=0, claims={1: 2, 2: 2}, direction=direction
        )
        keys = "payer payee creditor card owed paid forgiven"
        yield f"debts {direction}", (result.coins, [fields(each, keys) for each in result.payments])
    cities = [
        ["train_station", "harbor", "shopping_mall", "bakery", "stadium", "tax_office", "mine"],
        ["cafe", "family_restaurant", "shopping_mall", "ranch"],
        ["cafe", "tuna_boat", "harbor", "apple_orchard"],
    ]
    for name in ("online", "deluxe"):
        state = mk.position(coins=[3, 11, 0], cities=cities, rules=upgraded(name), active=0)
        for dice in [(2,), (3,), (3, 3), (4, 5), (4, 6)]:
            after, events = mk.resolve_roll(state=state, dice=dice)
            yield f"{name} {dice}", (after.coins, after.phase, told(events))
    after = mk.resolve_roll(state, (4, 6), add=2)
    yield "raised", (seen(after.state), told(after.events), client_view(after.state))
    yield "chance", list(mk.chance_outcomes(after.state))
    yield "sample", isinstance(mk.sample_chance(after.state, rng=random.Random(1)), mk.Dice)
    yield "expected", odds.expected_change(state, dice_count=2)
    yield "distribution", odds.distribution(state, dice_count=1, seat=1)
    value = odds.card_value(state, card="ranch", seat=2)
    yield "value", fields(value, "per_round price rounds_to_pay")


def actions_and_refusals():
    state = mk.position(
        [4, 0], [["winery:closed"], []], upgraded("deluxe"), invested=[1, 0], market={"mine": 2}
    )
    yield "position", seen(state)
    state = mk.apply(mk.apply(state, mk.Roll(count=1)).state, action=mk.Dice((1,))).state
    for action in ("build mine", "build cafe", "build moon", "roll 1", "invest", "fly"):
        refusal = mk.why_not(state, action=action)
        yield action, fields(refusal, "reason seat card price coins")
        yield f"{action} as data", types(mk.to_dict(refusal))
    yield "allowed", (mk.why_not(state, "end"), mk.price(state, card="mine", seat=1))
    yield "refused", (raised(mk.apply, state, "keep"), raised(mk.new_game, players=6))
    yield "all", [str(action) for action in mk.all_actions(rules="deluxe", players=2)]
    yield "parsed", mk.parse_action(text="swap 1 winery:closed") == mk.Swap(1, "winery", True)


def whole_games():
    for players, name in enumerate(RULESETS):
        game = mk.Game(players=2 + players % 4, rules=upgraded(name), seed=7)
        while not game.state.is_over and game.turns < 300:
            game.play(builder(game.state, None), seat=game.state.active, step=game.step)
        yield name, (game.turns, game.step, len(game.history), seen(game.state))
        events = [event for _, transition in game.replay() for event in told(transition.events)]
        yield f"{name} events", list({event["type"]: event for event in events}.values())
    game = mk.Game.from_state(mk.new_game(2), seed=1, manual_chance=True)
    yield "manual", (game.play("roll 1"), told(game.play("dice 2")), game.legal_actions)
    yield "stale", (raised(game.play, "end", step=1), raised(game.play, "end", seat=1))
    game.undo()
    game.tags["table"] = "kitchen"
    loaded = mk.loads(text=mk.dumps(game=game))
    yield "loaded", fields(loaded, "history seed manual_chance step tags turns")
    yield "same", (loaded.state == game.state, loaded.start == game.start, raised(mk.loads, "{}"))


def text_and_pictures():
    state, rules, names = mk.new_game(2), mk.load_rules(), ["Ann", "Bob"]
    mine, things = rules.find("mine"), (state, mk.Won(1), mk.why_not(state, "end"))
    yield "languages", {"en", "ru"} <= set(display.LANGUAGES)
    for lang in ("en", "ru"):
        texts = [
            display.card_name(card=mine, lang=lang),
            display.card_text(card=mine, rules=rules, lang=lang),
            display.label(action=mk.Take(1), rules="online", lang=lang, names=names),
            display.player_name(seat=1, lang=lang, names=names),
            display.prompt(state=state, lang=lang, names=names),
            *(display.describe(thing, rules=rules, lang=lang, names=names) for thing in things),
        ]
        yield lang, [isinstance(text, str) and bool(text) for text in texts]
    pictures = [display.svg(thing=mine, closed=True), display.svg(state, lang="ru", names=names)]
    yield "pictures", [isinstance(each, display.Svg) and "<svg" in each for each in pictures]


def bots_and_matches():
    state, ranches = mk.new_game(2), bots.BuyList.parse(text="ranch 6, train_station", name="cows")
    yield "buy list", (ranches.cards, ranches.name, ranches == bots.BuyList(ranches.cards, "cows"))
    yield "names", {"random", "greedy"} <= set(bots.available())
    for bot in ("random", "greedy"):
        yield bot, bots.get(name=bot)(state, random.Random(0))
    game = arena.play_game(bots=[builder, builder], rules="base", seed=3, max_turns=20)
    yield "game", (game.turns, game.step, game.state.coins)
    played = []
    with ThreadPoolExecutor(1) as pool:
        options = {"max_turns": 500, "executor": pool, "progress": played.append, "compiled": False}
        result = arena.match(bots=[builder, builder], rules="base", games=2, seed=1, **options)
    keys = "names games wins unfinished lengths built earned win_rates intervals mean_turns"
    yield "match", (types(fields(result, keys)), sum(result.wins), list(result.built), played[-1])
    yield "failure", raised(arena.play_game, [lambda state, rng: mk.Keep(), "random"])


def run(*words, typed=""):
    """Return a command's exit status, and whether it wrote any output and any error."""
    out, err, keyboard = io.StringIO(), io.StringIO(), sys.stdin
    sys.stdin = io.StringIO(typed)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            status = main([str(word) for word in words])
    except SystemExit as stop:
        status = stop.code
    finally:
        sys.stdin = keyboard
    return status, bool(out.getvalue()), bool(err.getvalue())


def command_line():
    common = ("--rules", "base", "--lang", "ru")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield "version", (run("--version"), run("--help"))
        yield "demo", run("demo", "--players", 2, "--seed", 7, *common)
        yield "cards", (run("cards"), run("cards", "mine", "TV Station", *common))
        yield "check", run("check", HOUSE_RULES, "--lang", "ru")
        new = ("play", "Ann", "Bob", "--seed", 7, "--save", "a.json", *common)
        yield "play", run(*new, typed="1\nt\nc\nranch\nu\nbakery\nend\nq\n")
        yield "resume", run("play", "--resume", "a.json", "--lang", "en", typed="roll 1\n")
        game = mk.loads(Path("a.json").read_text("utf-8"))
        yield "saved", (game.history, game.seed, game.rules.name, Fields(game.tags))
        yield "default save", (run("play"), Path("machikoro-1.json").exists())
        yield "replay", run("replay", "a.json", "--lang", "ru")
        mistakes = [new, ["replay", "b.json"], ["cards", "moon"], ["check", "a.json"], ["--x"]]
        yield "mistakes", [run(*words) for words in mistakes]

        seats = ("greedy", "ranch 6, train_station", "random", f"{__name__}:builder")
        flags = ("--games", 2, "--seed", 5, "--max-turns", 400, "--workers", 1, "--engine", "core")
        files = ("--json", "out.json", "--csv", "out.csv")
        yield "simulate", run("simulate", *seats, *flags, *files, *common)
        yield "auto", run("simulate", "random", seats[-1], "--games", 1, "--engine", "auto")
        data = json.loads(Path("out.json").read_text("utf-8"))
        yield "json", (types(data), [data[key] for key in ("rules", "seed", "engine", "games")])
        rows = list(csv.DictReader(Path("out.csv").read_text("utf-8").splitlines()))
        yield "csv columns", list(rows[0])[:9]
        yield "csv rows", [(row["kind"], row["id"]) for row in rows]


def compiled_engine():
    from machikoro import fast

    def arrays(thing, names):
        return [(str(array.dtype), array.shape) for array in fields(thing, names).values()]

    start = mk.position([5, 1], [["mine", "train_station"], ["cafe"]])
    results = fast.simulate(
        rules="online", players=["greedy", "random"], games=3, seed=1, threads=1, start=start
    )
    yield "results", (arrays(results, "winners turns"), list(results.built), list(results.earned))
    batch = fast.Batch(rules="online", players=2, games=3, seed=1, max_turns=50)
    batch.set_state(game=1, state=start)
    step = batch.observe()
    yield "batch", (len(batch), batch.actions, batch.state(game=1) == start)
    yield "observation", (step.observations[1].tolist(), step.masks[1].nonzero()[0].tolist())
    step = batch.step(actions=step.masks.argmax(axis=1))
    yield "step", arrays(step, "observations masks active rewards terminated truncated")
    yield "reset", (len(batch.reset(where=[True, False, False])), batch.state(0) == mk.new_game(2))
    yield "search", bots.Search(playouts=2)(start, random.Random(0)) in mk.legal_actions(start)
    yield "command", run("simulate", "--games", 2, "--engine", "fast", "--workers", 2)


def environments():
    from machikoro import envs

    cities = [["mine", "winery:closed"], ["cafe", "harbor"], ["tech_startup"]]
    rules = upgraded("deluxe")
    state = mk.position([5, 1, 9], cities, rules, 1, invested=[0, 0, 2], market={"ranch": 2})
    state, encoding = mk.resolve_roll(state, (3,)).state, envs.Encoding(rules=rules, players=3)
    yield "version", (envs.OBSERVATION_VERSION, encoding.observation_length, encoding.actions)
    yield "observation", encoding.observe(state, seat=2).tolist()
    yield "mask", encoding.mask(state).nonzero()[0].tolist()
    yield "index", encoding.action(state, index=encoding.index(state, action="take 0"))
    env = envs.pettingzoo_env(players=2, rules="base", max_turns=9, render_mode="ansi")
    env.reset(seed=1)
    yield "pettingzoo", (env.agents, sorted(env.last()[0]), isinstance(env.render(), str))
    env = envs.gymnasium_env(opponents=["random"], rules="base", seat=0, max_turns=9)
    yield "gymnasium", (env.reset(seed=1)[0].tolist(), env.action_masks().nonzero()[0].tolist())
    game = envs.openspiel_game(players=2, rules="base", max_turns=9)
    yield "openspiel", (game.num_distinct_actions(), game.new_initial_state().legal_actions())


CORE = (
    *(rules_and_cards, income_and_debts, actions_and_refusals, whole_games),
    *(text_and_pictures, bots_and_matches, command_line),
)
EXTRAS = (compiled_engine, environments)
