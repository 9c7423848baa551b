"""How often an ordinary Hypothesis test catches each planted fault: ``nox -s strategies``."""

import time

from hypothesis import given, seed, settings, strategies as st

import machikoro as mk
from machikoro import testing
from tests.faults import FAULTS, is_caught

SEEDS = range(20)


def drawing_time(edition: str) -> float:
    """Return the processor time for one position and its dice, in milliseconds."""

    @seed(0)
    @settings(max_examples=500, database=None, deadline=None)
    @given(testing.positions(edition), st.data())
    def draw(state: mk.State, data: st.DataObject) -> None:
        data.draw(testing.dice(state))

    began = time.process_time()
    draw()
    return (time.process_time() - began) * 1000 / 500


if __name__ == "__main__":
    for fault, (edition, engine) in FAULTS.items():
        caught = sum(is_caught(edition, engine, number) for number in SEEDS)
        print(f"{fault}, {edition}: {caught} of {len(SEEDS)}", flush=True)
    for edition in ("online", "deluxe"):
        print(f"Drawing, {edition}: {drawing_time(edition):.2f} ms an example")
