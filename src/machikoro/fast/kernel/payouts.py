"""What an activated card pays; compare `machikoro.engine.payouts`."""

from machikoro.fast.kernel import tables
from machikoro.fast.kernel.board import Board, pay
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import BANK, Sheet


@compiled
def collect(s: Sheet, g: Board, debtor: int, creditor: int, owed: int, card: int) -> None:
    """Have a seat, or the bank, pay for a card's effect."""
    paid = pay(g, debtor, creditor, owed)
    g.earnings[card] += paid
    if paid and creditor == g.active:
        g.earned = s.asks_if_earned


@compiled
def boosted(s: Sheet, g: Board, owner: int, card: int, amount: int) -> int:
    """Return a card's amount with what the owner's landmarks add to it."""
    for place in range(s.bonuses_length[card]):
        landmark = s.bonuses[card][place]
        amount += s.amount[landmark] * g.works[owner][landmark]
    return amount


@compiled
def _count(s: Sheet, g: Board, seat: int, card: int) -> int:
    count = 0
    for place in range(s.counted_length[card]):
        count += g.cities[seat][s.counted[card][place]]
    return count


@compiled
def _debtor_count(s: Sheet, card: int) -> int:
    return 1 if s.color[card] == tables.RED else s.players - 1


@compiled
def _debtor(s: Sheet, g: Board, owner: int, card: int, place: int) -> int:
    return g.active if s.color[card] == tables.RED else s.opponents[owner][place]


@compiled
def income(s: Sheet, g: Board, owner: int, card: int, amount: int, copies: int) -> None:
    """Have a stack's income paid by whoever its color says."""
    amount = boosted(s, g, owner, card, amount) * copies
    if s.has_per[card]:
        count = 0
        for seat in range(s.players):
            if seat == owner or s.everywhere[card]:
                count += _count(s, g, seat, card)
        amount *= count
    if s.color[card] == tables.RED or s.color[card] == tables.PURPLE:
        for place in range(_debtor_count(s, card)):
            collect(s, g, _debtor(s, g, owner, card, place), owner, amount, card)
    else:
        collect(s, g, BANK, owner, amount, card)


@compiled
def demand(s: Sheet, g: Board, owner: int, card: int, copies: int) -> None:
    """Have each debtor pay a levy, a tax or a dividend."""
    for place in range(_debtor_count(s, card)):
        debtor = _debtor(s, g, owner, card, place)
        if s.kind[card] == tables.LEVY:
            owed = boosted(s, g, owner, card, s.amount[card]) * copies
            owed *= _count(s, g, debtor, card) if s.has_per[card] else 1
        elif s.kind[card] == tables.TAX:
            owed = _tax(s, card, g.coins[debtor], copies)
        else:
            owed = g.invested[owner] * copies
        collect(s, g, debtor, owner, owed, card)


@compiled
def _tax(s: Sheet, card: int, coins: int, copies: int) -> int:
    left = coins
    for _ in range(copies):
        if left >= s.at_least[card]:
            left -= left * s.percent[card] // 100
    return coins - left


@compiled
def share(s: Sheet, g: Board, card: int) -> None:
    """Even out everyone's coins, rounding each share up."""
    total = 0
    for seat in range(s.players):
        total += g.coins[seat]
    each = (total + s.players - 1) // s.players
    for seat in range(s.players):
        g.coins[seat] = min(g.coins[seat], each)
        collect(s, g, BANK, seat, each - g.coins[seat], card)
