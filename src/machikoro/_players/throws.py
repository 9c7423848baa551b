"""Rating the roller's options about dice, in coins made against the field."""

from machikoro._arrays.board import Flat
from machikoro._players.appraisal import Notes, payout
from machikoro._players.model import EXTRA_TURN, IDLE, OTHERS, OWN, Model


def note_rolls(m: Model, g: Flat, notes: Notes) -> None:
    """Note in `gain` what the roller makes when each card activates."""
    me, idle, may_go_again = g.active, 0.0, False
    for card in range(m.establishments):
        notes.gain[card] = _net(m, g, card)
        may_go_again |= m.perk[card] == EXTRA_TURN
    for card in range(m.establishments, m.cards):
        notes.gain[card] = 0.0
        if g.works[me][card]:
            notes.gain[card] = _own(m, g, card)
            idle += m.amount[card] * (m.perk[card] == IDLE)
            may_go_again |= m.perk[card] == EXTRA_TURN

    if may_go_again:
        turn = max(rate_throw(m, notes, 1), rate_throw(m, notes, 2), 0.0) + idle
        for card in range(m.cards):
            if m.perk[card] == EXTRA_TURN and (g.cities[me][card] or g.works[me][card]):
                notes.gain[card] += turn


def _net(m: Model, g: Flat, card: int) -> float:
    me, net = g.active, 0.0
    for seat in range(m.players):
        copies = g.cities[seat][card] - g.closed[seat][card]
        if not copies or m.roller[card] == (OTHERS if seat == me else OWN):
            continue
        if seat == me:
            net += copies * _own(m, g, card)
        elif m.roller[card] == OTHERS:
            owed = _tax(m, g, me, card) if m.percent[card] else payout(m, g, seat, card)
            net -= min(copies * owed, g.coins[me]) * (1 + m.rival_income)
        else:
            net -= copies * payout(m, g, seat, card) * m.rival_income
    return net


def _own(m: Model, g: Flat, card: int) -> float:
    """Return what one copy pays the roller, given the coins that the opponents have."""
    paid = payout(m, g, g.active, card)
    if not (paid and m.taken[card]):
        return paid
    within_reach = 0
    for seat in range(m.players):
        if seat != g.active:
            within_reach += _tax(m, g, seat, card) if m.percent[card] else g.coins[seat]
    return (within_reach if m.percent[card] else min(paid, within_reach)) * m.taking


def _tax(m: Model, g: Flat, debtor: int, card: int) -> int:
    return g.coins[debtor] * m.percent[card] // 100 if g.coins[debtor] >= m.at_least[card] else 0


def rate_throw(m: Model, notes: Notes, dice: int) -> float:
    """Return what throwing so many dice makes on average."""
    mean = 0.0
    for card in range(m.cards):
        mean += notes.gain[card] * (m.one_die[card] if dice == 1 else m.two_dice[card])
    return mean


def rate_total(m: Model, g: Flat, notes: Notes, total: int) -> float:
    """Return what the dice that have landed make if they count as `total`."""
    doubles, net = g.dice_count == 2 and g.dice[0] == g.dice[1], 0.0
    for card in range(m.cards):
        if doubles or not m.doubles[card]:
            net += notes.gain[card] * m.on_total[card][total]
    return net
