"""The classes of `machikoro.effects`, which is where callers import them from."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeAlias

from attrs import field, frozen

from machikoro._frozen import FrozenMap
from machikoro.rules.enums import Color, Icon

if TYPE_CHECKING:
    from machikoro.engine.state import State


class Traits(NamedTuple):
    """Fixed properties, such as who pays, that every class of activated effect must declare."""

    payer: Literal["bank", "opponents", "by_color", "owner", "nobody"]
    """Who pays. ``by_color`` is the bank for a blue or green card or a landmark, else opponents."""
    takes_bonus: bool
    """Whether a `Bonus`, such as the Shopping Mall's, adds to what the effect pays."""
    for_roller: bool
    """Whether the card's owner must be the roller, as for every effect that requires a choice."""
    closes_others: bool
    """Whether the effect can close cards other than the one that has it."""


@frozen(kw_only=True)
class Condition:
    """What must hold for a card to act, as the ``when`` of its effect.

    Every part that is set must hold. Starting landmarks, such as City Hall, are never counted.

    >>> mk.load_rules("online").establishments["sushi_bar"].effect.when.owner_has
    'harbor'
    """

    owner_has: str | None = None
    """The card's owner has the card with this id.

    A closed copy counts, and so does a shared landmark that anyone has built.
    """
    owner_landmarks_from: int | None = None
    """The card's owner has built at least this many landmarks."""
    owner_landmarks_below: int | None = None
    """The card's owner has built fewer landmarks than this."""
    roller_landmarks_from: int | None = None
    """The roller has built at least this many landmarks."""
    doubles: bool | None = None
    """Two dice were rolled and show the same number or, if false, anything else was rolled."""
    two_dice: bool | None = None
    """Two dice were rolled or, if false, one die."""
    total: int | None = None
    """The roll comes to this total, with anything that was added to it."""
    no_income: bool | None = None
    """The roller has received no coin from this roll so far or, if false, at least one."""
    debtor_landmarks_from: int | None = None
    """The payer has built at least this many landmarks. It is judged for each player who would pay.

    If there is no such player, the card does not act at all.
    """


@frozen(kw_only=True)
class Per:
    """What a card counts, to multiply its amount by.

    Exactly one of `icons`, `colors`, `card` and `landmarks` is set.

    >>> mk.load_rules("online").establishments["flower_shop"].effect.per.card
    'flower_garden'
    """

    icons: tuple[Icon, ...] = ()
    """Count the establishments that have any of these icons, closed copies included."""
    colors: tuple[Color, ...] = ()
    """Count the establishments of any of these colors, closed copies included."""
    card: str | None = None
    """Count the copies of the establishment with this id, closed ones included."""
    landmarks: bool = False
    """Whether to count the built landmarks, other than starting ones."""
    everywhere: bool = False
    """Whether to count in all the cities together. Only `Income` allows this."""


@frozen(kw_only=True)
class Income:
    """The owner gets coins, from whoever the card's color says.

    The bank pays for a blue or green card and for a landmark, the roller pays for a red card, and
    each opponent pays for a purple one.
    """

    kind: ClassVar[str] = "income"
    _traits: ClassVar = Traits("by_color", takes_bonus=True, for_roller=False, closes_others=False)
    amount: int
    """The coins that each open copy earns."""
    per: Per | None = None
    """What to count in the owner's city and multiply `amount` by, if anything."""
    closes: bool = False
    """Whether the copies that acted then close, even if they earned nothing."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class DiceIncome:
    """The owner gets as many coins as two extra dice show.

    The payer is the same as for `Income`. The extra dice are thrown at most once for a roll, and
    every such card uses that throw.
    """

    kind: ClassVar[str] = "dice_income"
    _traits: ClassVar = Traits("by_color", takes_bonus=True, for_roller=False, closes_others=False)
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Levy:
    """The owner takes coins from each opponent or, if the card is red, from the roller."""

    kind: ClassVar[str] = "levy"
    _traits: ClassVar = Traits("opponents", takes_bonus=True, for_roller=False, closes_others=False)
    amount: int
    """The coins that each payer owes for each open copy."""
    per: Per | None = None
    """What to count in the payer's city and multiply `amount` by, if anything."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Tax:
    """The owner takes a percentage of each opponent's coins or, if the card is red, the roller's.

    With several copies, each one taxes what the one before it left.
    """

    kind: ClassVar[str] = "tax"
    _traits: ClassVar = Traits(
        "opponents", takes_bonus=False, for_roller=False, closes_others=False
    )
    percent: int
    """The percentage to take. The coins are rounded down."""
    at_least: int = 0
    """A player who has fewer coins than this pays nothing."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Dividend:
    """The owner takes from each opponent as many coins as the owner has invested.

    If the card is red, only the roller pays. Owning the card allows the action `Invest`, and the
    investment is not used up.
    """

    kind: ClassVar[str] = "dividend"
    _traits: ClassVar = Traits(
        "opponents", takes_bonus=False, for_roller=False, closes_others=False
    )
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Fee:
    """The owner pays the bank. What the owner cannot pay is forgiven."""

    kind: ClassVar[str] = "fee"
    _traits: ClassVar = Traits("owner", takes_bonus=False, for_roller=False, closes_others=False)
    amount: int
    """The coins owed for each open copy."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Share:
    """All the players' coins are shared out equally, and the bank rounds each share up."""

    kind: ClassVar[str] = "share"
    _traits: ClassVar = Traits("bank", takes_bonus=False, for_roller=False, closes_others=False)
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class ExtraTurn:
    """The roller takes another turn after this one. A turn earns at most one extra turn."""

    kind: ClassVar[str] = "extra_turn"
    _traits: ClassVar = Traits("nobody", takes_bonus=False, for_roller=True, closes_others=False)
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Take:
    """The roller chooses one opponent, and takes coins from them."""

    kind: ClassVar[str] = "take"
    _traits: ClassVar = Traits("opponents", takes_bonus=True, for_roller=True, closes_others=False)
    amount: int
    """The coins that the chosen opponent owes."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Trade:
    """The roller swaps one of their establishments for one of an opponent's.

    The roller may decline, unless `Rules.must_trade` is set.
    """

    kind: ClassVar[str] = "trade"
    _traits: ClassVar = Traits("nobody", takes_bonus=False, for_roller=True, closes_others=False)
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Give:
    """The roller must give one of their establishments to an opponent."""

    kind: ClassVar[str] = "give"
    _traits: ClassVar = Traits("bank", takes_bonus=True, for_roller=True, closes_others=False)
    amount: int = 0
    """The coins that the bank then pays the roller."""
    to_previous: bool = False
    """Whether the gift must go to the previous seat, rather than to any opponent."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Demolish:
    """The roller must demolish one of their landmarks, other than a starting one."""

    kind: ClassVar[str] = "demolish"
    _traits: ClassVar = Traits("bank", takes_bonus=True, for_roller=True, closes_others=False)
    amount: int
    """The coins that the bank then pays the roller. With nothing to demolish, it pays nothing."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Renovate:
    """The roller names a non-purple establishment, and its open copies close in every city."""

    kind: ClassVar[str] = "renovate"
    _traits: ClassVar = Traits("opponents", takes_bonus=True, for_roller=True, closes_others=True)
    amount: int
    """The coins that an opponent owes the roller for each of their copies that closes."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class Exhibit:
    """The roller may activate one of their blue or green cards, whatever the roll was.

    If they do, the card with this effect goes back to the market.
    """

    kind: ClassVar[str] = "exhibit"
    _traits: ClassVar = Traits("bank", takes_bonus=False, for_roller=True, closes_others=False)
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


def _text(text: str | Mapping[str, str]) -> str | Mapping[str, str]:
    return FrozenMap(text.items()) if isinstance(text, Mapping) else text


@frozen(kw_only=True)
class Custom:
    """A card effect written as a Python function, for what the built-in effects cannot express.

    The function only names debts, each as ``(payer, payee, amount)`` with ``None`` for the bank.
    The engine settles them in the order given, by the debt rule, and records each as a
    `~machikoro.Payment`. No evaluator can learn such a card, so its rules have no hints, no reviews
    and no ``expert``.

    The function must give the same answer for the same arguments, because saves, odds and bots call
    it again. If it raises an error or returns a bad debt, the move raises a
    `~machikoro.MachiKoroError` that names the card, and changes nothing.

    >>> def robin_hood(state, owner, copies):
    ...     richest = max(range(state.players), key=state.coins.__getitem__)
    ...     return [] if richest == owner else [(richest, owner, 2 * copies)]
    >>> effect = mk.effects.Custom(name="robin_hood", pay=robin_hood, text="Rob the richest.")
    >>> rules = mk.load_rules("online", cards={"bakery": {"effect": effect}})
    >>> mk.resolve_roll(mk.position([1, 5], [["bakery"], []], rules), [2]).state.coins
    (3, 3)
    """

    kind: ClassVar[str] = "custom"
    _traits: ClassVar = Traits(
        "opponents", takes_bonus=False, for_roller=False, closes_others=False
    )
    name: str
    """The name that identifies the function in a save, by which `~machikoro.loads` finds it."""
    pay: "Callable[[State, int, int], Iterable[tuple[int | None, int | None, int]]]" = field(
        hash=False
    )
    """A function of the state, the owner's seat and the number of open copies, which returns debts.

    Each debt is ``(payer, payee, amount)``, with ``None`` for the bank. The state has the coins,
    cities and dice of the moment when the card is reached, and its phase is that of building. A
    debt of a seat that has resigned, or to one, is dropped. No `Bonus` is added.
    """
    text: str | Mapping[str, str] = field(default="", converter=_text)
    """What the card's face says that it does, as one text or by language code."""
    when: Condition | None = None
    """What must hold for the card to act, or ``None`` if it always acts."""


@frozen(kw_only=True)
class TwoDice:
    """The owner may roll two dice instead of one."""

    kind: ClassVar[str] = "two_dice"


@frozen(kw_only=True)
class Reroll:
    """The owner may void their roll and roll again, once a turn."""

    kind: ClassVar[str] = "reroll"


@frozen(kw_only=True)
class AddToRoll:
    """The owner may add `amount` to a roll whose total is `at_least` or more."""

    kind: ClassVar[str] = "add_to_roll"
    amount: int
    """The number that is added, from 1 to 12."""
    at_least: int = 0
    """The lowest total that may be raised."""


@frozen(kw_only=True)
class Bonus:
    """The owner's establishments that have certain icons earn more."""

    kind: ClassVar[str] = "bonus"
    amount: int
    """The coins added to the payout of each card with one of the icons, before any multiplier."""
    icons: tuple[Icon, ...]
    """An establishment gets the bonus if it has any of these icons."""


@frozen(kw_only=True)
class Discount:
    """The owner pays less for landmarks. Discounts add up, but a price never falls below 0."""

    kind: ClassVar[str] = "discount"
    amount: int
    """The coins taken off the price."""
    landmark: str | None = None
    """The id of the one landmark that is cheaper, or ``None`` if they all are."""


@frozen(kw_only=True)
class FreeCoin:
    """An owner who has no coins at the start of the build step gets some from the bank."""

    kind: ClassVar[str] = "free_coin"
    amount: int
    """The coins that the bank pays."""


@frozen(kw_only=True)
class IdleIncome:
    """The owner gets coins from the bank at the end of a turn in which they built nothing."""

    kind: ClassVar[str] = "idle_income"
    amount: int
    """The coins that the bank pays."""


@frozen(kw_only=True)
class Win:
    """Whoever builds this landmark wins the game at once."""

    kind: ClassVar[str] = "win"


@frozen(kw_only=True)
class Nothing:
    """The landmark does nothing but count toward winning."""

    kind: ClassVar[str] = "nothing"


Choice: TypeAlias = Take | Trade | Give | Demolish | Renovate | Exhibit
"""An act that asks the roller a question."""

Act: TypeAlias = (
    Income | DiceIncome | Levy | Tax | Dividend | Fee | Share | ExtraTurn | Choice | Custom
)
"""An effect that happens when its card activates, if its `when` holds."""

Perk: TypeAlias = (
    TwoDice | Reroll | AddToRoll | Bonus | Discount | FreeCoin | IdleIncome | Win | Nothing
)
"""An effect that holds while its landmark stands."""

Effect: TypeAlias = Act | Perk
"""Any act or perk."""
