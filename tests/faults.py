"""Engines with one wrong rule each, to measure how often the strategies catch them.

Each is the reference implementation, `Table`, with changed rules or with one method changed.
"""

from contextlib import suppress

from hypothesis import HealthCheck, Phase, given, seed, settings, strategies as st

import machikoro as mk
from machikoro import testing
from tests.engine.oracle import Table
from tests.engine.rolls import answered


def with_rules(edition, **changes):
    rules = mk.load_rules(edition, **changes)

    class Wrong(Table):
        def __init__(self, state, answers):
            super().__init__(state, answers)
            self.rules = rules

    return edition, Wrong


class BonusOnce(Table):
    def act(self, owner, card, copies=1, color=None, icon=None):
        super().act(owner, card, 1, color, icon)
        if copies > 1:  # With no icon, these get no bonus.
            super().act(owner, card, copies - 1, color)


class ClosedCardPays(Table):
    def activate(self, owner, card):
        self.closed[owner].pop(card.id, None)
        super().activate(owner, card)


FAULTS = {
    "Creditors are paid counterclockwise": with_rules("online", direction="counterclockwise"),
    "The printed income order": with_rules(
        "online", income_order=["red", "blue", "green", "purple"]
    ),
    "Red cards are paid last": with_rules(
        "online", income_order=["purple", "blue", "green", "red"]
    ),
    "The Mall's bonus is paid once for a stack": ("online", BonusOnce),
    "Creditors are paid clockwise": with_rules("base", direction="clockwise"),
    "A closed card pays": ("millionaires_row", ClosedCardPays),
}


class CaughtError(Exception):
    pass


def is_caught(edition, engine, number):
    """Return whether an ordinary test of 100 examples fails, with this seed."""

    @seed(number)
    @settings(
        max_examples=100,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(testing.positions(edition), st.data())
    def test(state, data):
        dice = data.draw(testing.dice(state))
        right = answered(mk.resolve_roll(state, dice), seed=0)
        table = engine(state, right.answers)
        # In another order, an answer can reach the wrong card. That does not count as caught.
        with suppress(StopIteration, AttributeError):
            table.roll(dice)
            if tuple(table.coins) != right.state.coins:
                raise CaughtError

    try:
        test()
    except CaughtError:
        return True
    return False
