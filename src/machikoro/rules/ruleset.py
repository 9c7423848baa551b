"""The `Rules` value: every card and option of one game."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal

from attrs import astuple, field, frozen

from machikoro._frozen import FrozenMap
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.effects import Custom
from machikoro.rules.enums import Color, Direction, Market
from machikoro.rules.names import NameIndex


@frozen(kw_only=True, eq=False, repr=False, slots=False)
class Rules:
    """The cards and options of one game: frozen, hashable and compared by content.

    Get one from `load_rules`, `parse_rules` or `replace`, which check it.

    >>> rules = mk.load_rules("online")
    >>> rules.starting_coins, len(rules.establishments), len(rules.landmarks)
    (2, 25, 7)
    """

    name: str = "House rules"
    """The name of these rules, for showing to players."""
    starting_coins: int = 3
    """The coins that each player starts with."""
    starting_city: tuple[str, ...] = ()
    """The ids of the establishments and landmarks that each player starts with."""
    income_order: tuple[Color, ...] = (Color.RED, Color.BLUE, Color.GREEN, Color.PURPLE)
    """The order in which the colors resolve. Landmarks follow them."""
    direction: Direction = Direction.COUNTERCLOCKWISE
    """The way round the table in which debts are paid."""
    market: Market = Market.OPEN
    """The market layout, which decides which cards are available to buy."""
    reroll_any_dice: bool = False
    """Whether a reroll may change the number of dice."""
    must_trade: bool = False
    """Whether a swap of establishments cannot be declined."""
    two_dice: bool = False
    """Whether anyone may roll two dice, without a landmark."""
    opening_rounds: int = 0
    """How many rounds of building come before the first roll."""
    free_coin: int = 0
    """The coins that a player who has none gets before building, without needing a landmark."""
    unique_purple: bool = True
    """Whether a city holds at most one of each purple card, and cannot trade it."""
    purple_row: bool = True
    """Whether purple cards have a row of their own in the ``rows`` market."""
    spare_purples: bool = False
    """Whether a deck has five of each purple card, discarding the rest once everyone owns one."""
    landmarks_in_market: bool = False
    """Whether landmarks are bought from the market, which has one copy of each."""
    landmarks_to_win: int | Literal["all"] = "all"
    """How many landmarks a player must build to win, not counting starting ones, or ``"all"``."""
    piles: tuple[int, ...] | None = None
    """How many different cards each market row shows, or ``None`` for the market's default."""
    seat_bonus: tuple[int, ...] | None = None
    """Extra starting coins by seat, or ``None``. The last entry applies to all later seats."""
    establishments: Mapping[str, Establishment] = field(default=FrozenMap(), alias="cards")
    """The establishments by id, in the order in which the rules list them."""
    landmarks: Mapping[str, Landmark] = FrozenMap()
    """The landmarks by id, in the order in which the rules list them."""

    _checked: ClassVar[bool] = False  # The loader sets this on rules that it has validated.

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """Every card by id, establishments and then landmarks, in the order the rules list them.

        >>> cards = mk.load_rules("online").cards
        >>> len(cards), cards["cafe"].cost, cards["airport"].cost
        (32, 2, 30)
        """
        return FrozenMap((*self.establishments.items(), *self.landmarks.items()))

    def find(self, name: str) -> Card:
        """Return the card with this id or name, in any language and letter case.

        Raises:
            MachiKoroError: No card is called that, or two are.

        >>> mk.load_rules("online").find("пшеничное ПОЛЕ").id
        'wheat_field'
        """
        return self.cards[self._names.find(name)]

    def replace(self, /, **changes: object) -> "Rules":
        """Return these rules with some changes, given as the keys of a rules file.

        Raises:
            RulesError: The changes are malformed, or the result makes no sense.

        >>> rules = mk.load_rules("online").replace(cards={"cafe": {"cost": 3}})
        >>> rules.establishments["cafe"].cost
        3
        """
        from machikoro.rules.loader.loading import change_rules  # Avoids a circular import.

        return change_rules(self, changes)

    def __reduce__(self) -> tuple[object, ...]:
        from machikoro.rules.loader.loading import pack, unpack

        # Functions are left to pickle, which refers to them by name.
        return unpack, (pack(self), {each.name: each.pay for each in self._customs.values()})

    @cached_property
    def _names(self) -> NameIndex:
        cards = self.cards.values()
        return NameIndex({card.id: (*card.names.values(), *card.aliases) for card in cards})

    @cached_property
    def _customs(self) -> dict[str, Custom]:
        return {c.id: c.effect for c in self.cards.values() if isinstance(c.effect, Custom)}

    @cached_property
    def _kept(self) -> dict[object, Any]:
        return {}

    @cached_property
    def _content(self) -> tuple[object, ...]:
        # Mappings are equal in any order, and here the order of the cards matters.
        return (*astuple(self, recurse=False), tuple(self.cards))

    @cached_property
    def _hash(self) -> int:
        return hash(self._content)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or (self._hash == other._hash and self._content == other._content)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}>"


def names_of(rules: Rules) -> NameIndex:
    """Return the index that finds a card's id from any of its names."""
    return rules._names


def custom_effects(rules: Rules) -> Mapping[str, Custom]:
    """Return the effects that are written in Python, by the id of their card."""
    return rules._customs


def usual_piles(rules: Rules) -> tuple[int, ...]:
    """Return the default number of piles in each market row, such as (10,) or (5, 5, 2).

    The landmarks' row, if there is one, comes last. An open market has no rows.
    """
    if rules.market is Market.OPEN:
        return ()
    rows = (10,) if rules.market is Market.TEN_PILES else (5, 5, *[2] * rules.purple_row)
    return (*rows, *[5] * rules.landmarks_in_market)


def kept_with(rules: Rules) -> dict[object, Any]:
    """Return the cache dict stored on `rules`, for values that are computed from them."""
    return rules._kept
