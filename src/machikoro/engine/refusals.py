"""Refusals that several steps of the turn share."""

from machikoro._checks import shown
from machikoro.engine.actions import Action
from machikoro.engine.board import Board
from machikoro.engine.phases import OVER, Phase
from machikoro.errors import Reason, Refusal
from machikoro.rules.ruleset import names_of

_WAITING_FOR = {
    Phase.DRAW: "the market is being refilled ('draw')",
    Phase.ROLL: "seat {seat} has to roll",
    Phase.DICE: "the dice have to land ('dice')",
    Phase.KEEP: "seat {seat} has to keep the roll or change it",
    Phase.EXTRA_DICE: "two more dice have to land ('dice')",
    Phase.TAKE: "seat {seat} has to choose whom to take from",
    Phase.OFFER: "seat {seat} has to choose a card to offer",
    Phase.SWAP: "seat {seat} has to choose a card to swap for",
    Phase.GIVE: "seat {seat} has to give a card away",
    Phase.DEMOLISH: "seat {seat} has to demolish a landmark",
    Phase.RENOVATE: "seat {seat} has to choose a card to renovate",
    Phase.EXHIBIT: "seat {seat} has to choose a card to exhibit, or skip",
    Phase.BUILD: "seat {seat} has to build or end the turn",
    Phase.BUILT: "seat {seat} has already built in this turn",
    Phase.INVESTED: "seat {seat} has invested, and can only end the turn",
}


def wrong_phase(board: Board, action: Action | str) -> Refusal:
    """Return the refusal for an action that is not allowed in the current phase."""
    seat = board.active
    if board.phase is OVER:
        return _game_over(board)
    waiting = _WAITING_FOR[board.phase].format(seat=seat)
    message = f"cannot play {shown(str(action))} now: {waiting}"
    return Refusal(Reason.WRONG_PHASE, message, seat, detail=board.phase.value)


def not_about_to_roll(board: Board) -> Refusal:
    """Return the refusal for a function that needs the ROLL phase and got a state in another."""
    if board.phase is OVER:
        return _game_over(board)
    waiting = _WAITING_FOR[board.phase].format(seat=board.active)
    message = f"this takes the state from just before the roll, but in this one {waiting}"
    if board.phase is Phase.DRAW:
        message += "; apply sample_chance while state.is_chance, or let a Game deal the cards"
    return Refusal(Reason.WRONG_PHASE, message, board.active, detail=board.phase.value)


def absent(board: Board, seat: int) -> Refusal | None:
    """Return a refusal if `seat` has resigned or the game is over, or else ``None``."""
    if board.phase is OVER:
        return _game_over(board)
    if seat in board.resigned:
        return Refusal(Reason.WRONG_SEAT, f"seat {seat} has left the game", seat, detail="left")
    return None


def _game_over(board: Board) -> Refusal:
    return Refusal(Reason.GAME_OVER, f"the game is over: seat {board.active} has won", board.active)


def unknown_card(board: Board, card: str) -> Refusal:
    """Refuse an unknown card id, naming the editions that have it or the most similar card."""
    names = names_of(board.tables.rules)
    problem = "an action takes a card's id, not the name" if card in names else "unknown card"
    return Refusal(Reason.UNKNOWN_CARD, f"{problem} {shown(card)}{names.hint(card)}", card=card)


def too_expensive(board: Board, what: str, card: str | None, price: int) -> Refusal:
    """Refuse something that the active player cannot pay for."""
    seat, coins = board.active, board.coins[board.active]
    message = f"{what} costs {price} coin{'' if price == 1 else 's'}; seat {seat} has {coins}"
    return Refusal(Reason.TOO_EXPENSIVE, message, seat, card, price, coins)
