"""Rules that use no later word are written as they always were, and the others say so."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import machikoro as mk
from machikoro.analysis.evaluator import fingerprint
from machikoro.engine.tables import tables_for
from machikoro.rules.loader import vocabulary
from machikoro.saves.games import VERSION

ONLINE_FINGERPRINT = "67ac866ab84f1f17ba830b076f4ca3b4207d0b211bfe0bbd3f5ebd1d088c89ee"


def test_the_fingerprint_of_the_online_game_never_changes():
    assert fingerprint(tables_for(mk.load_rules(), 2)) == ONLINE_FINGERPRINT


def test_every_word_has_its_version():
    words = [(kind, "") for kind in vocabulary.CLASSES]
    words += [(kind, field.name) for kind in vocabulary.CLASSES for field in attrs.fields(kind)]
    words += [(kind, member.value) for kind in vocabulary.ENUMS for member in kind]
    unlisted = [word for word in words if vocabulary.version_of(*word) == vocabulary.UNLISTED]
    assert unlisted == [], "add these to the table in rules/loader/vocabulary.py"


# Each is a file, a line of it, what a later release adds after that line, and a use of it.
LATER_WORDS = {
    "option": ("ruleset", "    must_trade: bool = False", "new: bool = False", {"new": True}),
    "card": ("cards", "    grant: int = 0", "new: int = 0", {"cards": {"cafe": {"new": 1}}}),
    "effect": (
        *("effects", "    closes: bool = False", "new: bool = False"),
        {"cards": {"cafe": {"effect": {"new": True}}}},
    ),
    "icon": ("enums", "    TOWER = auto()", "NEW = auto()", {"cards": {"cafe": {"icon": "new"}}}),
}
PROGRAM = """
import json, sys
import machikoro as mk

games = [mk.Game(2, mk.load_rules(**changes), seed=1) for changes in ({}, json.loads(sys.argv[1]))]
assert [mk.loads(mk.dumps(game)).rules for game in games] == [game.rules for game in games]
print(json.dumps([*map(mk.dumps, games), mk.analysis.win_chances(games[0].state)]))
"""


@pytest.mark.parametrize("word", LATER_WORDS)
def test_a_later_release_in_another_process_changes_nothing_until_its_word_is_used(tmp_path, word):
    module, line, addition, use = LATER_WORDS[word]
    package = shutil.copytree(Path(mk.__file__).parent, tmp_path / "machikoro")
    source = package / "rules" / f"{module}.py"
    text = source.read_text("utf-8")
    source.write_text(text.replace(line, f"{line}\n    {addition}"), "utf-8")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", PROGRAM, json.dumps(use)], env=env)

    unused, used, chances = json.loads(output)
    assert unused == mk.dumps(mk.Game(2, seed=1))
    assert tuple(chances) == mk.analysis.win_chances(mk.new_game(2))
    with pytest.raises(mk.SaveError, match=f"format version {VERSION + 1}, .* upgrade it"):
        mk.loads(used)
