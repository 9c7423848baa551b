"""The build step: prices, building, winning and investing."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from machikoro.engine import income
from machikoro.engine.actions import END_TURN, INVEST_COIN, Action, Build, Invest
from machikoro.engine.board import Board, added
from machikoro.engine.events import Built, Invested, Won
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILT, INVESTED, OVER
from machikoro.engine.refusals import too_expensive, unknown_card
from machikoro.errors import Reason, Refusal
from machikoro.rules.enums import Trigger

_ONLY_END = (END_TURN,)
_built = lru_cache(maxsize=1024)(Built)


def price(board: Board, seat: int, card: IndexedCard) -> int:
    """Return what a card costs a seat now."""
    cost = card.costs[board.landmark_counts[seat]]
    for landmark, discount in card.discounts:
        if board.powers[seat] & landmark:
            cost = max(cost - discount, 0)
    return cost


def builds(board: Board) -> tuple[Action, ...]:
    """Return everything that the active player can do at the build step."""
    tables, seat = board.tables, board.active
    coins, city, built = board.coins[seat], board.cities[seat], board.landmark_counts[seat]
    options = []
    for card in compress(tables.establishments, board.market):
        if card.costs[0] <= coins and not (card.unique and city[card.index]):
            options.append(card.build)
    if coins >= tables.cheapest_landmark:
        landmarks: Iterable[IndexedCard] = tables.landmarks
        if tables.rules.landmarks_in_market:
            landmarks = compress(landmarks, board.market[len(tables.establishments) :])
        for card in landmarks:
            if card.floors[built] <= coins and not obstacle(board, card):
                options.append(card.build)
    return (*options, *after_building(board))


def after_building(board: Board) -> tuple[Action, ...]:
    """Return the legal actions after building: ``invest`` if it is allowed, and ``end``."""
    if board.tables.ventures and board.coins[board.active] and _venture(board):
        return INVEST_COIN, END_TURN
    return _ONLY_END


def check_build(board: Board, action: Build) -> Refusal | None:
    """Refuse a card that the active player cannot build."""
    card = board.tables.by_id.get(action.card)
    if card is None:
        return unknown_card(board, action.card)
    reason, seat = obstacle(board, card), board.active
    if reason is None:
        return None
    if reason is Reason.TOO_EXPENSIVE:
        return too_expensive(board, card.name, card.id, price(board, seat, card))
    message = {
        Reason.ALREADY_OWNED: f"seat {seat} already has the {card.name}",
        Reason.NOT_ON_OFFER: f"the market has no {card.name}",
        Reason.NOT_BEHIND: f"{card.name} is only for a player who is alone in having no landmark",
    }[reason]
    return Refusal(reason, message, seat, card.id)


def obstacle(board: Board, card: IndexedCard) -> Reason | None:
    """Return why the active player cannot build a card, if they cannot."""
    seat = board.active
    if card.unique and board.cities[seat][card.index]:
        return Reason.ALREADY_OWNED
    if card.in_market and not board.market[card.index]:
        return Reason.NOT_ON_OFFER
    if card.catch_up and not _is_behind(board, seat):
        return Reason.NOT_BEHIND
    if price(board, seat, card) > board.coins[seat]:
        return Reason.TOO_EXPENSIVE
    return None


def _is_behind(board: Board, seat: int) -> bool:
    built = board.landmark_counts
    return not built[seat] and all(built[other] for other in board.tables.opponents[seat])


def build(board: Board, action: Build) -> None:
    """Pay for a card and put it in the city. A landmark may then win, or act once."""
    seat, card = board.active, board.tables.by_id[action.card]
    board.events.append(_built(seat, card.id))
    board.pay(seat, None, price(board, seat, card), card.id)
    if card.grant:
        board.pay(None, seat, card.grant, card.id)
    if card.in_market:
        board.stock(card, -1)
    board.add_card(seat, card, 1)
    board.built = True
    board.phase = BUILT

    if not card.is_landmark:
        return
    if board.has_won(seat):
        board.events.append(Won(seat))
        board.phase, board.again = OVER, False
        board.dice, board.total = (), 0
    elif card.trigger is Trigger.BUILD:
        income.activate(board, seat, card)
        income.resume(board)


def check_invest(board: Board, _: Invest) -> Refusal | None:
    """Refuse to invest without a card to invest in, or without a coin."""
    seat, card = board.active, _venture(board)
    if card is None:
        return Refusal(Reason.CANNOT_INVEST, f"seat {seat} has no card to invest in", seat)
    return None if board.coins[seat] else too_expensive(board, "investing", card.id, 1)


def invest(board: Board, _: Invest) -> None:
    """Invest 1 coin in a card such as the Tech Startup. The coin is never returned."""
    seat, card = board.active, _venture(board)
    assert card is not None
    board.invested = added(board.invested, seat, 1)
    board.events.append(Invested(seat, board.invested[seat]))
    board.pay(seat, None, 1, card.id)
    board.phase = INVESTED


def _venture(board: Board) -> IndexedCard | None:
    for card in board.tables.ventures:
        if board.has(board.active, card):
            return card
    return None
