"""The landmarks with permanent effects (perks), grouped by what they do."""

from collections.abc import Iterable
from typing import assert_never

from attrs import Factory, define

from machikoro.engine.actions import Add
from machikoro.engine.indexed import IndexedCard
from machikoro.rules import effects


@define
class Perks:
    """A ruleset's landmarks, grouped by permanent effect. Each int is a bitmask of landmarks."""

    second_die: int = 0
    """A bitmask of the landmarks that allow two dice."""
    reroll: int = 0
    """A bitmask of the landmarks that allow a reroll."""
    adders: list[tuple[int, int, Add]] = Factory(list)
    """The landmarks that add to a roll, as (bit, minimum total, action), smallest amount first."""
    changers: int = 0
    """A bitmask of the landmarks that allow a reroll or add to a roll."""
    free_coins: list[IndexedCard] = Factory(list)
    """The landmarks that pay a player who has no coins before building, as the City Hall does."""
    idle_incomes: list[IndexedCard] = Factory(list)
    """The landmarks that pay for a turn without building, as the Airport does."""
    wins: int = 0
    """A bitmask of the landmarks that win the game as soon as they are built."""


def perks_of(landmarks: Iterable[IndexedCard]) -> Perks:
    """Group landmarks by their kind of permanent effect. Landmarks with none are ignored."""
    perks = Perks()
    for card in landmarks:
        if isinstance(card.effect, effects.Perk):
            _add(perks, card, card.effect)
    perks.adders.sort(key=lambda adder: adder[2].amount)
    perks.changers = perks.reroll | sum(bit for bit, _, _ in perks.adders)
    return perks


def _add(perks: Perks, card: IndexedCard, perk: effects.Perk) -> None:
    match perk:
        case effects.TwoDice():
            perks.second_die |= card.bit
        case effects.Reroll():
            perks.reroll |= card.bit
        case effects.AddToRoll():
            perks.adders.append((card.bit, perk.at_least, Add(perk.amount)))
        case effects.FreeCoin():
            perks.free_coins.append(card)
        case effects.IdleIncome():
            perks.idle_incomes.append(card)
        case effects.Win():
            perks.wins |= card.bit
        case effects.Bonus() | effects.Discount():
            pass  # Each is listed on the cards that it changes.
        case effects.Nothing():
            pass
        case _:
            assert_never(perk)
