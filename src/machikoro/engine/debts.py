"""The debt rule: pay what you can, one creditor at a time, and the rest is forgiven.

This module knows nothing of cards. Every coin that the engine moves goes through `pay`.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import frozen

from machikoro._checks import by_seat, shown, whole
from machikoro._frozen import FrozenMap
from machikoro.engine.events import Payment
from machikoro.errors import MachiKoroError
from machikoro.rules.enums import Direction

# Memoized, because the same few payments recur, and a lookup is faster than a constructor.
_payment = lru_cache(maxsize=4096)(Payment)


def seats_from(seat: int, players: int, direction: Direction) -> tuple[int, ...]:
    """Return the other seats in `direction`, starting next to `seat`."""
    step = 1 if direction is Direction.CLOCKWISE else -1
    return tuple((seat + step * distance) % players for distance in range(1, players))


def pay(
    coins: tuple[int, ...], payer: int | None, payee: int | None, owed: int, card: str | None
) -> tuple[tuple[int, ...], Payment]:
    """Pay one debt as far as the payer can. ``None`` is the bank, which never runs out."""
    after = [*coins]
    paid = owed
    if payer is not None:
        paid = owed if owed <= coins[payer] else coins[payer]
        after[payer] -= paid
    if payee is not None:
        after[payee] += paid
    return tuple(after), _payment(payer, payee, card, owed, paid)


@frozen
class Settlement:
    """The result of `settle_debts`: everyone's coins afterward, and who was paid what."""

    coins: tuple[int, ...]
    """Everyone's coins afterward, by seat."""
    payments: tuple[Payment, ...]
    """One payment for each claim, in the order paid."""

    @property
    def paid(self) -> Mapping[int, int]:
        """The coins that each creditor got, by seat, in the order paid. A 0 is listed too."""
        return FrozenMap((p.payee, p.paid) for p in self.payments if p.payee is not None)

    @property
    def forgiven(self) -> Mapping[int, int]:
        """The coins that each creditor was owed and did not get, by seat. A 0 is listed too."""
        return FrozenMap((p.payee, p.forgiven) for p in self.payments if p.payee is not None)


def settle_debts(
    coins: Iterable[int],
    debtor: int,
    claims: Mapping[int, int],
    direction: Direction | str = Direction.CLOCKWISE,
) -> Settlement:
    """Have one player pay several creditors, as far as their coins go.

    The debtor goes round the table from the next seat, and pays each creditor in full before the
    next gets anything. What cannot be paid is forgiven, so nobody ends below 0.

    Args:
        coins: Everyone's coins, by seat.
        debtor: The seat that owes.
        claims: What is owed to each creditor's seat. Their order does not matter.
        direction: The way round the table in which the creditors are paid.

    Raises:
        MachiKoroError: A seat is not at the table, the debtor is a creditor, an amount is not
            a whole number of 0 or more, or the direction is unknown.

    Seat 0 has 3 coins and owes 2 to each of the others:

    >>> result = mk.settle_debts([3, 0, 0], debtor=0, claims={1: 2, 2: 2})
    >>> result.coins
    (0, 2, 1)
    >>> result.paid, result.forgiven
    ({1: 2, 2: 1}, {1: 0, 2: 1})
    >>> mk.settle_debts([3, 0, 0], 0, {1: 2, 2: 2}, mk.Direction.COUNTERCLOCKWISE).coins
    (0, 1, 2)
    """
    coins = by_seat(coins, "the coins")
    if not coins:
        raise MachiKoroError("the coins must list at least the debtor's")
    debtor = whole(debtor, "the debtor's seat", 0, len(coins) - 1)
    owed = _checked_claims(claims, debtor, len(coins))

    payments = []
    for creditor in seats_from(debtor, len(coins), _checked_direction(direction)):
        if creditor in owed:
            coins, payment = pay(coins, debtor, creditor, owed[creditor], None)
            payments.append(payment)
    return Settlement(coins, tuple(payments))


def _checked_claims(claims: object, debtor: int, players: int) -> dict[int, int]:
    if not isinstance(claims, Mapping):
        raise MachiKoroError(f"the claims must map seats to amounts, not {shown(claims)}")
    owed = {
        whole(seat, "a creditor's seat", 0, players - 1): whole(amount, f"the claim of seat {seat}")
        for seat, amount in claims.items()
    }
    if debtor in owed:
        raise MachiKoroError(f"seat {debtor} is the debtor, so it cannot be a creditor too")
    return owed


def _checked_direction(direction: object) -> Direction:
    known = [member.value for member in Direction]
    if not isinstance(direction, str) or direction not in known:
        raise MachiKoroError(f"the direction must be {' or '.join(known)}, not {shown(direction)}")
    return Direction(direction)
