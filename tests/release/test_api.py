"""Today's API serves every caller of the released ones, which are frozen in ``data/release``.

Other tests hold the snapshots in ``data/api`` to the code, so comparing with those needs no extra.
"""

import tomllib
from collections import Counter

import pytest

from tests import surface
from tests.release.recording import RELEASES

SNAPSHOTS = sorted(RELEASES.glob("*/api/*.txt"))
WIDENED = tomllib.loads((RELEASES / "widened.toml").read_text("utf-8"))["line"]


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: f"{path.parts[-3]} {path.stem}")
def test_every_released_line_is_unchanged_or_known_to_be_wider(path):
    today = surface.recorded(path.stem.removeprefix("machikoro"))
    served = {*today, *(line["was"] for line in WIDENED if line["now"] in today)}
    assert [line for line in path.read_text().splitlines() if line not in served] == []


def test_every_release_has_its_snapshots():
    releases = Counter(path.parts[-3] for path in SNAPSHOTS)
    assert releases == {"40db992": 9, "9de319a": 10, "ded15dd": 10, "a798b18": 11, "b80d5be": 11}
