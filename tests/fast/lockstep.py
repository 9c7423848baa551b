"""Stepping the core and the compiled engine together. For a long run: ``nox -s lockstep``."""

import random
import sys
from collections import Counter

import machikoro as mk
from machikoro._arrays.codes import encode
from machikoro.fast.jit import Kernel
from machikoro.fast.kernel.board import refresh
from machikoro.fast.kernel.play import Options, list_options, play
from machikoro.fast.kernel.records import blank
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.states import to_record, to_state
from tests.scenes import any_action


@Kernel
def _refresh(rulesets, games):
    refresh(rulesets[0], games[0])


@Kernel
def _play(rulesets, games, options, action):
    play(rulesets[0], games[0], action)
    list_options(rulesets[0], games[0], options[0])


def lockstep(state, seed, steps):
    """Play both engines at random, comparing all after each step. Count the actions by verb."""
    tables, rng, verbs = state._board.tables, random.Random(seed), Counter()
    record, game, options = (
        rules_record(tables),
        to_record(state),
        blank(Options, len(tables.cards)),
    )
    _refresh(record, game)
    assert to_state(game, 0, tables) == state
    earned = Counter()
    while verbs.total() < steps and not state.is_over:
        action = any_action(state, rng)
        state, events = mk.apply(state, action)
        _play(record, game, options, encode(action, tables))
        assert to_state(game, 0, tables) == state, (action, events)
        legal = () if state.is_chance else mk.legal_actions(state)
        listed = options[0]["codes"][: options[0]["count"]].tolist()
        assert listed == [encode(action, tables) for action in legal]
        verbs[action.verb] += 1
        for event in events:
            if isinstance(event, mk.Payment) and event.payee is not None:
                earned[event.card] += event.paid
    assert game[0]["earnings"][: len(tables.cards)].tolist() == [earned[c] for c in tables.by_id]
    return verbs


def main(steps):
    from hypothesis import HealthCheck, given, settings

    from tests.strategies import fresh_rules, seeds, st, testing

    total = Counter()

    @settings(max_examples=300, deadline=None, suppress_health_check=list(HealthCheck))
    @given(testing.positions(fresh_rules), seeds, st.integers(2, 5))
    def some_games(position, seed, players):
        total.update(lockstep(position, seed, 2000))
        for game in range(4):
            total.update(lockstep(mk.new_game(players, position.rules), seed + game, 2000))

    while total.total() < steps:
        some_games()
        print(f"{total.total():,} steps agree: {dict(total)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
