"""What each card would add to the active player's income, and for how many more rounds."""

import math

import attrs

from machikoro._arrays.board import Flat
from machikoro._arrays.shapes import FloatPerCard, IntPerCard
from machikoro._players.model import (
    ANYONE,
    EXTRA_TURN,
    IDLE,
    MINE,
    OTHERS,
    OWN,
    REROLL,
    THEIRS,
    TWO_DICE,
    Model,
)


@attrs.define
class Notes:
    """A player's figures for one decision."""

    price: IntPerCard
    """What it costs now. The caller fills this in."""
    rate: FloatPerCard
    """What one activation pays for each thing that it counts."""
    count: FloatPerCard
    often: FloatPerCard
    """How many times a round it activates."""
    gain: FloatPerCard
    """What one more copy adds to a round's income."""
    income: float = 0
    rounds: float = 0
    idle: float = 0
    """What a turn without building pays."""
    saving: float = 0
    """What it costs, per coin spent, to put off a landmark that is out of reach."""


def payout(m: Model, g: Flat, seat: int, card: int) -> float:
    """Return what one copy of a card would pay a seat if it activated now."""
    if _is_locked(m, g, seat, card) or 0 < m.owner_below[card] <= g.landmarks[seat]:
        return 0.0
    if m.roller_from[card] > g.landmarks[g.active]:
        return 0.0
    return _rate(m, g, seat, card, 0.0) * _count(m, g, seat, card)


def _is_locked(m: Model, g: Flat, seat: int, card: int) -> bool:
    return m.needs[card] >= 0 and not g.works[seat][m.needs[card]]


def _rate(m: Model, g: Flat, seat: int, card: int, future_bonus: float) -> float:
    amount = m.amount[card] + g.invested[seat] * m.invests[card]
    for place in range(m.boosters_length[card]):
        landmark = m.boosters[card][place]
        amount += m.amount[landmark] * (1.0 if g.works[seat][landmark] else future_bonus)
    return amount * m.scale[card]


def _count(m: Model, g: Flat, seat: int, card: int) -> float:
    if not m.counted_length[card]:
        return 1.0
    count = 0
    for place in range(m.counted_length[card]):
        counted = m.counted[card][place]
        if m.whose[card] != THEIRS:
            count += g.cities[seat][counted]
        if m.whose[card] != MINE:
            count += _rivals_copies(m, g, seat, counted)
    return float(count)


def appraise(m: Model, g: Flat, notes: Notes) -> None:
    """Fill in the notes for the active player."""
    me = g.active
    one_die, two_dice = _note_rates(m, g, notes)
    allowed = _may_roll_two(m, g, me)
    edge = (two_dice - one_die) / (abs(one_die) + abs(two_dice) + 0.5)
    mine = min(
        max(m.two_dice_base + m.two_dice_allowed * allowed + m.two_dice_better * edge, 0.0), 1.0
    )
    theirs = _rivals_with_two_dice(m, g)

    notes.income = notes.idle = 0.0
    for card in range(m.cards):
        own = (1 - mine) * m.one_die[card] + mine * m.two_dice[card]
        others = (m.players - 1 - theirs) * m.one_die[card] + theirs * m.two_dice[card]
        often = own if m.roller[card] == OWN else others
        if m.roller[card] == ANYONE:
            often = own + others * m.blue
        notes.often[card] = often
        notes.income += g.cities[me][card] * notes.rate[card] * notes.count[card] * often
        notes.gain[card] = 0.0
        if m.perk[card] == IDLE and g.works[me][card]:
            notes.idle += m.amount[card]

    _note_rounds(m, g, notes)
    for card in range(m.establishments):
        _note_establishment(m, g, notes, card)
    own_roll = max(one_die, two_dice if allowed else 0.0)
    for card in range(m.establishments, m.cards):
        notes.gain[card] += _landmark_gain(m, notes, card, own_roll, two_dice - one_die)
        if m.shared[card]:
            notes.gain[card] *= m.shared_gain


def _note_rates(m: Model, g: Flat, notes: Notes) -> tuple[float, float]:
    """Note what each card pays. Return the income of an own roll of one die, and of two."""
    me = g.active
    one_die = two_dice = 0.0
    for card in range(m.cards):
        rate, copies = _rate(m, g, me, card, m.future_bonus), g.cities[me][card]
        if m.taken[card]:
            rate *= m.red if m.roller[card] == OTHERS else m.purple
        if _is_locked(m, g, me, card):
            rate *= m.future_unlock
        if m.owner_below[card]:
            rate *= m.fading if g.landmarks[me] < m.owner_below[card] else 0.0
        if m.roller_from[card]:
            rate *= min((g.landmarks[(me + 1) % m.players] + 1) / (m.roller_from[card] + 1), 1.0)
        notes.rate[card], notes.count[card] = rate, _count(m, g, me, card)
        if copies and m.roller[card] != OTHERS:
            one_die += copies * rate * notes.count[card] * m.one_die[card]
            two_dice += copies * rate * notes.count[card] * m.two_dice[card]
    return one_die, two_dice


def _may_roll_two(m: Model, g: Flat, seat: int) -> bool:
    if m.always_two_dice:
        return True
    for card in range(m.establishments, m.cards):  # numba has no generators here.
        if m.perk[card] == TWO_DICE and g.works[seat][card]:
            return True
    return False


def _rivals_with_two_dice(m: Model, g: Flat) -> float:
    """Guess how many opponents will be rolling two dice."""
    rivals = 0.0
    for seat in range(m.players):
        if seat == g.active:
            continue
        if not _may_roll_two(m, g, seat):
            rivals += m.rival_one_die
            continue
        lean = 0.0
        for card in range(m.establishments):
            if m.roller[card] != OTHERS:
                size = m.amount[card] * (3 if m.counted_length[card] else 1)
                lean += g.cities[seat][card] * size * (m.two_dice[card] - m.one_die[card])
        rivals += m.rival_two_dice if lean > 0 else m.rival_undecided
    return min(max(rivals, 0.0), m.players - 1.0)


def still_to_pay(m: Model, g: Flat, seat: int) -> float:
    """Return roughly how many more coins a seat needs to win."""
    if not m.every_landmark:
        return max(m.cost_from[g.landmarks[seat]] - g.coins[seat], 0.0)
    cost = 0
    for card in range(m.establishments, m.cards):
        cost += m.cost[card] * (1 - g.cities[seat][card])
    return max(cost - g.coins[seat], 0.0)


def _note_rounds(m: Model, g: Flat, notes: Notes) -> None:
    mine = least = still_to_pay(m, g, g.active)
    for seat in range(m.players):
        if seat != g.active:
            least = min(least, still_to_pay(m, g, seat))
    pace = max(notes.income, 0.0) + notes.idle + m.income_to_come + 0.1
    rounds = max(mine - m.rival_lead * (mine - least), 0.0) / pace
    notes.rounds = m.rounds_linear * rounds + m.rounds_root * math.sqrt(rounds)
    notes.rounds += m.rounds_per_landmark * min(m.to_win - g.landmarks[g.active], rounds)


def _note_establishment(m: Model, g: Flat, notes: Notes, card: int) -> None:
    """Note what one more copy earns, and what this card adds to those that feed or unlock it."""
    copies, each = g.cities[g.active][card], notes.rate[card] * notes.often[card]
    counts_own = m.counted_length[card] > 0 and m.whose[card] == MINE
    gain = each * (notes.count[card] + (m.future_count if counts_own else 0.0))
    if m.taken[card]:  # Opponents run out of coins.
        gain /= 1 + m.exhaustion * copies * abs(notes.rate[card])
    theirs = _rivals_copies(m, g, g.active, card)
    gain *= 1 + m.stacking * min(copies, 6) + m.contested * theirs / (theirs + g.market[card] + 1)
    notes.gain[card] += gain

    if counts_own:
        partners = copies + (m.future_partner if g.market[card] else 0.0)
        denied = m.denial * m.amount[card] * max(m.one_die[card], m.two_dice[card])
        for place in range(m.counted_length[card]):
            feeder = m.counted[card][place]
            notes.gain[feeder] += partners * each + theirs * denied
            notes.gain[card] += _rivals_copies(m, g, g.active, feeder) * denied
    if not copies:
        return
    uses = copies * notes.count[card] * notes.often[card]
    for place in range(m.boosters_length[card]):
        landmark = m.boosters[card][place]
        notes.gain[landmark] += uses * m.amount[landmark] * m.scale[card]
    if _is_locked(m, g, g.active, card):
        notes.gain[m.needs[card]] += uses * _rate(m, g, g.active, card, 0.0)


def _rivals_copies(m: Model, g: Flat, seat: int, card: int) -> int:
    copies = -g.cities[seat][card]
    for other in range(m.players):
        copies += g.cities[other][card]
    return copies


def _landmark_gain(m: Model, notes: Notes, card: int, own_roll: float, second_die: float) -> float:
    perk = m.perk[card]
    if perk == TWO_DICE:
        return max(second_die, 0.0)
    if perk == REROLL:
        return own_roll * m.reroll_gain
    if perk == EXTRA_TURN:
        return (own_roll + notes.idle) * notes.often[card]
    if perk == IDLE:
        return m.amount[card] * m.idle_gain
    return notes.rate[card] * notes.count[card] * notes.often[card]
