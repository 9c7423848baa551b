"""Scoring dice decisions by the roller's coins, minus a fraction of the opponents' gains."""

from machikoro._arrays.board import NumericBoard
from machikoro._players.appraisal import Notes, payout
from machikoro._players.model import EXTRA_TURN, IDLE, OTHERS, OWN, Model


def note_rolls(model: Model, game: NumericBoard, notes: Notes) -> None:
    """Set `notes.gain` to the roller's net gain, in coins, when each card activates."""
    me, idle, may_go_again = game.active, 0.0, False
    for card in range(model.establishments):
        notes.gain[card] = _net(model, game, card)
        may_go_again |= model.perk[card] == EXTRA_TURN
    for card in range(model.establishments, model.cards):
        notes.gain[card] = 0.0
        if game.works[me][card]:
            notes.gain[card] = _own(model, game, card)
            idle += model.amount[card] * (model.perk[card] == IDLE)
            may_go_again |= model.perk[card] == EXTRA_TURN

    if may_go_again:
        turn = max(rate_throw(model, notes, 1), rate_throw(model, notes, 2), 0.0) + idle
        for card in range(model.cards):
            if model.perk[card] == EXTRA_TURN and (game.cities[me][card] or game.works[me][card]):
                notes.gain[card] += turn


def _net(model: Model, game: NumericBoard, card: int) -> float:
    me, net = game.active, 0.0
    for seat in range(model.players):
        copies = game.cities[seat][card] - game.closed[seat][card]
        if not copies or model.roller[card] == (OTHERS if seat == me else OWN):
            continue
        if seat == me:
            net += copies * _own(model, game, card)
        elif model.roller[card] == OTHERS:
            owed = (
                _tax(model, game, me, card)
                if model.percent[card]
                else payout(model, game, seat, card)
            )
            net -= min(copies * owed, game.coins[me]) * (1 + model.rival_income)
        else:
            net -= copies * payout(model, game, seat, card) * model.rival_income
    return net


def _own(model: Model, game: NumericBoard, card: int) -> float:
    """Return what one copy of `card` pays the roller, limited by what the opponents can pay."""
    paid = payout(model, game, game.active, card)
    if not (paid and model.taken[card]):
        return paid
    within_reach = 0
    for seat in range(model.players):
        if seat != game.active:
            within_reach += (
                _tax(model, game, seat, card) if model.percent[card] else game.coins[seat]
            )
    return (within_reach if model.percent[card] else min(paid, within_reach)) * model.taking


def _tax(model: Model, game: NumericBoard, debtor: int, card: int) -> int:
    return (
        game.coins[debtor] * model.percent[card] // 100
        if game.coins[debtor] >= model.at_least[card]
        else 0
    )


def rate_throw(model: Model, notes: Notes, dice: int) -> float:
    """Return the roller's expected net gain, in coins, from rolling `dice` dice."""
    mean = 0.0
    for card in range(model.cards):
        mean += notes.gain[card] * (model.one_die[card] if dice == 1 else model.two_dice[card])
    return mean


def rate_total(model: Model, game: NumericBoard, notes: Notes, total: int) -> float:
    """Return the roller's net gain if the current roll counts as `total`, as after a Harbor."""
    doubles, net = game.dice_count == 2 and game.dice[0] == game.dice[1], 0.0
    for card in range(model.cards):
        unwanted = model.doubles[card] == (-1 if doubles else 1)
        if not unwanted and model.dice_count[card] != 3 - game.dice_count:
            net += notes.gain[card] * model.on_total[card][total]
    return net
