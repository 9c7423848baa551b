"""The classes of `machikoro.effects`, which is where callers import them from."""

from typing import ClassVar, TypeAlias

from attrs import frozen

from machikoro.rules.enums import Icon


@frozen(kw_only=True)
class Condition:
    """What must hold for a card to act. Every part that is set must hold.

    Starting landmarks are never counted.
    """

    owner_has: str | None = None
    """The owner has this landmark."""
    owner_landmarks_below: int | None = None
    """The owner has fewer landmarks than this."""
    roller_landmarks_from: int | None = None
    """The roller has at least this many landmarks."""
    doubles: bool | None = None
    """The roll is doubles."""
    two_dice: bool | None = None
    """Two dice were rolled."""
    total: int | None = None
    """The roll comes to this total."""
    no_income: bool | None = None
    """The roller has received no coin in this turn."""


@frozen(kw_only=True)
class Per:
    """What an amount is multiplied by: one of `icons`, `card` and `landmarks`."""

    icons: tuple[Icon, ...] = ()
    """Establishments with any of these icons, closed ones included."""
    card: str | None = None
    """Copies of this establishment, closed ones included."""
    landmarks: bool = False
    """Landmarks, other than starting ones."""
    everywhere: bool = False
    """Count in every city."""


@frozen(kw_only=True)
class Income:
    """Get `amount` coins, from whoever the card's color says. A landmark's come from the bank.

    `per` counts in the owner's city. With `closes`, the card then closes.
    """

    kind: ClassVar[str] = "income"
    amount: int
    per: Per | None = None
    closes: bool = False
    when: Condition | None = None


@frozen(kw_only=True)
class DiceIncome:
    """Get the sum of two more dice, paid like `Income`. One throw serves every such card."""

    kind: ClassVar[str] = "dice_income"
    when: Condition | None = None


@frozen(kw_only=True)
class Levy:
    """Take `amount` from each opponent or, on a red card, from the roller.

    `per` counts in the payer's city.
    """

    kind: ClassVar[str] = "levy"
    amount: int
    per: Per | None = None
    when: Condition | None = None


@frozen(kw_only=True)
class Tax:
    """Take `percent` of the coins, rounded down, of each opponent who has `at_least` so many.

    On a red card, only the roller pays.
    """

    kind: ClassVar[str] = "tax"
    percent: int
    at_least: int = 0
    when: Condition | None = None


@frozen(kw_only=True)
class Dividend:
    """Take all that the owner has invested from each opponent or, on a red card, from the roller.

    Owning the card allows investing.
    """

    kind: ClassVar[str] = "dividend"
    when: Condition | None = None


@frozen(kw_only=True)
class Fee:
    """Pay `amount` to the bank."""

    kind: ClassVar[str] = "fee"
    amount: int
    when: Condition | None = None


@frozen(kw_only=True)
class Share:
    """Share everyone's coins equally. The bank rounds each share up."""

    kind: ClassVar[str] = "share"
    when: Condition | None = None


@frozen(kw_only=True)
class ExtraTurn:
    """Take another turn after this one."""

    kind: ClassVar[str] = "extra_turn"
    when: Condition | None = None


@frozen(kw_only=True)
class Take:
    """Choose an opponent and take `amount` from them."""

    kind: ClassVar[str] = "take"
    amount: int
    when: Condition | None = None


@frozen(kw_only=True)
class Trade:
    """Swap one establishment with an opponent, or decline."""

    kind: ClassVar[str] = "trade"
    when: Condition | None = None


@frozen(kw_only=True)
class Give:
    """Give an establishment to an opponent, then get `amount` from the bank.

    With `to_previous`, it must go to the previous seat.
    """

    kind: ClassVar[str] = "give"
    amount: int = 0
    to_previous: bool = False
    when: Condition | None = None


@frozen(kw_only=True)
class Demolish:
    """Demolish one own landmark, then get `amount` from the bank."""

    kind: ClassVar[str] = "demolish"
    amount: int
    when: Condition | None = None


@frozen(kw_only=True)
class Renovate:
    """Close every open copy of a non-purple card. Opponents pay `amount` for each of theirs."""

    kind: ClassVar[str] = "renovate"
    amount: int
    when: Condition | None = None


@frozen(kw_only=True)
class Exhibit:
    """Activate one own blue or green card and return this one to the market, or decline."""

    kind: ClassVar[str] = "exhibit"
    when: Condition | None = None


@frozen(kw_only=True)
class TwoDice:
    """May roll two dice."""

    kind: ClassVar[str] = "two_dice"


@frozen(kw_only=True)
class Reroll:
    """May roll again, once a turn."""

    kind: ClassVar[str] = "reroll"


@frozen(kw_only=True)
class AddToRoll:
    """May add `amount` to a roll of `at_least` so much."""

    kind: ClassVar[str] = "add_to_roll"
    amount: int
    at_least: int = 0


@frozen(kw_only=True)
class Bonus:
    """Establishments with any of `icons` pay `amount` more, before any multiplying."""

    kind: ClassVar[str] = "bonus"
    amount: int
    icons: tuple[Icon, ...]


@frozen(kw_only=True)
class Discount:
    """Pay `amount` less for `landmark` or, if none is named, for every landmark."""

    kind: ClassVar[str] = "discount"
    amount: int
    landmark: str | None = None


@frozen(kw_only=True)
class FreeCoin:
    """Get `amount` before building, if the player has no coins."""

    kind: ClassVar[str] = "free_coin"
    amount: int


@frozen(kw_only=True)
class IdleIncome:
    """Get `amount` at the end of a turn in which the player built nothing."""

    kind: ClassVar[str] = "idle_income"
    amount: int


@frozen(kw_only=True)
class Win:
    """Building this landmark wins the game."""

    kind: ClassVar[str] = "win"


@frozen(kw_only=True)
class Nothing:
    """The landmark only counts toward winning."""

    kind: ClassVar[str] = "nothing"


Choice: TypeAlias = Take | Trade | Give | Demolish | Renovate | Exhibit
"""An act that asks the roller a question."""

Act: TypeAlias = Income | DiceIncome | Levy | Tax | Dividend | Fee | Share | ExtraTurn | Choice
"""An effect that happens when its card activates, if its `when` holds."""

Perk: TypeAlias = (
    TwoDice | Reroll | AddToRoll | Bonus | Discount | FreeCoin | IdleIncome | Win | Nothing
)
"""An effect that holds while its landmark stands."""

Effect: TypeAlias = Act | Perk
"""Any effect."""
