"""The greedy player's estimate of what each card is worth.

`appraise` fills in `Notes` for the active player, in four steps:

1. `_note_rates`: what each card pays when it activates, discounted if its condition is not met.
2. How often each card activates in a round, from a guess at who will roll two dice.
3. `_note_rounds`: how many rounds the game will still last.
4. Each card's `Notes.gain`: what one more copy adds to the income of a round. That includes what it
   adds to other cards, as a Ranch does to a Cheese Factory.

`rating` then weighs gain × rounds against the price. The tuned constants are in `weights`.
"""

import math

import attrs

from machikoro._arrays.board import NumericBoard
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
    """The greedy player's estimates for one decision. Each list is indexed by card."""

    price: IntPerCard
    """The card's current price. The caller fills this in."""
    rate: FloatPerCard
    """By card, the coins per activation, before any multiplier such as the number of Ranches."""
    count: FloatPerCard
    """By card, its payout's multiplier, like the number of Ranches for a Cheese Factory, or 1."""
    often: FloatPerCard
    """By card, the expected number of activations in a round."""
    gain: FloatPerCard
    """By card, what one more copy adds to a round's income."""
    income: float = 0
    """The player's expected income in a round."""
    rounds: float = 0
    """How many more rounds the game is expected to last."""
    idle: float = 0
    """The coins that the player gets for a turn without building, such as the Airport's 10."""
    saving: float = 0
    """The opportunity cost of spending a coin while saving for a landmark."""


def payout(model: Model, game: NumericBoard, seat: int, card: int) -> float:
    """Return what one copy of a card would pay a seat if it activated now."""
    if _is_locked(model, game, seat, card) or 0 < model.owner_below[card] <= game.landmarks[seat]:
        return 0.0
    if model.roller_from[card] > game.landmarks[game.active]:
        return 0.0
    if model.owner_from[card] > game.landmarks[seat]:
        return 0.0
    return _rate(model, game, seat, card, 0.0) * _count(model, game, seat, card)


def _is_locked(model: Model, game: NumericBoard, seat: int, card: int) -> bool:
    needed = model.needs[card]
    return needed >= 0 and not (game.works[seat][needed] or game.cities[seat][needed])


def _rate(model: Model, game: NumericBoard, seat: int, card: int, future_bonus: float) -> float:
    amount = model.amount[card] + game.invested[seat] * model.invests[card]
    for place in range(model.boosters_length[card]):
        landmark = model.boosters[card][place]
        amount += model.amount[landmark] * (1.0 if game.works[seat][landmark] else future_bonus)
    return amount * model.scale[card]


def _count(model: Model, game: NumericBoard, seat: int, card: int) -> float:
    if not model.counted_length[card]:
        return 1.0
    count = 0
    for place in range(model.counted_length[card]):
        counted = model.counted[card][place]
        if model.whose[card] != THEIRS:
            count += game.cities[seat][counted]
        if model.whose[card] != MINE:
            count += _rivals_copies(model, game, seat, counted)
    return float(count)


def appraise(model: Model, game: NumericBoard, notes: Notes) -> None:
    """Fill in `notes` with the active player's expected income, rounds left and card values."""
    me = game.active
    one_die, two_dice = _note_rates(model, game, notes)
    allowed = _may_roll_two(model, game, me)
    edge = (two_dice - one_die) / (abs(one_die) + abs(two_dice) + 0.5)
    mine = min(
        max(
            model.two_dice_base + model.two_dice_allowed * allowed + model.two_dice_better * edge,
            0.0,
        ),
        1.0,
    )
    theirs = _rivals_with_two_dice(model, game)

    notes.income = notes.idle = 0.0
    for card in range(model.cards):
        own = (1 - mine) * model.one_die[card] + mine * model.two_dice[card]
        others = (model.players - 1 - theirs) * model.one_die[card] + theirs * model.two_dice[card]
        often = own if model.roller[card] == OWN else others
        if model.roller[card] == ANYONE:
            often = own + others * model.blue
        notes.often[card] = often
        notes.income += game.cities[me][card] * notes.rate[card] * notes.count[card] * often
        notes.gain[card] = 0.0
        if model.perk[card] == IDLE and game.works[me][card]:
            notes.idle += model.amount[card]

    _note_rounds(model, game, notes)
    for card in range(model.establishments):
        _note_establishment(model, game, notes, card)
    own_roll = max(one_die, two_dice if allowed else 0.0)
    for card in range(model.establishments, model.cards):
        notes.gain[card] += _landmark_gain(model, notes, card, own_roll, two_dice - one_die)
        if model.shared[card]:
            notes.gain[card] *= model.shared_gain


def _note_rates(model: Model, game: NumericBoard, notes: Notes) -> tuple[float, float]:
    """Fill in each card's estimated payout (`notes.rate`) and its multiplier (`notes.count`).

    Return the active player's expected income from their own roll, with one die and with two.
    """
    me = game.active
    one_die = two_dice = 0.0
    for card in range(model.cards):
        rate, copies = _rate(model, game, me, card, model.future_bonus), game.cities[me][card]
        if model.taken[card]:
            rate *= model.red if model.roller[card] == OTHERS else model.purple
        if _is_locked(model, game, me, card):
            rate *= model.future_unlock
        if model.owner_below[card]:
            rate *= model.fading if game.landmarks[me] < model.owner_below[card] else 0.0
        if model.owner_from[card] >= model.to_win:
            rate = 0.0
        elif model.owner_from[card] > game.landmarks[me]:
            rate *= model.future_unlock * (game.landmarks[me] + 1) / model.owner_from[card]
        if model.roller_from[card]:
            rate *= min(
                (game.landmarks[(me + 1) % model.players] + 1) / (model.roller_from[card] + 1), 1.0
            )
        notes.rate[card], notes.count[card] = rate, _count(model, game, me, card)
        if copies and model.roller[card] != OTHERS:
            one_die += copies * rate * notes.count[card] * model.one_die[card]
            two_dice += copies * rate * notes.count[card] * model.two_dice[card]
    return one_die, two_dice


def _may_roll_two(model: Model, game: NumericBoard, seat: int) -> bool:
    if model.always_two_dice:
        return True
    for card in range(model.establishments, model.cards):  # numba has no generators here.
        if model.perk[card] == TWO_DICE and game.works[seat][card]:
            return True
    return False


def _rivals_with_two_dice(model: Model, game: NumericBoard) -> float:
    """Guess how many opponents will be rolling two dice."""
    rivals = 0.0
    for seat in range(model.players):
        if seat == game.active:
            continue
        if not _may_roll_two(model, game, seat):
            rivals += model.rival_one_die
            continue
        lean = 0.0
        for card in range(model.establishments):
            if model.roller[card] != OTHERS:
                size = model.amount[card] * (3 if model.counted_length[card] else 1)
                lean += (
                    game.cities[seat][card] * size * (model.two_dice[card] - model.one_die[card])
                )
        rivals += model.rival_two_dice if lean > 0 else model.rival_undecided
    return min(max(rivals, 0.0), model.players - 1.0)


def still_to_pay(model: Model, game: NumericBoard, seat: int) -> float:
    """Return roughly how many more coins a seat needs to win."""
    if not model.every_landmark:
        return max(model.cost_from[game.landmarks[seat]] - game.coins[seat], 0.0)
    cost = 0
    for card in range(model.establishments, model.cards):
        cost += model.cost[card] * (1 - game.cities[seat][card])
    return max(cost - game.coins[seat], 0.0)


def _note_rounds(model: Model, game: NumericBoard, notes: Notes) -> None:
    mine = least = still_to_pay(model, game, game.active)
    for seat in range(model.players):
        if seat != game.active:
            least = min(least, still_to_pay(model, game, seat))
    pace = max(notes.income, 0.0) + notes.idle + model.income_to_come + 0.1
    rounds = max(mine - model.rival_lead * (mine - least), 0.0) / pace
    notes.rounds = model.rounds_linear * rounds + model.rounds_root * math.sqrt(rounds)
    notes.rounds += model.rounds_per_landmark * min(
        model.to_win - game.landmarks[game.active], rounds
    )


def _note_establishment(model: Model, game: NumericBoard, notes: Notes, card: int) -> None:
    """Add an establishment's income to its `notes.gain`, and credit the cards that raise it.

    Those are the cards that it counts (Ranches for a Cheese Factory), that it needs (the Harbor),
    or that give it a bonus (the Shopping Mall).
    """
    copies, each = game.cities[game.active][card], notes.rate[card] * notes.often[card]
    counts_own = model.counted_length[card] > 0 and model.whose[card] == MINE
    gain = each * (notes.count[card] + (model.future_count if counts_own else 0.0))
    if model.taken[card]:  # Opponents run out of coins.
        gain /= 1 + model.exhaustion * copies * abs(notes.rate[card])
    theirs = _rivals_copies(model, game, game.active, card)
    gain *= (
        1
        + model.stacking * min(copies, 6)
        + model.contested * theirs / (theirs + game.market[card] + 1)
    )
    notes.gain[card] += gain

    if counts_own:
        partners = copies + (model.future_partner if game.market[card] else 0.0)
        denied = model.denial * model.amount[card] * max(model.one_die[card], model.two_dice[card])
        for place in range(model.counted_length[card]):
            feeder = model.counted[card][place]
            notes.gain[feeder] += partners * each + theirs * denied
            notes.gain[card] += _rivals_copies(model, game, game.active, feeder) * denied
    if not copies:
        return
    uses = copies * notes.count[card] * notes.often[card]
    for place in range(model.boosters_length[card]):
        landmark = model.boosters[card][place]
        notes.gain[landmark] += uses * model.amount[landmark] * model.scale[card]
    if _is_locked(model, game, game.active, card):
        notes.gain[model.needs[card]] += uses * _rate(model, game, game.active, card, 0.0)
    built = game.landmarks[game.active]
    if built < model.owner_from[card] < model.to_win:
        share = uses * _rate(model, game, game.active, card, 0.0) / (model.owner_from[card] - built)
        for landmark in range(model.establishments, model.cards):
            notes.gain[landmark] += share


def _rivals_copies(model: Model, game: NumericBoard, seat: int, card: int) -> int:
    copies = -game.cities[seat][card]
    for other in range(model.players):
        copies += game.cities[other][card]
    return copies


def _landmark_gain(
    model: Model, notes: Notes, card: int, own_roll: float, second_die: float
) -> float:
    perk = model.perk[card]
    if perk == TWO_DICE:
        return max(second_die, 0.0)
    if perk == REROLL:
        return own_roll * model.reroll_gain
    if perk == EXTRA_TURN:
        return (own_roll + notes.idle) * notes.often[card]
    if perk == IDLE:
        return model.amount[card] * model.idle_gain
    return notes.rate[card] * notes.count[card] * notes.often[card]
