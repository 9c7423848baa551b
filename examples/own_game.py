"""A game with a data model of its own, which lets machikoro work out what a roll pays."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import machikoro as mk

RULES = mk.load_rules("online")

# This game has its own card ids. Here they are capitals; yours may be the numbers in a database.
OUR_ID = {card: card.upper() for card in RULES.cards}
THEIR_ID = {ours: theirs for theirs, ours in OUR_ID.items()}


@dataclass
class Row:
    """One player, as this game stores them. The rows are in seating order, clockwise."""

    name: str
    money: int
    cards: dict[str, int]  # Copies by our id, built landmarks included.


def to_state(rows: Sequence[Row], roller: int) -> mk.State:
    """Return the position in which the player in seat `roller` is about to roll."""
    cities = [{THEIR_ID[card]: copies for card, copies in row.cards.items()} for row in rows]
    return mk.position([row.money for row in rows], cities, RULES, active=roller)


def to_rows(state: mk.State, names: Sequence[str]) -> list[Row]:
    """Return every row. A roll can move cards as well as coins."""
    rows = []
    for name, coins, city in zip(names, state.coins, state.cities, strict=True):
        cards = {**city.establishments, **dict.fromkeys(sorted(city.landmarks), 1)}
        rows.append(Row(name, coins, {OUR_ID[card]: copies for card, copies in cards.items()}))
    return rows


Ask = Callable[[mk.State], mk.Action]  # Gets the roller's answer when a card offers a choice.


def play_roll(
    state: mk.State, dice: Sequence[int], ask: Ask, rng: random.Random, add: int = 0
) -> mk.Transition:
    """Resolve a whole roll. `add` is 2 if the player uses the Harbor."""
    state, events = mk.resolve_roll(state, dice, add)
    while state.asking:  # Until this loop ends, some cards have not paid yet.
        action = mk.sample_chance(state, rng) if state.is_chance else ask(state)
        state, more = mk.apply(state, action)
        events += more
    return mk.Transition(state, events)


if __name__ == "__main__":
    rows = [
        Row("Ann", 1, {"TV_STATION": 1, "FLOWER_SHOP": 1, "FLOWER_GARDEN": 2}),
        Row("Bob", 3, {"BAKERY": 1}),
    ]
    names = [row.name for row in rows]
    result = play_roll(to_state(rows, 0), [6], lambda s: mk.legal_actions(s)[0], random.Random())
    print(mk.display.describe(result, names=names))
    print(*to_rows(result.state, names), sep="\n")
