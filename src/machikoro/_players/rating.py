"""Rating each option of a decision, roughly in coins. The greedy player takes the best."""

from machikoro._arrays import codes
from machikoro._arrays.board import Flat
from machikoro._players import throws
from machikoro._players.appraisal import Notes, appraise, payout, still_to_pay
from machikoro._players.model import AT_ONCE, DISCOUNT, WIN, Model

_DECISIVE = 1e18


def prepare(m: Model, g: Flat, notes: Notes, first_option: int) -> None:
    """Work out what `rate` needs for the decision that has this option."""
    if codes.parts(first_option)[0] <= codes.ADD:
        throws.note_rolls(m, g, notes)
        return
    appraise(m, g, notes)
    best = 0.0
    for card in range(m.establishments, m.cards):
        shortfall = notes.price[card] - g.coins[g.active]
        if shortfall > 0 and not g.cities[g.active][card]:
            best = max(best, notes.gain[card] / (1 + shortfall / (abs(notes.income) + 1)))
    notes.saving = best / (abs(notes.income) + 1)


def rate(m: Model, g: Flat, notes: Notes, option: int) -> float:
    """Return how good an option is, beside the others of the same decision."""
    verb, seat, number, closed = codes.parts(option)
    if verb == codes.BUILD:
        if number >= m.establishments:
            return _landmark(m, g, notes, number)
        return _establishment(m, g, notes, number)
    if verb == codes.ROLL or verb == codes.REROLL:
        return throws.rate_throw(m, notes, number)
    if verb == codes.KEEP or verb == codes.ADD:
        return throws.rate_total(m, g, notes, g.total + number)
    if verb == codes.INVEST:
        return _investment(m, g, notes)
    if verb == codes.END or verb == codes.SKIP:
        return 0.0
    return _answer(m, g, notes, verb, seat, number) - 0.01 * closed * (verb == codes.SWAP)


def _establishment(m: Model, g: Flat, notes: Notes, card: int) -> float:
    price = notes.price[card] * (
        m.price + m.delay * notes.saving + m.last_coins / (g.coins[g.active] + 1)
    )
    extras = m.purchase + m.grant * m.grant_of[card] - m.idle_lost * notes.idle
    return notes.gain[card] * notes.rounds - price + extras


def _landmark(m: Model, g: Flat, notes: Notes, card: int) -> float:
    left = m.to_win - g.landmarks[g.active]
    if left <= 1 or m.perk[card] == WIN:
        return _DECISIVE
    score = m.landmark + m.landmark_gain * notes.gain[card] * notes.rounds
    score += notes.price[card] * (m.landmark_price - m.landmark_delay * notes.saving)
    score += m.landmark_haste * left / (notes.rounds + 1)
    if m.perk[card] == AT_ONCE:
        score += m.landmark_at_once * notes.rate[card] * notes.count[card]
    if m.perk[card] == DISCOUNT:
        score += m.discount_gain * m.amount[card] * (left - 1)
    # Whatever the weights say, a player who could pay for the win does not sit on the money.
    return score if still_to_pay(m, g, g.active) else max(score, 0.0) + 1000 + notes.price[card]


def _investment(m: Model, g: Flat, notes: Notes) -> float:
    returns = 0.0
    for card in range(m.cards):
        if m.invests[card]:
            returns += g.cities[g.active][card] * m.scale[card] * notes.often[card]
    # Investing ends the building, so it is rated as only just better than ending the turn.
    return 1e-6 if returns * notes.rounds * m.invest > 1 else -1.0


def _answer(m: Model, g: Flat, notes: Notes, verb: int, seat: int, card: int) -> float:
    me = g.active
    if verb == codes.TAKE:
        return min(g.coins[seat], 5) - still_to_pay(m, g, seat) / 100
    if verb == codes.OFFER:
        return _best_to_get(m, g, notes) - _keeping(m, notes, card)
    if verb == codes.SWAP:
        return _keeping(m, notes, card) - still_to_pay(m, g, seat) / 100
    if verb == codes.GIVE:
        return still_to_pay(m, g, seat) / 100 - _keeping(m, notes, card)
    if verb == codes.DEMOLISH:
        return -notes.price[card] - notes.gain[card] * min(notes.rounds, 2.0)
    if verb == codes.EXHIBIT:
        return (g.cities[me][card] - g.closed[me][card]) * payout(m, g, me, card) - m.exhibit_cost
    net = 0.0  # Renovating earns a coin a copy, and each copy misses one activation.
    for owner in range(m.players):
        copies, missed = g.cities[owner][card] - g.closed[owner][card], payout(m, g, owner, card)
        net += -copies * missed if owner == me else copies * (1 + missed * m.rival_income)
    return net


def _keeping(m: Model, notes: Notes, card: int) -> float:
    return notes.gain[card] * notes.rounds + 0.1 * m.cost[card]


def _best_to_get(m: Model, g: Flat, notes: Notes) -> float:
    best = -_DECISIVE
    for seat in range(m.players):
        for card in range(m.establishments):
            if seat != g.active and g.cities[seat][card] and m.tradable[card]:
                best = max(best, _keeping(m, notes, card))
    return best
