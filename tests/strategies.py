"""The library's strategies, over bundled and generated rules alike."""

from functools import cache

import attrs
import hypothesis
from hypothesis import Phase, given, seed, settings, strategies as st

import machikoro as mk
from machikoro import testing

POOL = range(60)
# The first example is always the simplest, and older versions begin with ten small ones more.
_TRIES = 2 if hypothesis.__version_info__ >= (6, 150) else 12


@cache
def pooled(number):
    """Return one of a fixed pool of house rules. Generating rules takes longer than most tests."""
    drawn = []

    @seed(number)
    @settings(max_examples=_TRIES, database=None, phases=[Phase.generate])
    @given(testing.house_rules())
    def draw(rules):
        drawn.append(rules)

    draw()
    return drawn[-1]


fresh_rules = testing.rules() | testing.house_rules()
house_rules = st.sampled_from(POOL).map(pooled)
if not settings().derandomize:  # The long profile.
    house_rules = testing.house_rules()
any_rules = testing.rules() | house_rules
any_position = testing.positions(any_rules)
any_state = any_position | testing.states(any_rules)
seeds = st.integers(0, 2**32)


@attrs.frozen
class Debts:
    """The function of a custom effect. Its seats count from the owner; a poor owner gets more."""

    debts: tuple

    def __call__(self, state, owner, copies):
        def seat(distance):
            return None if distance is None else (owner + distance) % len(state.coins)

        extra = state.coins[owner] < 3
        debts = [(seat(payer), seat(payee), n * copies + extra) for payer, payee, n in self.debts]
        return [debt for debt in debts if debt[0] != debt[1]]


@st.composite
def custom_rules(draw):
    """Generate rules with effects written in Python, on every color and both triggers."""
    base, party = draw(testing.rules()), st.none() | st.integers(0, 4)
    whens = st.sampled_from([None, {"debtor_landmarks_from": 1}, {"owner_landmarks_below": 2}])

    def effect(name):
        debts = draw(st.lists(st.tuples(party, party, st.integers(0, 6)), min_size=1, max_size=3))
        return mk.effects.Custom(name=name, pay=Debts(tuple(debts)), when=draw(whens))

    new = {"name": "Invented", "cost": 1}
    rolls = st.lists(st.integers(1, 8), min_size=2, max_size=4)
    cards = {
        color: {**new, "color": color, "rolls": draw(rolls), "icon": "cup", "effect": effect(color)}
        for color in map(str, mk.Color)
    }
    landmarks = {
        trigger: {**new, "trigger": trigger, "effect": effect(trigger)}
        for trigger in map(str, mk.Trigger)
    }
    return base.replace(cards=cards, landmarks=landmarks)
