"""Income: resolving the cards that a roll activates, pausing for choices and extra dice.

The colors come in the ruleset's order, which in the online game is red, purple, blue, green.
`agenda_of` lists the cards in that order, and `resolve` goes down the list.
"""

from collections.abc import Callable
from typing import assert_never

from machikoro.engine import conditions, custom, payouts, questions, turn
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board, Task
from machikoro.engine.events import CardsClosed, CardsOpened
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILT
from machikoro.rules import effects


def activate(board: Board, owner: int, card: IndexedCard) -> None:
    """Activate a player's card: closed copies reopen, and the rest act if its condition is met."""
    copies = board.cities[owner][card.index] or 1  # A shared landmark may be in another city.
    if closed := board.closed[owner][card.index]:
        copies -= closed
        board.add_closed(owner, card, -closed)
        board.events.append(CardsOpened(owner, card.id, closed))
    if copies and not (card.clauses and conditions.unmet(board, owner, card)):
        _act(board, owner, card, copies)


def resolve(board: Board, activate: Callable[[Board, int, IndexedCard], None] = activate) -> None:
    """Resolve the roll's remaining cards, until one needs a choice or dice, or building starts.

    `explain_roll` passes its own `activate`, which also records what each card did.
    """
    agenda = agenda_of(board)  # Color by color, and then the landmarks.
    cities, powers = board.cities, board.powers  # Only an answer changes these.
    for owner, card in agenda[board.cursor :]:
        works_for_owner = cities[owner][card.index] or powers[owner] & card.bit
        if works_for_owner:
            activate(board, owner, card)
            if board.tasks and _ask(board):
                board.cursor = agenda.index((owner, card)) + 1
                return
    _finish(board)
    turn.begin_building(board)


def resume(board: Board) -> None:
    """Continue the turn after a choice, extra dice, or the effect of a landmark just built."""
    if _ask(board):
        return
    if board.built:
        _finish(board)
        board.phase = BUILT
    else:
        resolve(board)


def _finish(board: Board) -> None:
    board.cursor = board.extra_total = 0
    board.earned = False


def _act(board: Board, owner: int, card: IndexedCard, copies: int) -> None:
    effect: effects.Act = card.effect  # type: ignore[assignment]  # A perk never activates.
    match effect:
        case effects.Income():
            payouts.income(board, owner, card, effect.amount, copies)
            if effect.closes:
                close(board, owner, card, copies)
        case effects.Levy():
            payouts.levy(board, owner, card, effect, copies)
        case effects.Tax():
            payouts.tax(board, owner, card, effect, copies)
        case effects.Dividend():
            payouts.dividend(board, owner, card, copies)
        case effects.Fee():
            board.pay(owner, None, effect.amount * copies, card.id)
        case effects.Share():
            payouts.share(board, card)
        case effects.ExtraTurn():
            board.again = True
        case effects.Custom():
            custom.act(board, owner, card, effect, copies)
        case effects.DiceIncome() if board.extra_total:
            payouts.income(board, owner, card, board.extra_total, copies)
        case (
            effects.DiceIncome()
            | effects.Take()
            | effects.Trade()
            | effects.Give()
            | effects.Demolish()
            | effects.Renovate()
            | effects.Exhibit()
        ):
            board.tasks += (Task(owner, card.index, copies),)
        case _:
            assert_never(effect)


def close(board: Board, seat: int, card: IndexedCard, copies: int) -> None:
    """Close `copies` open copies of a card in a seat's city, and record the event."""
    board.add_closed(seat, card, copies)
    board.events.append(CardsClosed(seat, card.id, copies))


def _ask(board: Board) -> bool:
    """Set the phase for the next pending choice or extra dice, and return whether there is one.

    A choice with no legal target is dropped.
    """
    while board.tasks:
        if phase := questions.question(board):
            board.phase = phase
            return True
        board.tasks = board.tasks[:-1]
    return False
