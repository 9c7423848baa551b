"""The fixed words of the rules. Each member equals its lowercase name as a string."""

from enum import StrEnum, auto


class Color(StrEnum):
    """An establishment's color, which says whose roll activates it and who pays."""

    BLUE = auto()
    """The card activates on anyone's roll, and the bank pays."""
    GREEN = auto()
    """The card activates on its owner's roll, and the bank pays."""
    RED = auto()
    """The card activates on another player's roll, and the roller pays."""
    PURPLE = auto()
    """The card activates on its owner's roll, and the opponents pay."""


class Icon(StrEnum):
    """The symbol on an establishment, by which other cards count it."""

    WHEAT = auto()
    ANIMAL = auto()
    GEAR = auto()
    BOAT = auto()
    FLOWER = auto()
    FRUIT = auto()
    SHOP = auto()
    CUP = auto()
    FACTORY = auto()
    BRIEFCASE = auto()
    COMBO = auto()
    TOWER = auto()


class Direction(StrEnum):
    """The way round the table in which debts are paid."""

    CLOCKWISE = auto()
    """By rising seat number, which is the way that the turn passes."""
    COUNTERCLOCKWISE = auto()
    """By falling seat number, against the way that the turn passes."""


class Market(StrEnum):
    """How cards come to be on offer."""

    OPEN = auto()
    """The whole supply is on offer from the start, and there is no deck."""
    TEN_PILES = auto()
    """Cards are drawn from one deck until ten different ones are on offer."""
    ROWS = auto()
    """Low rolls, high rolls and purple cards each have a row, refilled from a deck of its own."""


class Trigger(StrEnum):
    """When a landmark whose effect is an act carries it out."""

    ROLL = auto()
    """It acts on each of its owner's rolls, after all four colors."""
    BUILD = auto()
    """It acts once, when it is built."""
