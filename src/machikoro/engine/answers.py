"""Validating and applying the choices that cards require, such as whom a TV Station charges."""

from machikoro.engine import actions, income, payouts, questions
from machikoro.engine.board import Board
from machikoro.engine.events import CardMoved, Demolished
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import Phase
from machikoro.engine.refusals import unknown_card
from machikoro.errors import Reason, Refusal


def check_seat(board: Board, action: actions.Take | actions.Swap | actions.Give) -> Refusal | None:
    """Refuse a target seat not allowed by the pending card (the one waiting for a choice)."""
    seats = questions.seats(board)
    if action.seat in seats:
        return None
    message = f"seat {action.seat} cannot be chosen; choose {' or '.join(map(str, seats))}"
    return Refusal(Reason.WRONG_SEAT, message, action.seat)


def check_offer(board: Board, action: actions.Offer) -> Refusal | None:
    """Refuse an `Offer` of a card that the roller does not own or cannot trade."""
    return _check_card(board, action.card, board.active, closed=action.closed)


def check_swap(board: Board, action: actions.Swap) -> Refusal | None:
    """Refuse a `Swap` with an invalid seat, or for a card that the seat lacks or cannot trade."""
    refusal = check_seat(board, action)
    return refusal or _check_card(board, action.card, action.seat, closed=action.closed)


def check_give(board: Board, action: actions.Give) -> Refusal | None:
    """Refuse a `Give` to an invalid seat, or of a card that the roller lacks or cannot give."""
    refusal = check_seat(board, action)
    return refusal or _check_card(board, action.card, board.active, closed=action.closed)


def check_owned(board: Board, action: actions.Demolish | actions.Exhibit) -> Refusal | None:
    """Refuse to demolish or exhibit a card that the roller lacks or that is not eligible."""
    return _check_card(board, action.card, board.active)


def check_renovate(board: Board, action: actions.Renovate) -> Refusal | None:
    """Refuse to renovate anything but a non-purple establishment. Nobody has to own the card."""
    return _check_card(board, action.card, None)


def check_skip(board: Board, _: actions.Skip) -> Refusal | None:
    """Refuse to decline a choice that must be made."""
    if questions.may_skip(board):
        return None
    card = questions.asking(board)
    return Refusal(Reason.MUST_CHOOSE, f"{card.name} cannot be declined", board.active, card.id)


def _check_card(
    board: Board, name: str, owner: int | None, *, closed: bool | None = None
) -> Refusal | None:
    card = board.tables.by_id.get(name)
    if card is None:
        return unknown_card(board, name)
    if not questions.suits(board.tables, board.phase, card):
        message = f"{card.name} cannot be chosen for {questions.asking(board).name}"
        return Refusal(Reason.WRONG_CARD, message, card=card.id)
    if owner is None:
        return None
    if not board.cities[owner][card.index]:
        return Refusal(Reason.NOT_OWNED, f"seat {owner} has no {card.name}", owner, card.id)
    if closed is not None and not board.copies(owner, card, closed=closed):
        message = f"seat {owner} has no {'closed' if closed else 'open'} {card.name}"
        return Refusal(Reason.NOT_OWNED, message, owner, card.id)
    return None


def take(board: Board, action: actions.Take) -> None:
    """Take coins from the chosen opponent."""
    _reward(board, _answered(board), action.seat)
    income.resume(board)


def offer(board: Board, action: actions.Offer) -> None:
    """Record the card that the roller offers, and wait for the choice of a card to get for it."""
    board.offered = board.tables.by_id[action.card].index, action.closed
    board.phase = Phase.SWAP


def swap(board: Board, action: actions.Swap) -> None:
    """Exchange the offered card for the chosen one."""
    _answered(board)
    assert board.offered is not None
    (offered, closed), board.offered = board.offered, None
    _move(board, board.tables.cards[offered], board.active, action.seat, closed=closed)
    _move(board, board.tables.by_id[action.card], action.seat, board.active, closed=action.closed)
    income.resume(board)


def give(board: Board, action: actions.Give) -> None:
    """Give a card to an opponent. The bank then pays the roller, as for the Moving Company."""
    _move(board, board.tables.by_id[action.card], board.active, action.seat, closed=action.closed)
    _reward(board, _answered(board), None)
    income.resume(board)


def demolish(board: Board, action: actions.Demolish) -> None:
    """Demolish one of the roller's landmarks. The bank then pays the roller."""
    landmark = board.tables.by_id[action.card]
    board.add_card(board.active, landmark, -1)
    board.events.append(Demolished(board.active, landmark.id))
    if landmark.in_market:
        board.stock(landmark, 1)
    _reward(board, _answered(board), None)
    income.resume(board)


def renovate(board: Board, action: actions.Renovate) -> None:
    """Close a card everywhere, and charge the opponents for each of their copies."""
    asker, card, roller = _answered(board), board.tables.by_id[action.card], board.active
    for seat in (roller, *board.tables.opponents[roller]):
        if copies := board.copies(seat, card, closed=False):
            income.close(board, seat, card, copies)
            if seat != roller:
                _reward(board, asker, seat, copies)
    income.resume(board)


def exhibit(board: Board, action: actions.Exhibit) -> None:
    """Return the pending card (the Exhibit Hall) to the market, and activate the chosen card."""
    asker = _answered(board)
    board.add_card(board.active, asker, -1)
    board.stock(asker, 1)
    board.events.append(CardMoved(asker.id, board.active, None, closed=False))
    income.activate(board, board.active, board.tables.by_id[action.card])
    income.resume(board)


def skip(board: Board, _: actions.Skip) -> None:
    """Decline the choice for one copy of the pending card. Other copies still wait for theirs."""
    _answered(board)
    income.resume(board)


def _answered(board: Board) -> IndexedCard:
    """Mark one copy of the pending card (the one waiting for a choice) done; return the card."""
    card, task = questions.asking(board), board.tasks[-1]
    board.tasks = board.tasks[:-1]
    if task.copies > 1:
        board.tasks += (task._replace(copies=task.copies - 1),)
    return card


def _reward(board: Board, card: IndexedCard, debtor: int | None, times: int = 1) -> None:
    amount = payouts.boosted(board, board.active, card, card.amount)
    payouts.collect(board, debtor, board.active, amount * times, card)


def _move(board: Board, card: IndexedCard, giver: int, taker: int, *, closed: bool) -> None:
    board.move_card(card, giver, taker, closed=closed)
    board.events.append(CardMoved(card.id, giver, taker, closed))
