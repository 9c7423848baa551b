"""Establishments and landmarks. A field's alias is its key in a rules file."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import field, frozen

from machikoro.rules.effects import Act, Effect
from machikoro.rules.enums import Color, Icon, Trigger


@frozen(kw_only=True)
class _Named:
    id: str
    """The card's name in actions, states and events."""
    names: Mapping[str, str] = field(alias="name", repr=False)
    """Its names, by language code."""
    aliases: tuple[str, ...] = field(default=(), repr=False)
    """Other names that `Rules.find` accepts."""

    @property
    def name(self) -> str:
        """Its English name or, if it has none, its name in another language."""
        return self.names.get("en") or next(iter(self.names.values()))


@frozen(kw_only=True)
class Establishment(_Named):
    """A card that activates on a roll.

    >>> cafe = mk.load_rules("online").establishments["cafe"]
    >>> print(cafe.name, cafe.names["ru"], cafe.color, cafe.rolls, cafe.cost, cafe.icon)
    Café Кафе red (3,) 2 cup
    """

    color: Color
    """Whose roll activates it, and who pays."""
    rolls: tuple[int, ...]
    """The totals that activate it, rising."""
    cost: int
    """Its price."""
    icon: Icon
    """Its symbol."""
    effect: Act
    """What each open copy does."""
    copies: int | Literal["players"]
    """How many the supply holds, as a number or as one for each player."""
    upkeep: bool = False
    """Whether it resolves before blue and green cards earn."""
    grant: int = 0
    """What the bank pays whoever builds it."""


@frozen(kw_only=True)
class Landmark(_Named):
    """A card that counts toward winning.

    >>> mk.load_rules("online").landmarks["harbor"].effect
    AddToRoll(amount=2, at_least=10)
    """

    costs: tuple[int, ...] = field(alias="cost")
    """Its price as a player's first landmark, second, and so on. The last figure repeats."""
    effect: Effect
    """What it does."""
    trigger: Trigger | None = None
    """When it acts, or ``None`` if its effect is a perk."""
    shared: bool = False
    """Whether it works for every player once anyone has built it."""
    catch_up: bool = False
    """Whether it is only for a player who is alone in having no landmark."""

    @property
    def cost(self) -> int:
        """Its price as a player's first landmark. `price` gives the price in a game."""
        return self.costs[0]


Card: TypeAlias = Establishment | Landmark
