"""Recording what a release does, and comparing with the record.

To record a release, write a program that uses what it added, and make that `NEWEST`. Like the one
before it, it needs `DATA`, `files`, `saves`, `CORE` and `EXTRAS`. Then run this with that release,
never with later code, and with every extra installed::

    PYTHONPATH=<a checkout of the release>/src python -m tests.release.recording <its commit>

It writes a new folder, named after the commit. A folder that exists is never written again.
"""

import gzip
import json
import random
import re
import shutil
import sys

import machikoro as mk
from tests import surface
from tests.release import fifth_program, program
from tests.release.program import plain, seen
from tests.scenes import any_action

NEWEST = fifth_program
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


def state_of_1_0(edition):
    """Return a two-player state that 1.0.0 saved, before this edition had spare purple cards."""
    name = f"{mk.load_rules(edition).name} for 2, turn 25"
    (save,) = (entry["save"] for entry in recorded_saves("ded15dd") if entry["name"] == name)
    return mk.loads(save).state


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


def _entry(name, game):
    """Return a game's save and state, and where 20 more moves lead."""
    entry = {"name": name, "save": mk.dumps(game), "loaded": standing(game)}
    state, moves, rng = mk.to_dict(game.state), [], random.Random(0)
    while len(moves) < 20 and not game.state.is_over:
        moves.append(str(any_action(game.state, rng)))
        game.play(moves[-1])
    return {**entry, "moves": moves, "played on": standing(game), "state": state}


def _write(folder):
    surface.write(folder / "api")
    NEWEST.files(folder)
    lines = "".join(json.dumps(_entry(*named)) + "\n" for named in NEWEST.saves())
    (folder / "saves.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    for part in (*NEWEST.CORE, *NEWEST.EXTRAS):
        rows = (
            json.dumps(dict([row]), ensure_ascii=False)[1:-1] for row in output_of(part).items()
        )
        (folder / f"{part.__name__}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


def record(commit):
    if not re.fullmatch("[0-9a-f]{7}", commit):
        sys.exit(f"expected the first 7 digits of a commit, not {commit!r}")
    if (folder := RELEASES / commit).exists():
        sys.exit(f"{commit} is recorded already, and a release's records never change")
    folder.mkdir()
    try:
        _write(folder)
    except BaseException:  # Half a record would block the next try.
        shutil.rmtree(folder)
        raise


if __name__ == "__main__":
    record(sys.argv[1])
