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
    """Why an activated card paid no coins. Each member equals its lowercase name."""

    CLOSED = auto()
    """Every copy of the card was closed, so the copies reopen instead of paying."""
    CONDITION = auto()
    """The card's condition is not met; `Activation.unmet` names the key that failed."""
    NOTHING_TO_COUNT = auto()
    """The card pays per card of some kind, as the Cheese Factory does, and found none."""
    NOTHING_DUE = auto()
    """The amount due was 0, as for a tax when nobody has enough coins to be taxed."""
    NO_COINS = auto()
    """Whoever owes has no coins, so the debt is forgiven."""
    NOT_COINS = auto()
    """The card took effect, but it gives an extra turn rather than coins."""
    NO_TARGET = auto()
    """The card requires a choice, but has no legal target."""
    ASKING = auto()
    """The card is waiting for a choice or for extra dice."""
    NOT_REACHED = auto()
    """The card is not resolved yet, because an earlier one waits for a choice or extra dice."""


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
    """The payments that the card caused, which are among the events of `resolve_roll`."""
    reason: Unpaid | None
    """Why no coin moved, or ``None`` if one did."""
    counted: int | None = None
    """For a card that pays for each card of some kind, how many of those it found."""
    unmet: str | None = None
    """The first field of the card's `~machikoro.effects.Condition` that is not met, or ``None``."""


def explain_roll(state: State, dice: Iterable[int], add: int = 0) -> tuple[Activation, ...]:
    """Return what each player's cards do on a roll, in order, including those that pay nothing.

    The arguments and errors are those of `resolve_roll`, so `state` is the one from before the
    roll. A card is listed if its color activates for its owner on this roll, so an opponent's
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
    """Activate a player's copies of a card, and return the payments or why there were none."""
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
