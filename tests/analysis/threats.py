"""Endgames, and a player's chance of winning at once, by brute force through the engine."""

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
    seat, state = state.active, ended(state, action)
    if state.is_over or state.active == seat:
        return 0
    return wins(turn_of(state, state.active))


def ended(state, action):
    """Return the state after an action at the build step, and the end of the turn."""
    state = mk.apply(state, action).state
    return state if state.is_over or action == mk.End() else mk.apply(state, "end").state


def turn_of(state, seat, drawn=()):
    """Return the start of a seat's turn, with the coins and cards as they stand."""
    market = None if state.rules.market == "open" else {**state.market, **dict.fromkeys(drawn, 1)}
    return mk.position(state.coins, state.cities, state.rules, seat, market=market)


def wins(start, extra_turns=0):
    """Return the chance of a win in this turn, or in extra ones after a landmark or no purchase."""

    @cache
    def chance(state, left):
        if state.is_over:
            return 1
        if state.phase == "build":
            landmarks = (mk.Build(card) for card in state.rules.landmarks)
            builds = [each for each in landmarks if not mk.why_not(state, each)]
            return max(after(ended(state, each), left) for each in (*builds, mk.End()))
        if state.is_chance:
            outcomes = mk.chance_outcomes(state)
            return sum(p * chance(mk.apply(state, each).state, left) for each, p in outcomes)
        return max(chance(mk.apply(state, each).state, left) for each in mk.legal_actions(state))

    def after(state, left):
        if state.is_over or not left or state.active != start.active:
            return int(state.is_over)
        return chance(turn_of(state, state.active), left - 1)

    return chance(start, extra_turns)
