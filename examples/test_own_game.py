"""Property tests for own_game.py. They need pytest and the extra ``testing``."""

import random

from hypothesis import given, settings, strategies as st
from own_game import RULES, play_roll, to_rows, to_state

import machikoro as mk
from machikoro import testing

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed"]


@given(testing.positions(RULES))
def test_the_rows_lose_nothing(state: mk.State) -> None:
    """A position comes back from the rows as it was."""
    assert to_state(to_rows(state, NAMES[: state.players]), state.active) == state


@settings(max_examples=500)  # The default of 100 can miss a rare card, such as the Tuna Boat.
@given(testing.positions(RULES), st.data())
def test_a_roll_is_always_finished(state: mk.State, data: st.DataObject) -> None:
    """Whatever the dice and the answers are, the roll goes on to the build step."""

    def ask(state: mk.State) -> mk.Action:
        return data.draw(st.sampled_from(mk.legal_actions(state)))

    result = play_roll(state, data.draw(testing.dice(state)), ask, random.Random(0))
    assert result.state.phase is mk.Phase.BUILD
