"""The library's strategies, over bundled and generated rules alike."""

from hypothesis import strategies as st

from machikoro import testing

any_rules = testing.rules() | testing.house_rules()
any_position = testing.positions(any_rules)
any_state = any_position | testing.states(any_rules)
seeds = st.integers(0, 2**32)
