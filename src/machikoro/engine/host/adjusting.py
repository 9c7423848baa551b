"""Correcting a mistake: changing one city's coins and cards, outside the turn."""

from collections.abc import Iterable, Mapping

from machikoro._checks import whole
from machikoro.engine import rolling, turn
from machikoro.engine.board import Board, added
from machikoro.engine.events import Adjusted
from machikoro.engine.host.leaving import seated
from machikoro.engine.phases import DRAW, KEEP
from machikoro.engine.positions import Stack, read_stacks
from machikoro.engine.state import State, Transition, board_of, seal
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal
from machikoro.rules.limits import MAX_FIGURE


def adjust(
    state: State,
    seat: int,
    coins: int = 0,
    add: Iterable[str] | Mapping[str, int] = (),
    remove: Iterable[str] | Mapping[str, int] = (),
) -> Transition:
    """Correct one player's coins and cards. The turn stays where it is, and no card acts.

    Coins come from the bank or go to it. A card that is added comes from the market, or else from
    the deck. One that is removed goes back on offer, unless its row is full without it; then it
    goes into the deck. Cards are removed before any are added.

    This is a power of the host, not a move: no string that `apply` accepts can do it.

    Args:
        state: Any state before the win, unless a card is waiting for a choice or for dice.
        seat: The seat to correct.
        coins: The coins to give it or, if negative, to take away; up to 1,000,000.
        add: The cards to put into its city, written as for `position`.
        remove: The cards to take out.

    Raises:
        IllegalActionError: The game is over, the seat has left, a roll is half resolved, the city
            lacks the coins or a card to remove or may not hold one to add, or no copy is left. Its
            ``refusal`` says which.
        MachiKoroError: A seat, a number or a card's name is wrong, or the city would have won.

    >>> state, events = mk.adjust(mk.new_game(2), 1, coins=-1, add=["ranch"])
    >>> state.coins, state.cities[1].establishments["ranch"], state.market["ranch"]
    ((2, 1), 1, 5)
    """
    board = board_of(state).copy()
    seat = seated(board, seat)
    if board.tasks:
        _refuse_in_mid_roll(board)
    coins = whole(coins, f"the change to the coins of seat {seat}", -MAX_FIGURE, MAX_FIGURE)
    if (held := board.coins[seat]) < -coins:
        message = f"seat {seat} has too few coins to take away {-coins}; it has {held}"
        raise IllegalActionError(
            Refusal(Reason.TOO_EXPENSIVE, message, seat, None, -coins, held, detail="too_few")
        )
    removed = read_stacks(board.tables, remove, "the cards to remove")
    joining = read_stacks(board.tables, add, "the cards to add")

    for stack in removed:
        _remove(board, seat, stack)
    for stack in joining:
        _add(board, seat, stack)
    if board.has_won(seat):
        raise MachiKoroError(f"the city of seat {seat} would have won; build the last landmark")
    if board.phase is KEEP and not rolling.changes(board):
        _refuse_in_mid_roll(board)

    board.events.append(Adjusted(seat, _spelled(joining), _spelled(removed)))
    board.pay(None, seat, max(coins, 0), None)
    board.pay(seat, None, max(-coins, 0), None)
    board.survey_market()
    if board.phase is DRAW:  # The refill may have nothing left to do.
        turn.begin(board)
    return seal(board)


def _refuse_in_mid_roll(board: Board) -> None:
    message = f"a roll is half resolved; let seat {board.active} finish it, or undo it"
    raise IllegalActionError(Refusal(Reason.WRONG_PHASE, message, board.active, detail="mid_roll"))


def _remove(board: Board, seat: int, stack: Stack) -> None:
    card, closed, copies = stack
    if (held := board.copies(seat, card, closed=closed)) < copies:
        kind = "" if card.is_landmark else "closed " if closed else "open "
        message = f"seat {seat} has {f'only {held}' if held else 'no'} {kind}{card.name}"
        raise IllegalActionError(
            Refusal(Reason.NOT_OWNED, message, seat, card.id, detail="too_few")
        )
    if card.is_landmark and not card.bit & board.tables.buildable:
        message = f"every city has the {card.name}, so it cannot be removed"
        raise IllegalActionError(
            Refusal(Reason.WRONG_CARD, message, seat, card.id, detail="permanent")
        )

    board.add_card(seat, card, -copies)
    board.add_closed(seat, card, -copies * closed)
    if not card.in_market:
        return
    row = next(iter(board.tables.rows_from[card.index]), None)
    if row and not board.market[card.index] and row.pick(board.market).count(0) <= row.gaps:
        board.deck = added(board.deck, card.index, copies)
    else:
        board.market = added(board.market, card.index, copies)


def _add(board: Board, seat: int, stack: Stack) -> None:
    card, closed, copies = stack
    if card.unique and board.cities[seat][card.index] + copies > 1:
        message = f"seat {seat} can have only one {card.name}"
        raise IllegalActionError(
            Refusal(Reason.ALREADY_OWNED, message, seat, card.id, detail="only_one")
        )
    if card.in_market:
        offered = min(copies, board.market[card.index])
        if copies - offered > board.deck[card.index]:
            left = offered + board.deck[card.index]
            message = f"the supply has {f'only {left}' if left else 'no'} {card.name} left"
            raise IllegalActionError(
                Refusal(Reason.NOT_ON_OFFER, message, seat, card.id, detail="too_few")
            )
        board.market = added(board.market, card.index, -offered)
        board.deck = added(board.deck, card.index, offered - copies)
    board.add_card(seat, card, copies)
    board.add_closed(seat, card, copies * closed)


def _spelled(stacks: list[Stack]) -> tuple[str, ...]:
    return tuple(card.id + ":closed" * closed for card, closed, n in stacks for _ in range(n))
