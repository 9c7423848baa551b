"""Recording what the release does, and comparing with the record.

The record changes only when the program grows. Write it with the release, never with today's code::

    PYTHONPATH=<a checkout of the release>/src python -m tests.release.recording
"""

import gzip
import json
import random
from copy import copy

import machikoro as mk
from tests.release import program
from tests.release.program import DATA, plain, seen

SAVES = DATA / "saves.jsonl.gz"


def output_of(part):
    return {label: plain(value) for label, value in part()}


def recorded_output(part):
    return json.loads((DATA / f"{part.__name__}.json").read_text("utf-8"))


def recorded_saves():
    return [json.loads(line) for line in gzip.decompress(SAVES.read_bytes()).splitlines()]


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


def _saves():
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


if __name__ == "__main__":
    lines = "".join(json.dumps(entry) + "\n" for entry in _saves())
    SAVES.write_bytes(gzip.compress(lines.encode(), mtime=0))
    for part in (*program.CORE, *program.EXTRAS):
        rows = (
            json.dumps(dict([row]), ensure_ascii=False)[1:-1] for row in output_of(part).items()
        )
        (DATA / f"{part.__name__}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
