"""Hypothesis strategies, for testing a game or a bot. Needs the ``testing`` extra.

>>> from hypothesis import given, settings
>>> from machikoro import testing
>>> @settings(max_examples=5)
... @given(testing.states("online"))
... def test_nobody_is_in_debt(state):
...     assert min(state.coins) >= 0
>>> test_nobody_is_in_debt()
"""

from machikoro._checks import needs_extra

with needs_extra("testing"):
    from machikoro.testing.rulesets import house_rules, rules
    from machikoro.testing.situations import dice, positions, states

__all__ = ["dice", "house_rules", "positions", "rules", "states"]
