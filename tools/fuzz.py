"""Fuzzing a parser with Atheris: ``nox -s fuzz``. Only the library's own errors may come out."""

import contextlib
import json
import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["machikoro"]):
    import machikoro as mk
    from machikoro import bots, display, odds
    from machikoro.saves import games

ROOT = Path(__file__).parents[1]
SCRATCH = tempfile.TemporaryDirectory()


def play_on(game):
    """What has loaded must also play."""
    rng = random.Random(0)
    for _ in range(25):
        state = game.state
        if state.is_over:
            break
        game.play(
            mk.sample_chance(state, rng) if state.is_chance else rng.choice(game.legal_actions)
        )
    display.describe(game.state)


def samples_of_play():
    states, spellings = {}, {}
    for action, (state, _) in mk.arena.play_game(["random"] * 4, "deluxe", seed=3).replay():
        states[state.phase], spellings[action.verb] = state, str(action).encode()
    return list(states.values()), list(spellings.values())


STATES, SPELLINGS = samples_of_play()
BY_NAME = {rules.name: rules for rules in map(mk.load_rules, mk.RULESETS)}
LATEST_KEYS = """
extends = "online"
seat_bonus = [0, 1]
cards.cafe.effect.per = { colors = ["red", "blue"] }
cards.ranch.effect.when = { owner_has = "bakery", owner_landmarks_from = 1, doubles = false }
"""
AT_THE_BUILD_STEP = mk.position([5] * 3, [["cafe"]] * 3, mk.parse_rules(LATEST_KEYS), phase="build")


def actions(data):
    text = data.decode(errors="surrogateescape")
    for state in STATES:
        with contextlib.suppress(mk.IllegalActionError):
            mk.apply(state, text)


def rules(data):
    path = Path(SCRATCH.name, "rules.toml")
    path.write_bytes(data)
    try:
        loaded = mk.load_rules(path)
    except mk.RulesError:
        return
    play_on(mk.loads(mk.dumps(mk.Game(3, loaded, seed=0))))


def saves(data):
    # With a true checksum, an edit gets past loading and into play.
    with contextlib.suppress(ValueError, RecursionError, TypeError, AttributeError, KeyError):
        save = json.loads(data)
        del save["checksum"]
        data = json.dumps({**save, "checksum": games._checksum(save)})
    try:
        game = mk.loads(data)
    except mk.SaveError:
        return
    play_on(game)


def states(data):
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):
        return
    name = parsed.get("rules") if isinstance(parsed, dict) else None
    try:
        state = mk.from_dict(parsed, BY_NAME.get(str(name), "deluxe"))
    except mk.MachiKoroError:
        return
    assert mk.from_dict(mk.to_dict(state), state.rules) == state
    display.describe(state, lang="ru")
    display.svg(state)
    if not state.is_over and not state.is_chance:
        mk.apply(state, bots.get("greedy")(state, random.Random(0)))
    if state.phase is mk.Phase.ROLL:
        odds.expected_change(state, 1)
    play_on(mk.loads(mk.dumps(mk.Game.from_state(state, 0))))


def untidy_states():
    """Yield a state of each phase of some editions, and the same after a seat has left."""
    for name in ("deluxe", "machi_koro_2", "online"):
        game = mk.arena.play_game(["random"] * 3, name, seed=3)
        for state in {state.phase: state for _, (state, _) in game.replay()}.values():
            yield from [state] if state.is_over else [state, mk.resign(state, 1).state]


def corpus(parser):
    if parser == "states":
        return [json.dumps(mk.to_dict(state)).encode() for state in (*STATES, *untidy_states())]
    if parser == "actions":
        return SPELLINGS
    if parser == "rules":
        files = [*ROOT.glob("src/machikoro/rules/data/*.toml"), *ROOT.glob("examples/*.toml")]
        return [LATEST_KEYS.encode(), *(path.read_bytes() for path in files)]
    started = [mk.Game.from_state(state, 0, manual_chance=True) for state in STATES]
    played = [mk.arena.play_game(["random"] * 2, name, max_turns=4) for name in ("base", "harbor")]
    hosted = mk.Game.from_state(AT_THE_BUILD_STEP, 0)
    hosted.adjust(0, 2, add=["ranch"])
    hosted.resign(1)
    return [mk.dumps(game).encode() for game in (*started, *played, hosted)]


TOKEN = re.compile(rb'"[^"\n]*"|\w+|\W')
JUNK = [b"[]", b"{}", b"0", b"1", b"2", b"7", b"-1", b"1000000", b"true", b"false", b"null", b"1e9"]
JUNK += [b"9" * 100, b"9" * 1000]


def mutate(data, max_size, seed):
    """Mostly swap one token for another, which keeps the syntax and so reaches deeper."""
    rng, tokens = random.Random(seed), TOKEN.findall(data)
    words = [place for place, token in enumerate(tokens) if len(token) > 1 or token.isalnum()]
    if not words or rng.random() < 0.25:
        return atheris.Mutate(data, max_size)
    place = rng.choice(words[-300:] if rng.random() < 0.5 else words)
    tokens[place] = rng.choice(JUNK) if rng.random() < 0.5 else tokens[rng.choice(words)]
    return b"".join(tokens)[:max_size]


if __name__ == "__main__":
    name, folder = sys.argv[1], Path(SCRATCH.name, "corpus")
    folder.mkdir()
    for number, sample in enumerate(corpus(name)):
        (folder / str(number)).write_bytes(sample)
    argv = [sys.argv[0], str(folder), "-timeout=20", *sys.argv[2:]]
    target = {"actions": actions, "rules": rules, "saves": saves, "states": states}[name]
    atheris.Setup(argv, target, custom_mutator=mutate)
    atheris.Fuzz()
