"""Shorthand for setting up a situation and playing it."""

import random
from collections import Counter

import machikoro as mk


def play(state, *actions):
    """Return the state after some actions."""
    for action in actions:
        state = mk.apply(state, action).state
    return state


def legal(state):
    """Return the spellings of the legal actions, in order."""
    return [str(action) for action in mk.legal_actions(state)]


def listing(city):
    """Return a city's cards as `position` takes them."""
    cards = Counter(city.establishments) - Counter(city.closed)
    cards.update({f"{card}:closed": copies for card, copies in city.closed.items()})
    return [*cards.elements(), *city.landmarks]


def payments(events):
    """Return each payment as (payer, payee, card, owed, paid)."""
    return [
        (event.payer, event.payee, event.card, event.owed, event.paid)
        for event in events
        if isinstance(event, mk.Payment)
    ]


def random_game(rules="online", players=3, seed=0, decisions=5000):
    """Return a game played at random, to its end or for so many decisions."""
    game, rng = mk.Game(players, rules, seed), random.Random(seed)
    for _ in range(decisions):
        if game.state.is_over:
            break
        game.play(game.legal_actions[int(rng.random() * len(game.legal_actions))])
    return game


def any_action(state, rng):
    """Return a random legal action, or an outcome of chance."""
    return mk.sample_chance(state, rng) if state.is_chance else rng.choice(mk.legal_actions(state))


def walk(state, seed, steps):
    """Yield (before, action, after, events) for some random steps."""
    rng = random.Random(seed)
    for _ in range(steps):
        if state.is_over:
            return
        action = any_action(state, rng)
        after, events = mk.apply(state, action)
        yield state, action, after, events
        state = after


def host_call(state, rng, resigning=0.3):
    """Return the name and arguments of a random `resign` or `adjust`, which may be refused."""
    seat = rng.randrange(state.players)
    if rng.random() < resigning:
        return "resign", seat
    owned = sorted(listing(state.cities[seat]))
    add = [card + rng.choice(["", "", ":closed"]) for card in rng.sample([*state.rules.cards], 2)]
    remove = rng.sample(owned, min(len(owned), rng.randrange(3)))
    return "adjust", seat, rng.randint(-2, 9), add[: rng.randrange(3)], remove


def untidy_walk(state, seed, steps):
    """Walk as `walk` does, with the host stepping in at random, and often in mid-choice."""
    rng = random.Random(seed)
    for _ in range(steps):
        if state.is_over:
            return
        if rng.random() < (0.3 if state.asking or state.phase == "keep" else 0.04):
            action = name, *arguments = host_call(state, rng)
            try:
                after, events = getattr(mk, name)(state, *arguments)
            except mk.MachiKoroError:
                continue
        else:
            action = any_action(state, rng)
            after, events = mk.apply(state, action)
        yield state, action, after, events
        state = after
