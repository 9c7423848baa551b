"""How many wrong rules the engine checker and the strategies find: ``nox -s strategies``."""

import time
from collections import Counter
from unittest import mock

from hypothesis import given, seed, settings, strategies as st

import machikoro as mk
from machikoro import testing
from tests.card_faults import checker, missed
from tests.faults import FAULTS, is_caught

SEEDS = range(20)
OTHER_CASES = range(11, 15)  # Seeds on which the checker's number of positions was not chosen.


def count_totals(number: int, totals: Counter[int]) -> None:
    """Add the dice totals of 1,000 examples of the online game to `totals`."""

    @seed(number)
    @settings(max_examples=1000, database=None, deadline=None)
    @given(testing.positions("online"), st.data())
    def draw(state: mk.State, data: st.DataObject) -> None:
        totals[sum(data.draw(testing.dice(state)))] += 1

    draw()


if __name__ == "__main__":
    for edition in mk.RULESETS:
        print(f"{edition}, the printed cases: faults, and those missed:", *missed(edition))
        for number in OTHER_CASES:
            with mock.patch.object(checker, "seed", return_value=seed(number)):
                print(f"{edition}, seed {number}:", *missed(edition), flush=True)
    for fault, (edition, engine) in FAULTS.items():
        caught = sum(is_caught(edition, engine, number) for number in SEEDS)
        print(f"{fault}, {edition}: {caught} of {len(SEEDS)}", flush=True)
    began, totals = time.process_time(), Counter[int]()
    for number in SEEDS:
        count_totals(number, totals)
    print(f"Drawing: {(time.process_time() - began) / len(SEEDS):.2f} ms an example")
    print("Each total in 1,000:", {total: totals[total] / len(SEEDS) for total in sorted(totals)})
