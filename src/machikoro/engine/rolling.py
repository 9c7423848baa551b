"""Rolling: picking up the dice, how they land, and keeping, rerolling or raising the result."""

from functools import cache

from machikoro.engine import income, payouts
from machikoro.engine.actions import (
    KEEP_ROLL,
    REROLLS,
    ROLLS,
    Action,
    Add,
    Dice,
    Keep,
    Reroll,
    Roll,
)
from machikoro.engine.board import Board
from machikoro.engine.events import Rolled, RollRaised
from machikoro.engine.phases import DICE, EXTRA_DICE, KEEP, ROLL
from machikoro.errors import Reason, Refusal

_ONE_DIE = ROLLS[:1]
_rolled = cache(Rolled)


def rolls(board: Board) -> tuple[Roll, ...]:
    """Return the active player's legal `Roll` actions: 1 die, and 2 dice if they are allowed."""
    has_landmark = board.powers[board.active] & board.tables.perks.second_die
    return ROLLS if has_landmark or board.tables.rules.two_dice else _ONE_DIE


def changes(board: Board) -> tuple[Action, ...]:
    """Return the legal `Reroll` and `Add` actions for the roll that has landed."""
    tables, powers = board.tables, board.powers[board.active]
    options: list[Action] = []
    if powers & tables.perks.reroll and not board.rerolled:
        if tables.rules.reroll_any_dice:
            options += REROLLS[: len(rolls(board))]
        else:
            options.append(REROLLS[len(board.dice) - 1])
    for landmark, at_least, add in tables.perks.adders:
        if powers & landmark and board.total >= at_least and add not in options:
            options.append(add)
    return tuple(options)


def keep_or_change(board: Board) -> tuple[Action, ...]:
    """Return the legal actions once the dice are rolled: keep, and any reroll or addition."""
    return (KEEP_ROLL, *changes(board))


def check_roll(board: Board, action: Roll | Reroll) -> Refusal | None:
    """Refuse two dice to a player who may throw only one."""
    if action.count == 1 or rolls(board) is ROLLS:
        return None
    seat, tables = board.active, board.tables
    for card in tables.landmarks:
        if card.bit & tables.perks.second_die:
            message = f"seat {seat} needs the {card.name} to roll two dice"
            return Refusal(Reason.ONE_DIE_ONLY, message, seat, card.id)
    return Refusal(Reason.ONE_DIE_ONLY, "these rules allow only one die", seat)


def check_dice(board: Board, action: Dice) -> Refusal | None:
    """Refuse the wrong number of dice."""
    count = board.dice_to_land()
    return None if len(action.faces) == count else _wrong_dice(board, count)


def check_reroll(board: Board, action: Reroll) -> Refusal | None:
    """Refuse a second reroll, or one with another number of dice."""
    options, seat = changes(board), board.active
    if action in options:
        return None
    if not any(isinstance(option, Reroll) for option in options):
        return Refusal(Reason.CANNOT_REROLL, f"seat {seat} cannot roll again in this turn", seat)
    return check_roll(board, action) or _wrong_dice(board, len(board.dice))


def check_add(board: Board, action: Add) -> Refusal | None:
    """Refuse an `Add` unless one of the player's landmarks allows that amount on this roll."""
    return None if action in changes(board) else cannot_add(board, action, board.total)


def cannot_add(board: Board, action: Add, total: int) -> Refusal:
    """Return the refusal of an `Add`. It names the landmark and the total needed, if one exists."""
    message = f"seat {board.active} cannot add {action.amount} to a roll of {total}"
    for landmark, at_least, add in board.tables.perks.adders:
        if add == action:
            card = board.tables.landmarks[landmark.bit_length() - 1]
            message += f": that takes the {card.name} and a roll of {at_least} or more"
            return Refusal(Reason.CANNOT_ADD, message, board.active, card.id)
    return Refusal(Reason.CANNOT_ADD, message, board.active)


def _wrong_dice(board: Board, count: int) -> Refusal:
    message = f"this throw is of {'one die' if count == 1 else 'two dice'}"
    return Refusal(Reason.WRONG_DICE, message, board.active)


def about_to_roll(board: Board, roller: int) -> Board:
    """Return a copy of the board in which `roller` is about to roll, for what-if calculations."""
    fresh = board.copy()
    fresh.clear_turn()
    fresh.active, fresh.phase, fresh.opening = roller, ROLL, 0
    return fresh


def roll(board: Board, action: Roll | Reroll) -> None:
    """Record how many dice are thrown, and wait for chance to decide them."""
    board.throwing = action.count
    board.phase = DICE


def reroll(board: Board, action: Reroll) -> None:
    """Cancel the roll, use up the turn's reroll, and wait for the new dice."""
    board.dice, board.total, board.rerolled = (), 0, True
    roll(board, action)


def land(board: Board, action: Dice) -> None:
    """Record the dice, and resolve income unless the player may reroll or add to the roll."""
    if board.phase is EXTRA_DICE:
        _land_extra(board, action)
        return
    board.dice, board.total, board.throwing = action.faces, sum(action.faces), 0
    board.events.append(_rolled(board.active, action.faces, None))
    if board.powers[board.active] & board.tables.perks.changers and changes(board):
        board.phase = KEEP
    else:
        keep(board, KEEP_ROLL)


def _land_extra(board: Board, action: Dice) -> None:
    task, board.tasks = board.tasks[-1], board.tasks[:-1]
    card = board.tables.cards[task.card]
    board.extra_total = sum(action.faces)
    board.events.append(Rolled(board.active, action.faces, card.id))
    payouts.income(board, task.seat, card, board.extra_total, task.copies)
    income.resume(board)


def add(board: Board, action: Add) -> None:
    """Add to the roll's total, as the Harbor allows, and resolve its income."""
    board.total += action.amount
    board.events.append(RollRaised(board.active, action.amount, board.total))
    keep(board, KEEP_ROLL)


def keep(board: Board, _: Keep) -> None:
    """Accept the roll and resolve its income."""
    board.rerolled = False
    income.resolve(board)
