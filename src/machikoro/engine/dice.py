"""The ways in which the dice can land."""

from collections import Counter
from itertools import product

from machikoro.engine.actions import Dice

THROWS = {count: tuple(map(Dice, product(range(1, 7), repeat=count))) for count in (1, 2)}
"""The 6 or 36 equally likely throws, by the number of dice. (3, 5) is listed twice."""

WAYS = {count: Counter(throws) for count, throws in THROWS.items()}
"""By the number of dice, each different throw in rising order, with how often it is in `THROWS`."""
