"""Why a roll pays what it does. It observes `income.resolve`, and has no rules of its own."""

from collections.abc import Iterable
from enum import StrEnum, auto

from attrs import frozen

from machikoro.engine import conditions, income, payouts, questions
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board
from machikoro.engine.events import Payment
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.resolve_roll import resolve_roll
from machikoro.engine.state import State, board_of
from machikoro.rules import effects
from machikoro.rules.parts import traits_of


class Unpaid(StrEnum):
    """Why a stack that a roll reached moved no coin. Each member equals its lowercase name."""

    CLOSED = auto()
    """Every copy was closed, so they open instead."""
    CONDITION = auto()
    """Its condition does not hold; `Activation.unmet` names the part."""
    NOTHING_TO_COUNT = auto()
    """It pays for each card of some kind, and there is none."""
    NOTHING_DUE = auto()
    """It came to 0, as a tax does when nobody is rich enough."""
    NO_COINS = auto()
    """Whoever owes has no coins, so the debt is forgiven."""
    NOT_COINS = auto()
    """It acted, but what it gives is an extra turn."""
    NO_TARGET = auto()
    """It has a choice to ask, and there is nothing to choose."""
    ASKING = auto()
    """It is waiting for a choice or for extra dice."""
    NOT_REACHED = auto()
    """It comes after a card that is asking, so what it pays is not known yet."""


@frozen
class Activation:
    """What one player's copies of one card did on a roll, as `explain_roll` tells it."""

    seat: int
    """The owner or, for a landmark that works for everyone, the roller."""
    card: str
    """The id of the card."""
    copies: int
    """How many open copies there were when the card was reached."""
    bonus: int
    """What landmarks such as the Shopping Mall add to the amount of each copy."""
    payments: tuple[Payment, ...]
    """The payments that it caused, which are among the events of `resolve_roll`."""
    reason: Unpaid | None
    """Why no coin moved, or ``None`` if one did."""
    counted: int | None = None
    """For a card that pays for each card of some kind, how many of those it found."""
    unmet: str | None = None
    """The key of its `~machikoro.effects.Condition` that does not hold, if one does not."""


def explain_roll(state: State, dice: Iterable[int], add: int = 0) -> tuple[Activation, ...]:
    """Return what each stack of cards in a city does on a roll, even if it pays nothing, in order.

    The arguments and errors are those of `resolve_roll`, so `state` is the one from before the
    roll. A stack is listed if its color activates for its owner on this roll, so an opponent's
    green cards are not. A landmark is listed only if it acts. The City Hall's free coin
    comes after income, so it is not listed.

    >>> state = mk.position([0, 0], [["bakery", "bakery", "shopping_mall"], []])
    >>> (bakeries,) = mk.explain_roll(state, [2])
    >>> bakeries.copies, bakeries.bonus, bakeries.payments[0].paid
    (2, 1, 4)
    >>> state = mk.position([0, 0], [["cheese_factory", "train_station"], []])
    >>> print(mk.explain_roll(state, [3, 4])[0].reason)
    nothing_to_count
    """
    resolved = board_of(resolve_roll(state, dice, add).state)
    board = board_of(state).copy()
    board.dice, board.total = resolved.dice, resolved.total
    activations = []

    def watch(board: Board, owner: int, card: IndexedCard) -> None:
        activations.append(_watched(board, owner, card))

    income.resolve(board, watch)
    if board.tasks:
        for owner, card in agenda_of(board)[board.cursor :]:
            if board.has(owner, card) and not card.is_landmark:
                activations.append(_not_reached(board, owner, card))
    landmarks = state.rules.landmarks
    return tuple(found for found in activations if not (found.unmet and found.card in landmarks))


def _watched(board: Board, owner: int, card: IndexedCard) -> Activation:
    """Activate a stack, and return its payments or the reason why it made none."""
    copies = 1 if card.is_landmark else board.copies(owner, card, closed=False)
    unmet, before = conditions.unmet(board, owner, card) if copies else None, len(board.events)
    income.activate(board, owner, card)
    payments = tuple(event for event in board.events[before:] if isinstance(event, Payment))
    counted = payouts.counted(board, owner, card) if card.per else None

    if any(payment.paid for payment in payments):
        reason = None
    elif payments:
        reason = Unpaid.NO_COINS
    elif not copies:
        reason = Unpaid.CLOSED
    elif unmet:
        reason = Unpaid.CONDITION
    elif board.tasks:
        reason = Unpaid.ASKING if questions.question(board) else Unpaid.NO_TARGET
    elif isinstance(card.effect, effects.Act) and traits_of(card.effect).payer == "nobody":
        reason = Unpaid.NOT_COINS
    else:
        reason = Unpaid.NOTHING_TO_COUNT if counted == 0 else Unpaid.NOTHING_DUE
    bonus = payouts.boosted(board, owner, card, 0)
    return Activation(owner, card.id, copies, bonus, payments, reason, counted, unmet)


def _not_reached(board: Board, owner: int, card: IndexedCard) -> Activation:
    copies, bonus = board.copies(owner, card, closed=False), payouts.boosted(board, owner, card, 0)
    return Activation(owner, card.id, copies, bonus, (), Unpaid.NOT_REACHED)
