"""The enums used in rules, such as card colors. Each member equals its lowercase name."""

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
    """Debts are paid in order of rising seat number, the same as turn order."""
    COUNTERCLOCKWISE = auto()
    """Debts are paid in order of falling seat number, the reverse of turn order."""


class Market(StrEnum):
    """The market layout, which decides which cards are available to buy."""

    OPEN = auto()
    """The whole supply is on offer from the start, and there is no deck."""
    TEN_PILES = auto()
    """Cards are drawn from one deck until ten different ones are on offer."""
    ROWS = auto()
    """Cards for 1-6, cards for 7 and up, and purple cards each have their own row and deck."""


class Trigger(StrEnum):
    """When a landmark's effect activates. Landmarks with a permanent effect have no trigger."""

    ROLL = auto()
    """The landmark activates on each of its owner's rolls, after all the establishments."""
    BUILD = auto()
    """The landmark activates once, when it is built."""
