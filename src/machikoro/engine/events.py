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
    """The card that is bought or that causes the payment, if there is one."""
    owed: int
    """What was due."""
    paid: int
    """What changed hands, which is all that was due, or all that the payer had."""

    @property
    def forgiven(self) -> int:
        """What the payer could not pay, and never will."""
        return self.owed - self.paid

    @property
    def creditor(self) -> int | None:
        """The payee, as one says of a debt."""
        return self.payee


@frozen
class TurnStarted(Event):
    """The turn passes to `seat`. It is `extra` if the same player goes again."""

    seat: int
    extra: bool


@frozen
class Rolled(Event):
    """`seat` throws `dice`. If they are extra dice, `card` is the card that asked for them."""

    seat: int
    dice: tuple[int, ...]
    card: str | None


@frozen
class RollRaised(Event):
    """`seat` adds `amount` to the roll, which now comes to `total`."""

    seat: int
    amount: int
    total: int


@frozen
class Built(Event):
    """`seat` builds `card`. The payment of its price follows, unless it is free."""

    seat: int
    card: str


@frozen
class Demolished(Event):
    """`seat` loses the landmark `card`."""

    seat: int
    card: str


@frozen
class Invested(Event):
    """`seat` invests a coin, and has now invested `total`. The coin's payment follows."""

    seat: int
    total: int


@frozen
class CardMoved(Event):
    """One copy of `card` passes from `giver` to `taker`, or to the market if that is ``None``."""

    card: str
    giver: int
    taker: int | None
    closed: bool


@frozen
class CardsClosed(Event):
    """In the city of `seat`, so many `copies` of `card` close."""

    seat: int
    card: str
    copies: int


@frozen
class CardsOpened(Event):
    """In the city of `seat`, so many closed `copies` of `card` open again."""

    seat: int
    card: str
    copies: int


@frozen
class Drawn(Event):
    """One copy of `card` passes from the deck to the market."""

    card: str


@frozen
class Won(Event):
    """`seat` wins, and the game is over."""

    seat: int
