"""What happened during an action, in order. Seats are numbers and cards are ids."""

from attrs import frozen


@frozen
class Event:
    """The base of every event. Later versions may add kinds, so let a ``match`` fall through.

    >>> for event in mk.resolve_roll(mk.new_game(2), [1]).events:
    ...     match event:
    ...         case mk.Payment(payee=seat, paid=coins):
    ...             print(f"seat {seat} gets {coins}")
    seat 0 gets 1
    seat 1 gets 1
    """


@frozen
class Payment(Event):
    """Coins move. Every coin that moves in a game is in exactly one payment.

    >>> payment = mk.Payment(payer=0, payee=2, card="cafe", owed=2, paid=1)
    >>> payment.forgiven
    1
    """

    payer: int | None
    """The seat that pays, or ``None`` for the bank."""
    payee: int | None
    """The seat that is paid, or ``None`` for the bank."""
    card: str | None
    """The id of the card that is bought or that causes the payment, if there is one."""
    owed: int
    """The coins that were due."""
    paid: int
    """The coins that changed hands, which is all that was due or all that the payer had."""

    @property
    def forgiven(self) -> int:
        """The coins that the payer could not pay, and never will."""
        return self.owed - self.paid

    @property
    def creditor(self) -> int | None:
        """Another name for `payee`, which reads better when the payment settles a debt."""
        return self.payee


@frozen
class TurnStarted(Event):
    """A new turn begins."""

    seat: int
    """The seat whose turn it is."""
    extra: bool
    """Whether it is an extra turn for the player who has just had one."""


@frozen
class Rolled(Event):
    """Dice land: a roll, a reroll, or the extra dice of a card such as the Tuna Boat."""

    seat: int
    """The seat that threw the dice."""
    dice: tuple[int, ...]
    """The number on each die, from lowest to highest."""
    card: str | None
    """The id of the card that asked for extra dice, or ``None`` for a roll or a reroll."""


@frozen
class RollRaised(Event):
    """The roller adds to the roll, as the Harbor allows."""

    seat: int
    """The roller's seat."""
    amount: int
    """The number that was added."""
    total: int
    """The roll's total after the addition."""


@frozen
class Built(Event):
    """A player builds a card. The payment of its price follows, unless it is free."""

    seat: int
    """The builder's seat."""
    card: str
    """The id of the establishment or landmark."""


@frozen
class Demolished(Event):
    """A player loses a landmark."""

    seat: int
    """The seat that loses the card."""
    card: str
    """The id of the landmark."""


@frozen
class Invested(Event):
    """A player invests a coin. The payment of that coin to the bank follows."""

    seat: int
    """The investor's seat."""
    total: int
    """All that this player has invested so far, this coin included."""


@frozen
class CardMoved(Event):
    """One copy of an establishment leaves a city, for another city or for the market."""

    card: str
    """The id of the establishment."""
    giver: int
    """The seat that loses the card."""
    taker: int | None
    """The seat that gets the card, or ``None`` if it goes to the market."""
    closed: bool
    """Whether the copy is closed."""


@frozen
class CardsClosed(Event):
    """Copies of an establishment close in one city."""

    seat: int
    """The seat that owns the cards."""
    card: str
    """The id of the establishment."""
    copies: int
    """How many copies close."""


@frozen
class CardsOpened(Event):
    """Closed copies of an establishment open again in one city, instead of acting."""

    seat: int
    """The seat that owns the cards."""
    card: str
    """The id of the establishment."""
    copies: int
    """How many copies open."""


@frozen
class Drawn(Event):
    """One copy of a card passes from the deck to the market."""

    card: str
    """The id of the card."""


@frozen
class Discarded(Event):
    """A purple card that every player owns leaves the market and the deck, before a refill."""

    card: str
    """The id of the card."""
    copies: int
    """How many copies leave the game, which is all that the market and the deck had."""


@frozen
class Resigned(Event):
    """A player leaves, and their whole city leaves the game. The payment of their coins follows."""

    seat: int
    """The seat that leaves."""


@frozen
class Adjusted(Event):
    """`adjust` changes a player's cards or coins. A bank payment follows if the coins change."""

    seat: int
    """The seat that is corrected."""
    added: tuple[str, ...]
    """The ids of the cards added, one per copy, such as ``"winery"`` or ``"winery:closed"``."""
    removed: tuple[str, ...]
    """The ids of the cards removed, one per copy, such as ``"winery"`` or ``"winery:closed"``."""


@frozen
class Won(Event):
    """A player wins, and the game is over."""

    seat: int
    """The winner's seat."""
