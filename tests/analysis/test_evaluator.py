"""An evaluator's file, and the rules that it serves."""

import gzip
import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import machikoro as mk
from machikoro import analysis
from machikoro.analysis import Evaluator

WEIGHTS = Path(analysis.__file__).with_name("weights")
FILE = WEIGHTS / "base-3.evaluator"
STATE = mk.new_game(3, "base")


def edited(weights=None, **keys):
    line, _, old = gzip.decompress(FILE.read_bytes()).partition(b"\n")
    header = json.dumps({**json.loads(line), **keys}).encode()
    return gzip.compress(header + b"\n" + (old if weights is None else weights), 1)


def test_the_bundled_weights_are_under_3_mb():
    sizes = [file.stat().st_size for file in WEIGHTS.iterdir()]
    assert len(sizes) == len(mk.RULESETS) * 4
    assert sum(sizes) < 3_000_000


def test_it_is_the_same_after_a_file_or_a_pickle(tmp_path):
    evaluator = Evaluator.load(FILE)
    assert (evaluator.rules_name, evaluator.players) == (STATE.rules.name, 3)
    assert analysis.win_chances(STATE, evaluator=evaluator) == analysis.win_chances(STATE)
    evaluator.save(tmp_path / "copy")
    assert Evaluator.load(tmp_path / "copy") == evaluator == pickle.loads(pickle.dumps(evaluator))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not an evaluator's file"),
        (pickle.dumps(print), "not an evaluator's file"),
        (FILE.read_bytes()[:-9], "damaged"),
        (gzip.compress(b"[" * 100_000), "not an evaluator's file"),
        (edited(version=2), "format version 2"),
        (edited(scale=float("nan")), "scale: expected"),
        (edited(units=3), "units: expected an even"),
        (edited(players=9), "players: expected"),
        (edited(bytes(512)), "wrong number of weights"),
        (edited(b"short"), "wrong number of weights"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, data, message):
    (tmp_path / "bad").write_bytes(data)
    with pytest.raises(mk.MachiKoroError, match=message):
        analysis.win_chances(STATE, evaluator=Evaluator.load(tmp_path / "bad"))


def test_a_file_that_is_not_there(tmp_path):
    with pytest.raises(mk.MachiKoroError, match="cannot be read: No such file"):
        Evaluator.load(tmp_path / "none")
    with pytest.raises(mk.MachiKoroError, match="cannot be written"):
        Evaluator.load(FILE).save(tmp_path / "none" / "none")


@pytest.mark.parametrize(
    ("state", "message"),
    [(mk.new_game(2, "base"), "for 3 players, not 2"), (mk.new_game(3), "cards or options differ")],
)
def test_it_refuses_rules_that_it_was_not_made_for(state, message):
    with pytest.raises(mk.MachiKoroError, match=f"{message}.*train one"):
        analysis.win_chances(state, evaluator=Evaluator.load(FILE))


def test_it_needs_no_extra_and_is_not_loaded_with_the_package():
    code = (
        "import sys; sys.modules.update(numpy=None, numba=None); import machikoro as mk; "
        "assert 'machikoro.analysis' not in sys.modules; "
        "print(mk.arena.play_game(['expert', 'random'], 'base').state.is_over)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


BOX = mk.load_rules("harbor", market="open")
RULINGS = [
    {"direction": "clockwise"},
    {"income_order": ["green", "blue", "purple", "red"]},
    {"must_trade": True},
    {"reroll_any_dice": True},
]


@pytest.mark.parametrize("ruling", [{}, *RULINGS])
def test_the_weights_of_online_serve_the_russian_box_under_any_ruling(ruling):
    def chances(rules):
        return analysis.win_chances(mk.position([9, 4], [["mine"], ["ranch"]], rules))

    assert chances(BOX.replace(**ruling)) == chances("online")


@pytest.mark.parametrize("ruling", RULINGS)
def test_a_users_evaluator_serves_only_the_rulings_that_it_was_trained_for(ruling):
    state = mk.new_game(3, STATE.rules.replace(**ruling))
    with pytest.raises(mk.MachiKoroError, match="cards or options differ"):
        analysis.win_chances(state, evaluator=Evaluator.load(FILE))


@pytest.mark.parametrize("change", [{"market": "rows"}, {"piles": 8}, {"two_dice": True}])
def test_another_market_or_option_still_needs_training(change):
    with pytest.raises(mk.MachiKoroError, match="no evaluator is bundled"):
        analysis.win_chances(mk.new_game(2, mk.load_rules("harbor", **change)))
