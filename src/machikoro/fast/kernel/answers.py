"""Applying the choice for a card like the TV Station; compare `machikoro.engine.answers`."""

from machikoro._arrays import codes
from machikoro._arrays.board import NO_CARD
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import income, payouts, questions
from machikoro.fast.kernel.board import GameRecord, refresh_landmarks, stock
from machikoro.fast.kernel.tables import BANK, RulesRecord


@not_inlined
def answer(
    rules: RulesRecord, game: GameRecord, verb: int, seat: int, card: int, closed: int
) -> None:
    """Apply the roller's choice for one copy of the card being resolved, such as a TV Station."""
    asker, roller = questions.asking(game), game.active
    game.tasks[game.task_count - 1][2] -= 1
    if not game.tasks[game.task_count - 1][2]:
        game.task_count -= 1

    if verb == codes.TAKE:
        _reward(rules, game, asker, seat, 1)
    elif verb == codes.SWAP:
        _move(game, game.offered, roller, seat, game.offered_closed)
        _move(game, card, seat, roller, closed)
        game.offered, game.offered_closed = NO_CARD, 0
    elif verb == codes.GIVE:
        _move(game, card, roller, seat, closed)
        _reward(rules, game, asker, BANK, 1)
    elif verb == codes.DEMOLISH:
        _give_up(rules, game, card)
        refresh_landmarks(rules, game)
        _reward(rules, game, asker, BANK, 1)
    elif verb == codes.RENOVATE:
        _renovate(rules, game, asker, card)
    elif verb == codes.EXHIBIT:
        _give_up(rules, game, asker)
        income.activate(rules, game, roller, card)


@compiled
def _renovate(rules: RulesRecord, game: GameRecord, asker: int, card: int) -> None:
    for seat in range(rules.players):
        if seat != game.active:
            _reward(rules, game, asker, seat, game.cities[seat][card] - game.closed[seat][card])
        game.closed[seat][card] = game.cities[seat][card]


@compiled
def _reward(rules: RulesRecord, game: GameRecord, card: int, debtor: int, times: int) -> None:
    amount = payouts.boosted(rules, game, game.active, card, rules.amount[card])
    payouts.collect(rules, game, debtor, game.active, amount * times, card)


@compiled
def _move(game: GameRecord, card: int, giver: int, taker: int, closed: int) -> None:
    game.cities[giver][card] -= 1
    game.cities[taker][card] += 1
    game.closed[giver][card] -= closed
    game.closed[taker][card] += closed


@compiled
def _give_up(rules: RulesRecord, game: GameRecord, card: int) -> None:
    game.cities[game.active][card] -= 1
    if rules.in_market[card]:
        stock(rules, game, card, 1)
