"""Recording what a release does, and comparing with the record.

A record changes only when its program grows. Write it with that release, never with today's code::

    PYTHONPATH=<a checkout of the release>/src python -m tests.release.recording <its commit>
"""

import gzip
import json
import random
import sys
from copy import copy

import machikoro as mk
from tests.release import program
from tests.release.program import plain, seen

RELEASES = program.DATA.parent


def output_of(part):
    return {label: plain(value) for label, value in part()}


def _output_file(part):
    return sys.modules[part.__module__].DATA / f"{part.__name__}.json"


def recorded_output(part):
    return json.loads(_output_file(part).read_text("utf-8"))


def recorded_saves(commit):
    lines = gzip.decompress((RELEASES / commit / "saves.jsonl.gz").read_bytes()).splitlines()
    return list(map(json.loads, lines))


def differences(old, new, where="output"):
    """Yield where `new` departs from `old`, in value or in type. Tables may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, "<missing>"), f"{where}[{key!r}]")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif type(old) is not type(new) or old != new:
        yield f"{where} was {old!r}, and is {new!r}"


def standing(game):
    """Return all that a loaded game must have kept."""
    kept = program.fields(game, "step turns seed manual_chance tags history")
    return plain(program.Fields(kept, state=seen(game.state), start=seen(game.start)))


def _move(state, rng):
    if state.is_chance:
        return mk.sample_chance(state, rng)
    return rng.choice(mk.legal_actions(state))


def _games_in_every_phase(rules, wanted, *, manual_chance):
    found = {}
    for seed in range(1000):
        game, rng = (
            mk.Game(2 + seed % 4, rules, seed, manual_chance=manual_chance),
            random.Random(seed),
        )
        game.tags["note"] = "Пятница"
        while not game.state.is_over and game.turns < 400:
            game.play(_move(game.state, rng))
            if game.turns >= 30 and game.state.phase in wanted - found.keys():
                found[game.state.phase] = copy(game)
        if found.keys() == wanted:
            return sorted(found.items())
    raise AssertionError(f"never reached {wanted - found.keys()}")


def _entry(name, game):
    entry, rng = {"name": name, "save": mk.dumps(game), "loaded": standing(game)}, random.Random(0)
    moves = []
    while len(moves) < 20 and not game.state.is_over:
        moves.append(str(_move(game.state, rng)))
        game.play(moves[-1])
    return {**entry, "moves": moves, "played on": standing(game)}


def _first_saves():
    chance = {mk.Phase.DRAW, mk.Phase.DICE, mk.Phase.EXTRA_DICE}
    sequel = {mk.Phase(name) for name in ("roll", "offer", "swap", "give", "build", "over")}
    for rules, phases, manual in [
        ("deluxe", set(mk.Phase) - chance, False),
        ("deluxe", chance, True),
        ("machi_koro_2", sequel, False),
        (mk.load_rules(program.HOUSE_RULES), {mk.Phase.BUILD}, False),
    ]:
        for phase, game in _games_in_every_phase(rules, phases, manual_chance=manual):
            name, state = f"{game.rules.name}, {phase}", game.state
            yield _entry(f"{name}, history", game)
            yield _entry(f"{name}, start", mk.Game.from_state(state, 2**100, manual_chance=manual))
            if manual:
                yield _entry(f"{name}, seeded start", mk.Game.from_state(state, -5))
    yield _entry("opening, start", mk.Game.from_state(mk.Game(3, "machi_koro_2", 1).state, 2))


def _second_saves():
    """Yield saves of format 2, each with the client's JSON of its state."""
    from tests.release.second_program import HOUSE_RULES, ROBIN_HOOD

    def entry(name, game):
        state = mk.to_dict(game.state)
        return {**_entry(name, game), "state": state}

    house = mk.load_rules(HOUSE_RULES)
    rulesets = {
        "piles": mk.load_rules("harbor", piles=6),
        "seat bonus": mk.load_rules("base", seat_bonus=[0, 2]),
        "false flag": mk.load_rules(cards={"cafe": {"effect": {"when": {"doubles": False}}}}),
        "custom": mk.load_rules(cards={"bakery": {"effect": ROBIN_HOOD}}),
        "house": house,
    }
    for name, rules in rulesets.items():
        ((_, game),) = _games_in_every_phase(rules, {mk.Phase.BUILD}, manual_chance=False)
        yield entry(name, game)
    rules = mk.load_rules("deluxe", seat_bonus=[1])
    for phase, game in _games_in_every_phase(rules, set(mk.Phase), manual_chance=True):
        yield entry(f"{phase}, start", mk.Game.from_state(game.state, 1, manual_chance=True))
    game = mk.Game(4, "deluxe", seed=3)
    game.adjust(1, coins=5, add=["winery:closed", "harbor"], remove=["bakery"])
    yield entry("adjusted", game)
    game.resign(game.state.active)
    yield entry("resigned", game)
    yield entry("resigned, start", mk.Game.from_state(game.state, 4))


def _record(commit):
    if commit == program.DATA.name:
        written, saves = program, _first_saves()
    else:
        from tests.release import second_program as written

        saves = _second_saves()
        if not written.EVALUATOR.exists():
            mk.fast.train(mk.load_rules(written.HOUSE_RULES), 3, turns=100_000).save(
                written.EVALUATOR
            )
    lines = "".join(json.dumps(entry) + "\n" for entry in saves)
    (written.DATA / "saves.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    for part in (*written.CORE, *written.EXTRAS):
        rows = (
            json.dumps(dict([row]), ensure_ascii=False)[1:-1] for row in output_of(part).items()
        )
        _output_file(part).write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


if __name__ == "__main__":
    _record(sys.argv[1])
