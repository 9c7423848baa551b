"""Decisions in turns that can end the game."""

import random

import machikoro as mk
from tests.scenes import any_action, play

ASKING = mk.effects.Choice | mk.effects.DiceIncome


def late_decisions(rules, turns):
    """Yield each decision of so many turns, whose player is one landmark and a few coins short."""
    rules, rng = mk.load_rules(rules), random.Random(0)
    while turns:
        try:
            state = _endgame(rules, rng)
        except mk.MachiKoroError:  # Too many copies, or a city that has won.
            continue
        turns -= 1
        while state.phase != "build":
            if not state.is_chance:
                yield state
            asks = [c for c in state.cities[0].establishments if _asks(rules.cards[c])]
            action = any_action(state, rng)
            for _ in range(10 * (state.phase == "dice")):  # Favor the rolls that ask questions.
                if not any(sum(action.faces) in rules.cards[card].rolls for card in asks):
                    action = any_action(state, rng)
            state = mk.apply(state, action).state
        yield state


def flooded_with_gifts():
    """Return a roll that loses with any of millions of gifts if kept, and wins if raised."""
    rules = mk.load_rules("deluxe", market="open")
    built = [card for card in rules.landmarks if card != "airport"]
    gifts = ["moving_company"] * 5 + ["ranch", "cafe", "forest", "bakery", "wheat_field"]
    city = [*built, *gifts, *["food_warehouse"] * 6, *["pizza_joint"] * 2, "tuna_boat"]
    return play(mk.position([0] * 5, [city, [], [], [], []], rules), "roll 2", "dice 5 5")


def _asks(card):
    return isinstance(card.effect, ASKING)


def _endgame(rules, rng):
    landmarks = [card for card in rules.landmarks if card not in rules.starting_city]
    needed = len(landmarks) if rules.landmarks_to_win == "all" else rules.landmarks_to_win
    last, *built = rng.sample(landmarks, needed)
    cards = list(rules.establishments)
    asking = [card for card in cards if _asks(rules.cards[card])]
    mine = {*rng.sample(cards, 5), *rng.sample(asking, min(len(asking), 2))}
    cities = [sorted(mine) + built, *(rng.sample(cards, 3) for _ in range(rng.randint(1, 2)))]
    coins = [rng.randrange(7) for _ in cities]
    coins[0] = max(rules.landmarks[last].costs[-1] + rng.randint(-6, 2), 0)
    market = {last: 1} if rules.landmarks_in_market else None
    return mk.position(coins, cities, rules, market=market)
