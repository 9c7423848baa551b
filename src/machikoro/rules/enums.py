"""The fixed words of the rules. Each member equals its lowercase name as a string."""

from enum import StrEnum, auto


class Color(StrEnum):
    """An establishment's color, which says whose roll activates it and who pays."""

    BLUE = auto()
    """Anyone's roll; the bank pays."""
    GREEN = auto()
    """Its owner's roll; the bank pays."""
    RED = auto()
    """Another player's roll; the roller pays."""
    PURPLE = auto()
    """Its owner's roll; the opponents pay."""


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
    """By rising seat number, as play passes."""
    COUNTERCLOCKWISE = auto()
    """By falling seat number."""


class Market(StrEnum):
    """How cards come to be on offer."""

    OPEN = auto()
    """Every card, from the start."""
    TEN_PILES = auto()
    """One deck, drawn until ten different cards show."""
    ROWS = auto()
    """A deck each for low rolls, high rolls and purple cards."""


class Trigger(StrEnum):
    """When a landmark acts."""

    ROLL = auto()
    """On its owner's roll, after all four colors."""
    BUILD = auto()
    """Once, when it is built."""
