"""Establishments and landmarks. A field's alias is its key in a rules file."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import field, frozen

from machikoro.rules.effects import Act, Effect
from machikoro.rules.enums import Color, Icon, Trigger


@frozen(kw_only=True)
class _Named:
    id: str
    """The word that stands for the card in actions, states and events, such as ``"cafe"``."""
    names: Mapping[str, str] = field(alias="name", repr=False)
    """The card's names, by language code."""
    aliases: tuple[str, ...] = field(default=(), repr=False)
    """Other names that `Rules.find` accepts."""

    @property
    def name(self) -> str:
        """The card's English name or, if it has none, its name in another language."""
        return self.names.get("en") or next(iter(self.names.values()))


@frozen(kw_only=True)
class Establishment(_Named):
    """A card that activates on a roll.

    >>> cafe = mk.load_rules("online").establishments["cafe"]
    >>> print(cafe.name, cafe.names["ru"], cafe.color, cafe.rolls, cafe.cost, cafe.icon)
    Café Кафе red (3,) 2 cup
    """

    color: Color
    """The card's color, which says whose roll activates it and who pays."""
    rolls: tuple[int, ...]
    """The totals that activate the card, from lowest to highest."""
    cost: int
    """The coins that the card costs to build."""
    icon: Icon
    """The card's category symbol, such as a cup, which other cards' effects refer to."""
    effect: Act
    """What each open copy does when the card activates."""
    copies: int | Literal["players"]
    """How many copies the supply holds, or ``"players"`` for one for each player."""
    upkeep: bool = False
    """Whether the card resolves just before the blue and green cards, as the Loan Office does."""
    grant: int = 0
    """The coins that the bank pays a player who builds the card."""

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))


@frozen(kw_only=True)
class Landmark(_Named):
    """A card that counts toward winning.

    >>> mk.load_rules("online").landmarks["harbor"].effect
    AddToRoll(amount=2, at_least=10)
    """

    costs: tuple[int, ...] = field(alias="cost")
    """The price when built as a player's first landmark, second, and so on. The last repeats."""
    effect: Effect
    """The landmark's effect, which is either permanent or activated at its `trigger`."""
    trigger: Trigger | None = None
    """When the landmark's effect activates, or ``None`` if the effect is permanent."""
    shared: bool = False
    """Whether the landmark works for every player once anyone has built it."""
    catch_up: bool = False
    """Whether the landmark can be built only by the one player who has no landmark yet."""

    @property
    def cost(self) -> int:
        """The price when built as a player's first landmark. `price` gives the price in a game."""
        return self.costs[0]

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))


Card: TypeAlias = Establishment | Landmark
