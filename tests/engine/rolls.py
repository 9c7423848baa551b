"""Playing every roll of a position to its end, for the properties about coins."""

import random
from itertools import combinations_with_replacement
from typing import NamedTuple

from hypothesis import given, note, settings

import machikoro as mk
from tests.engine.oracle import Table
from tests.scenes import any_action, payments
from tests.strategies import seeds


class Outcome(NamedTuple):
    state: mk.State
    payments: list
    questions: list
    """Each card that asked, with everyone's coins at that moment."""
    answers: list


def answered(transition, seed):
    """Answer every question that cards ask, at random."""
    (state, events), rng, questions, answers = transition, random.Random(seed), [], []
    while state.asking:
        questions.append((state.asking, state.coins))
        answers.append(any_action(state, rng))
        state, more = mk.apply(state, answers[-1])
        events += more
    return Outcome(state, payments(events), questions, answers)


def every_roll(state):
    """Yield all the dice that the roller may throw, with each amount that they may add."""
    adders = [card.effect for card in Table(state).perks(state.active, "add_to_roll")]
    for roll in mk.legal_actions(state):
        for dice in combinations_with_replacement(range(1, 7), roll.count):
            yield dice, 0
            yield from ((dice, perk.amount) for perk in adders if sum(dice) >= perk.at_least)


def for_any(*strategies, examples=1):
    """Make a test of a function of (state, seed), which tries each strategy for states in turn.

    `examples` multiplies the usual number of examples.
    """

    def decorate(check):
        def test():
            for states in strategies:
                more = settings(max_examples=examples * settings().max_examples)
                more(given(states, seeds)(check))()

        return test

    return decorate


def for_every_roll(*strategies, examples=1):
    """Make a test of a function of (state, dice, add, outcome), as `for_any` does."""

    def decorate(check):
        failed = []  # Once a roll has failed, shrinking tries only that one, which is much faster.

        def every_roll_of(state, seed):
            for dice, add in every_roll(state):
                if failed and (dice, add) != failed[0]:
                    continue
                try:
                    check(state, dice, add, answered(mk.resolve_roll(state, dice, add), seed))
                except Exception:
                    failed.append((dice, add))
                    note(f"dice={dice}, add={add}")
                    raise

        return for_any(*strategies, examples=examples)(every_roll_of)

    return decorate
