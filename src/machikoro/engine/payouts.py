"""What an activated card pays. A player's copies of one card are paid together."""

from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Counts
from machikoro.rules import effects
from machikoro.rules.enums import Color

_RED, _PURPLE = Color.RED, Color.PURPLE  # Looking a member up on an Enum is slow.


def income(board: Board, owner: int, card: IndexedCard, amount: int, copies: int) -> None:
    """Pay the owner (amount + bonus) × copies × counted cards. The card's color says who pays."""
    owed = boosted(board, owner, card, amount) * copies
    if card.per:
        owed *= counted(board, owner, card)
    if card.color is _RED:
        collect(board, board.active, owner, owed, card)
    elif card.color is _PURPLE:
        for debtor in board.tables.opponents[owner]:
            collect(board, debtor, owner, owed, card)
    else:
        collect(board, None, owner, owed, card)


def levy(board: Board, owner: int, card: IndexedCard, effect: effects.Levy, copies: int) -> None:
    """Charge each payer (amount + bonus) × copies, times their count of any `per` cards."""
    amount = boosted(board, owner, card, effect.amount) * copies
    for debtor in debtors(board, owner, card):
        owed = amount * _count((board.cities[debtor],), card) if effect.per else amount
        collect(board, debtor, owner, owed, card)


def tax(board: Board, owner: int, card: IndexedCard, effect: effects.Tax, copies: int) -> None:
    """Take a percentage of each debtor's coins. Each copy taxes what the one before it left."""
    for debtor in debtors(board, owner, card):
        left = board.coins[debtor]
        for _ in range(copies):
            due = left * effect.percent // 100 if left >= effect.at_least else 0
            if not due:  # The remaining copies would take nothing either.
                break
            left -= due
        collect(board, debtor, owner, board.coins[debtor] - left, card)


def dividend(board: Board, owner: int, card: IndexedCard, copies: int) -> None:
    """Make the opponents pay the owner the amount invested, once per copy (the Tech Startup).

    If the card is red, only the roller pays.
    """
    for debtor in debtors(board, owner, card):
        collect(board, debtor, owner, board.invested[owner] * copies, card)


def share(board: Board, card: IndexedCard) -> None:
    """Even out everyone's coins through the bank, which rounds each share up."""
    seats = (board.active, *board.tables.opponents[board.active])
    each = -(-sum(board.coins) // len(seats))
    for seat in seats:
        board.pay(seat, None, max(board.coins[seat] - each, 0), card.id)
    for seat in seats:
        collect(board, None, seat, each - board.coins[seat], card)


def boosted(board: Board, owner: int, card: IndexedCard, amount: int) -> int:
    """Return `amount` plus the bonuses of the owner's landmarks, such as the Shopping Mall."""
    for landmark, bonus in card.bonuses:
        if board.powers[owner] & landmark:
            amount += bonus
    return amount


def counted(board: Board, owner: int, card: IndexedCard) -> int:
    """Return the multiplier of a "for each" card, such as the Ranches for a Cheese Factory.

    A levy counts in all its debtors' cities. Any other card counts in its owner's city, or in every
    city if its `per` says ``everywhere``.
    """
    if isinstance(card.effect, effects.Levy):
        return _count(tuple(board.cities[seat] for seat in debtors(board, owner, card)), card)
    return _count(
        board.cities if card.per and card.per.everywhere else (board.cities[owner],), card
    )


def collect(
    board: Board, debtor: int | None, creditor: int | None, owed: int, card: IndexedCard
) -> None:
    """Make `debtor` pay `creditor` for a card's effect. ``None`` is the bank.

    A debtor with fewer landmarks than the card's ``debtor_landmarks_from`` pays nothing.
    """
    if debtor is not None and card.clauses and _is_spared(board, debtor, card):
        return
    paid = board.pay(debtor, creditor, owed, card.id)
    if paid and creditor == board.active and board.tables.asks_if_earned:
        board.earned = True


def debtors(board: Board, owner: int, card: IndexedCard) -> tuple[int, ...]:
    """Return the players whom a card can make pay: the roller if it is red, or the opponents."""
    return (board.active,) if card.color is _RED else board.tables.opponents[owner]


def _is_spared(board: Board, debtor: int, card: IndexedCard) -> bool:
    return board.landmark_counts[debtor] < int(card.clauses.get("debtor_landmarks_from", 0))


def _count(cities: tuple[Counts, ...], card: IndexedCard) -> int:
    return sum([city[index] for city in cities for index in card.counted])
