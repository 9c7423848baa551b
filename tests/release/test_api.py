"""Today's API serves every caller of the released ones, which are frozen in ``data/release``.

Other tests hold the snapshots in ``data/api`` to the code, so comparing with those needs no extra.
"""

import tomllib

import pytest

from tests import surface
from tests.release.examples import names_and_flags
from tests.release.recording import RELEASES

SNAPSHOTS = sorted(RELEASES.glob("*/api/*.txt"))
WIDENED = tomllib.loads((RELEASES / "widened.toml").read_text("utf-8"))["line"]


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: f"{path.parts[-3]} {path.stem}")
def test_every_released_line_is_unchanged_or_known_to_be_wider(path):
    today = surface.recorded(path.stem.removeprefix("machikoro"))
    served = {*today, *(line["was"] for line in WIDENED if line["now"] in today)}
    assert [line for line in path.read_text().splitlines() if line not in served] == []


def test_both_releases_have_their_snapshots():
    releases = [path.parts[-3] for path in SNAPSHOTS]
    assert (releases.count("40db992"), releases.count("9de319a")) == (9, 10)


def test_the_examples_keep_their_names_and_flags():
    released = (RELEASES / "9de319a" / "examples.txt").read_text().splitlines()
    assert set(released) - set(names_and_flags()) == set()
