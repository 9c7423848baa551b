"""Carrying out an answer to a card's question; compare `machikoro.engine.answers`."""

from machikoro._arrays import codes
from machikoro._arrays.board import NO_CARD
from machikoro.fast.kernel import income, payouts, questions
from machikoro.fast.kernel.board import Board, refresh_landmarks, stock
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import BANK, Sheet


@compiled
def answer(s: Sheet, g: Board, verb: int, seat: int, card: int, closed: int) -> None:
    """Count one copy of the asking card as done, and do what was chosen."""
    asker, roller = questions.asking(g), g.active
    g.tasks[g.task_count - 1][2] -= 1
    if not g.tasks[g.task_count - 1][2]:
        g.task_count -= 1

    if verb == codes.TAKE:
        _reward(s, g, asker, seat, 1)
    elif verb == codes.SWAP:
        _move(g, g.offered, roller, seat, g.offered_closed)
        _move(g, card, seat, roller, closed)
        g.offered, g.offered_closed = NO_CARD, 0
    elif verb == codes.GIVE:
        _move(g, card, roller, seat, closed)
        _reward(s, g, asker, BANK, 1)
    elif verb == codes.DEMOLISH:
        _give_up(s, g, card)
        refresh_landmarks(s, g)
        _reward(s, g, asker, BANK, 1)
    elif verb == codes.RENOVATE:
        _renovate(s, g, asker, card)
    elif verb == codes.EXHIBIT:
        _give_up(s, g, asker)
        income.activate(s, g, roller, card)


@compiled
def _renovate(s: Sheet, g: Board, asker: int, card: int) -> None:
    for seat in range(s.players):
        if seat != g.active:
            _reward(s, g, asker, seat, g.cities[seat][card] - g.closed[seat][card])
        g.closed[seat][card] = g.cities[seat][card]


@compiled
def _reward(s: Sheet, g: Board, card: int, debtor: int, times: int) -> None:
    amount = payouts.boosted(s, g, g.active, card, s.amount[card])
    payouts.collect(s, g, debtor, g.active, amount * times, card)


@compiled
def _move(g: Board, card: int, giver: int, taker: int, closed: int) -> None:
    g.cities[giver][card] -= 1
    g.cities[taker][card] += 1
    g.closed[giver][card] -= closed
    g.closed[taker][card] += closed


@compiled
def _give_up(s: Sheet, g: Board, card: int) -> None:
    g.cities[g.active][card] -= 1
    if s.in_market[card]:
        stock(s, g, card, 1)
