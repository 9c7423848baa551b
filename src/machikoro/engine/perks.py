"""The landmarks with permanent effects (perks), grouped by what they do."""

from collections.abc import Iterable
from typing import assert_never

from attrs import Factory, define

from machikoro.engine.actions import Add
from machikoro.engine.indexed import IndexedCard
from machikoro.rules import effects


@define
class Perks:
    """Each integer here is a bitmask of landmarks, to be tested against `Board.powers`."""

    second_die: int = 0
    """The landmarks that allow two dice."""
    reroll: int = 0
    """The landmarks that allow a reroll."""
    adders: list[tuple[int, int, Add]] = Factory(list)
    """Those that add to a roll, by rising amount, as (bit, the lowest total, the action)."""
    changers: int = 0
    """Those that allow a reroll or add to a roll."""
    free_coins: list[IndexedCard] = Factory(list)
    """Those that pay a player who has no coins before building."""
    idle_incomes: list[IndexedCard] = Factory(list)
    """Those that pay for a turn without building."""
    wins: int = 0
    """Those that win the game by themselves."""


def perks_of(landmarks: Iterable[IndexedCard]) -> Perks:
    """Group landmarks by their kind of perk. Landmarks with no perk are ignored."""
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
