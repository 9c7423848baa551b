"""The steps before and after income: refilling the market, the build step, and ending the turn."""

from functools import cache, lru_cache

from machikoro.engine.actions import Draw, End
from machikoro.engine.board import Board
from machikoro.engine.events import Discarded, Drawn, TurnStarted
from machikoro.engine.phases import BUILD, DRAW, ROLL
from machikoro.engine.refusals import unknown_card
from machikoro.errors import Reason, Refusal

_turn_started = cache(TurnStarted)
_drawn = lru_cache(maxsize=1024)(Drawn)


def begin(board: Board) -> None:
    """Discard the spare purple cards that every player owns, then refill or start the turn."""
    for card in board.tables.spares:
        if board.cities[board.active][card.index]:  # This quick test rules out most cards.
            copies = board.market[card.index] + board.deck[card.index]
            if copies and all(board.cities[seat][card.index] for seat in board.tables.seated):
                board.discard(card)
                board.events.append(Discarded(card.id, copies))
    _draw_or_start(board)


def _draw_or_start(board: Board) -> None:
    """Set the phase to DRAW if the market needs a card, or else to the turn's first phase."""
    if board.short_row:
        board.phase = DRAW
    else:
        board.phase = BUILD if board.opening else ROLL


def check_draw(board: Board, action: Draw) -> Refusal | None:
    """Refuse a card that the deck being drawn from lacks."""
    card = board.tables.by_id.get(action.card)
    if card is None:
        return unknown_card(board, action.card)
    row = board.short_row
    if row and board.deck[card.index] and card in row.cards:
        return None
    is_missing = (
        not board.deck[card.index] and board.left_in_supply(card) > board.market[card.index]
    )
    if card in board.tables.spares and is_missing:
        message = f"the spare copies of {card.name} are discarded; put it aside and draw again"
        return Refusal(Reason.NOT_IN_DECK, message, card=card.id, detail="discarded")
    return Refusal(Reason.NOT_IN_DECK, f"the deck being drawn has no {card.name}", card=card.id)


def draw(board: Board, action: Draw) -> None:
    """Move one card from the deck to the market."""
    card = board.tables.by_id[action.card]
    board.draw(card)
    board.events.append(_drawn(card.id))
    _draw_or_start(board)


def begin_building(board: Board) -> None:
    """Start the build step. A player with 0 coins gets any free coin, such as the City Hall's."""
    seat, tables = board.active, board.tables
    board.phase = BUILD
    if board.coins[seat] == 0:
        board.pay(None, seat, tables.rules.free_coin, None)
        for card in tables.perks.free_coins:
            if board.powers[seat] & card.bit and board.coins[seat] == 0:
                board.pay(None, seat, card.amount, card.id)


def end(board: Board, _: End) -> None:
    """End the turn and start the next."""
    seat, extra = board.active, board.again
    if not board.built:
        for card in board.tables.perks.idle_incomes:
            if board.powers[seat] & card.bit:
                board.pay(None, seat, card.amount, card.id)

    if not extra:
        board.active = board.tables.next_seat[seat]
        if board.opening:
            board.opening -= 1
    board.dice, board.total = (), 0
    board.built = board.again = False
    board.events.append(_turn_started(board.active, extra))
    begin(board)
