"""Calling an effect that is written in Python, and checking what it returns."""

from collections.abc import Iterable
from itertools import islice

from machikoro._checks import listed, plain, shown, whole
from machikoro.engine import payouts
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD, BUILT
from machikoro.engine.state import State
from machikoro.errors import MachiKoroError
from machikoro.rules.effects import Custom
from machikoro.rules.enums import Color
from machikoro.rules.limits import MAX_CUSTOM_AMOUNT, MAX_CUSTOM_DEBTS

_Debt = tuple[int | None, int | None, int]


def act(board: Board, owner: int, card: IndexedCard, effect: Custom, copies: int) -> None:
    """Call a custom effect's function, and settle the debts that it returns, in order."""
    blame = f"the effect {shown(effect.name)} of {card.name} ({card.id})"
    try:
        answer = effect.pay(_as_it_stands(board), owner, copies)
        if (
            isinstance(answer, Iterable) and iter(answer) is answer
        ):  # A generator would raise its errors here.
            answer = list(islice(answer, MAX_CUSTOM_DEBTS + 1))
    except Exception as error:
        problem = f"{type(error).__name__}: {plain(str(error))}"
        raise MachiKoroError(f"{blame} raised {problem}") from error
    try:
        debts = _checked(answer, board.tables.players)
    except MachiKoroError as error:
        raise MachiKoroError(f"{blame} gave a wrong answer: {error}") from error

    for payer, payee, amount in debts:
        if payer not in board.resigned and payee not in board.resigned:
            payouts.collect(board, payer, payee, amount, card)


def tried(board: Board, card: IndexedCard, effect: Custom) -> Board:
    """Try out a custom effect on a copy of the board, and return that copy.

    The active player owns the card, and one copy of it acts. The roll is the card's lowest total,
    or 7 for a landmark.
    """
    owner, trial = board.active, board.copy()
    if not trial.has(owner, card):
        trial.add_card(owner, card, 1)
    if card.color is Color.RED:
        trial.active = board.tables.next_seat[owner]
    trial.total = 7 if card.is_landmark else board.tables.rules.establishments[card.id].rolls[0]
    half = min(trial.total // 2, 6)
    trial.dice = (trial.total,) if trial.total <= 6 else (half, min(trial.total - half, 6))
    act(trial, owner, card, effect, 1)
    return trial


def _as_it_stands(board: Board) -> State:
    """Return a snapshot of a half-resolved roll as a valid state, for a custom effect to read."""
    view = board.copy()
    view.clear_turn()
    view.dice, view.total, view.built, view.again = (
        board.dice,
        board.total,
        board.built,
        board.again,
    )
    view.phase = BUILT if board.built else BUILD
    return State(view)


def _checked(answer: object, players: int) -> list[_Debt]:
    def party(seat: object, what: str) -> int | None:
        return None if seat is None else whole(seat, what, 0, players - 1)

    debts = []
    for debt in listed(answer, "the debts"):
        if not isinstance(debt, tuple | list) or len(debt) != 3:
            raise MachiKoroError(f"expected a list of (payer, payee, amount), not of {shown(debt)}")
        payer, payee = party(debt[0], "the payer's seat"), party(debt[1], "the payee's seat")
        if payer == payee:
            raise MachiKoroError(f"the payer is the payee in {shown(debt)}")
        debts.append((payer, payee, whole(debt[2], "the amount", 0, MAX_CUSTOM_AMOUNT)))
    if len(debts) > MAX_CUSTOM_DEBTS:
        raise MachiKoroError(f"more than the limit of {MAX_CUSTOM_DEBTS:,} debts")
    return debts
