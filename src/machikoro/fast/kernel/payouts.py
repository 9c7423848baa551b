"""What an activated card pays; compare `machikoro.engine.payouts`."""

from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import tables
from machikoro.fast.kernel.board import MAX_COINS, GameRecord, pay
from machikoro.fast.kernel.tables import BANK, RulesRecord


@compiled
def collect(
    rules: RulesRecord, game: GameRecord, debtor: int, creditor: int, owed: int, card: int
) -> None:
    """Have `debtor` (a seat or `BANK`) pay `creditor` for a card, and record its earnings."""
    if debtor != BANK and game.landmarks[debtor] < rules.debtor_landmarks_from[card]:
        return
    paid = pay(game, debtor, creditor, owed)
    game.earnings[card] += paid
    game.overflowed |= max(game.coins[creditor], game.earnings[card]) > MAX_COINS
    if paid and creditor == game.active:
        game.earned = rules.asks_if_earned


@compiled
def boosted(rules: RulesRecord, game: GameRecord, owner: int, card: int, amount: int) -> int:
    """Return a card's amount with what the owner's landmarks add to it."""
    for place in range(rules.bonuses_length[card]):
        landmark = rules.bonuses[card][place]
        amount += rules.amount[landmark] * game.works[owner][landmark]
    return amount


@compiled
def _times(amount: int, count: int) -> int:
    """Multiply with saturation at twice `MAX_COINS`, so that 64 bits never wrap around."""
    return amount * count if float(amount) * count < 2.0 * MAX_COINS else 2 * MAX_COINS


@compiled
def _count(rules: RulesRecord, game: GameRecord, seat: int, card: int) -> int:
    count = 0
    for place in range(rules.counted_length[card]):
        count += game.cities[seat][rules.counted[card][place]]
    return count


@compiled
def _debtor_count(rules: RulesRecord, card: int) -> int:
    return 1 if rules.color[card] == tables.RED else rules.players - 1


@compiled
def _debtor(rules: RulesRecord, game: GameRecord, owner: int, card: int, place: int) -> int:
    return game.active if rules.color[card] == tables.RED else rules.opponents[owner][place]


@compiled
def has_debtor(rules: RulesRecord, game: GameRecord, owner: int, card: int) -> bool:
    """Return whether any player who would pay for `card` has as many landmarks as it requires."""
    most = 0
    for place in range(_debtor_count(rules, card)):
        most = max(most, game.landmarks[_debtor(rules, game, owner, card, place)])
    return most >= rules.debtor_landmarks_from[card]


@compiled
def due(
    rules: RulesRecord, game: GameRecord, owner: int, card: int, amount: int, copies: int
) -> int:
    """Return what each payer owes for `copies` copies of a card, with bonuses and multipliers."""
    amount = boosted(rules, game, owner, card, amount) * copies
    if not rules.has_per[card]:
        return amount
    if not rules.everywhere[card]:
        return _times(amount, _count(rules, game, owner, card))
    count = 0
    for seat in range(rules.players):
        count += _count(rules, game, seat, card)
    return _times(amount, count)


@compiled
def income(
    rules: RulesRecord, game: GameRecord, owner: int, card: int, amount: int, copies: int
) -> None:
    """Pay a card's owner: from the roller (red), each opponent (purple), or else the bank."""
    amount = due(rules, game, owner, card, amount, copies)
    if rules.color[card] == tables.RED or rules.color[card] == tables.PURPLE:
        for place in range(_debtor_count(rules, card)):
            collect(rules, game, _debtor(rules, game, owner, card, place), owner, amount, card)
    else:
        collect(rules, game, BANK, owner, amount, card)


@not_inlined
def demand(rules: RulesRecord, game: GameRecord, owner: int, card: int, copies: int) -> None:
    """Collect what opponents owe for a card like the Publisher, Tax Office or Tech Startup."""
    for place in range(_debtor_count(rules, card)):
        debtor = _debtor(rules, game, owner, card, place)
        if rules.kind[card] == tables.LEVY:
            owed = boosted(rules, game, owner, card, rules.amount[card]) * copies
            if rules.has_per[card]:
                owed = _times(owed, _count(rules, game, debtor, card))
        elif rules.kind[card] == tables.TAX:
            owed = _tax(rules, card, game.coins[debtor], copies)
        else:
            owed = game.invested[owner] * copies
        collect(rules, game, debtor, owner, owed, card)


@compiled
def _tax(rules: RulesRecord, card: int, coins: int, copies: int) -> int:
    left = coins
    for _ in range(copies):
        # In two parts, because the coins times the percentage might not fit in 64 bits.
        taken = left // 100 * rules.percent[card] + left % 100 * rules.percent[card] // 100
        if left < rules.at_least[card] or not taken:
            break
        left -= taken
    return coins - left


@not_inlined
def share(rules: RulesRecord, game: GameRecord, card: int) -> None:
    """Even out everyone's coins, rounding each share up."""
    total = 0
    for seat in range(rules.players):
        total += game.coins[seat]
    each = (total + rules.players - 1) // rules.players
    for seat in range(rules.players):
        game.coins[seat] = min(game.coins[seat], each)
        collect(rules, game, BANK, seat, each - game.coins[seat], card)
