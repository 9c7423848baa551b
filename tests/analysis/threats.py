"""Endgames, and the next player's chance of winning at once, by brute force through the engine."""

from functools import cache

import machikoro as mk


def endgame(edition, players, rng):
    """Return a build step at which every seat lacks one landmark, and can nearly pay for it."""
    rules = mk.load_rules(edition)
    landmarks = [card for card in rules.landmarks if card not in rules.starting_city]
    needed = len(landmarks) if rules.landmarks_to_win == "all" else rules.landmarks_to_win
    while True:
        shared = rng.sample(landmarks, len(landmarks))
        coins, cities, market = [], [], dict.fromkeys(rng.sample([*rules.establishments], 10), 1)
        for _ in range(players):
            if rules.landmarks_in_market:
                last, *built = (shared.pop() for _ in range(needed))
                market[last] = 1
            else:
                last, *built = rng.sample(landmarks, needed)
            coins.append(max(rules.landmarks[last].costs[-1] + rng.randint(-6, 2), 0))
            cities.append(built + rng.choices([*rules.establishments], k=rng.randint(0, 6)))
        market = None if rules.market == "open" else market
        try:
            return mk.position(
                coins, cities, rules, rng.randrange(players), market=market, phase="build"
            )
        except mk.MachiKoroError:  # Too many copies, or a city that has won.
            continue


def threat(state, action):
    """Return the chance that an opponent wins on the turn after an action, with no refill."""
    seat, state = state.active, mk.apply(state, action).state
    if not state.is_over and action != mk.End():
        state = mk.apply(state, "end").state
    if state.is_over or state.active == seat:
        return 0
    market = None if state.rules.market == "open" else state.market

    @cache
    def wins(state):
        if state.phase == "build":
            return any(mk.apply(state, each).state.is_over for each in mk.legal_actions(state))
        if state.is_chance:
            return sum(
                p * wins(mk.apply(state, each).state) for each, p in mk.chance_outcomes(state)
            )
        return max(wins(mk.apply(state, each).state) for each in mk.legal_actions(state))

    return wins(mk.position(state.coins, state.cities, state.rules, state.active, market=market))
