"""Playing: which actions are legal, and what each leads to."""

from collections.abc import Callable
from typing import Any, NoReturn

from machikoro._checks import shown
from machikoro.engine import actions, answers, building, questions, rolling, turn
from machikoro.engine.actions import Action, parse_action
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, BUILT, CHANCE, INVESTED, KEEP, OVER, ROLL, Phase
from machikoro.engine.refusals import wrong_phase
from machikoro.engine.state import State, Transition, board_of, seal
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal

_Check = Callable[[Board, Any], Refusal | None]
_Play = Callable[[Board, Any], None]

# For each kind of action: when it is played, what else can forbid it, and what it does.
_MOVES: dict[type, tuple[tuple[Phase, ...], _Check | None, _Play]] = {
    actions.Draw: ((Phase.DRAW,), turn.check_draw, turn.draw),
    actions.Roll: ((ROLL,), rolling.check_roll, rolling.roll),
    actions.Dice: ((Phase.DICE, Phase.EXTRA_DICE), rolling.check_dice, rolling.land),
    actions.Keep: ((KEEP,), None, rolling.keep),
    actions.Reroll: ((KEEP,), rolling.check_reroll, rolling.reroll),
    actions.Add: ((KEEP,), rolling.check_add, rolling.add),
    actions.Take: ((Phase.TAKE,), answers.check_seat, answers.take),
    actions.Offer: ((Phase.OFFER,), answers.check_offer, answers.offer),
    actions.Swap: ((Phase.SWAP,), answers.check_swap, answers.swap),
    actions.Give: ((Phase.GIVE,), answers.check_give, answers.give),
    actions.Demolish: ((Phase.DEMOLISH,), answers.check_owned, answers.demolish),
    actions.Renovate: ((Phase.RENOVATE,), answers.check_renovate, answers.renovate),
    actions.Exhibit: ((Phase.EXHIBIT,), answers.check_owned, answers.exhibit),
    actions.Skip: (questions.CHOICES, answers.check_skip, answers.skip),
    actions.Build: ((BUILD,), building.check_build, building.build),
    actions.Invest: ((BUILD, BUILT), building.check_invest, building.invest),
    actions.End: ((BUILT, BUILD, INVESTED), None, turn.end),
}


def _refuse_to_list(_: Board) -> NoReturn:
    raise MachiKoroError("chance is next, not a player; use sample_chance or chance_outcomes")


_LEGAL: dict[Phase, Callable[[Board], tuple[Action, ...]]] = {
    ROLL: rolling.rolls,
    KEEP: rolling.keep_or_change,
    **dict.fromkeys(questions.CHOICES, questions.answers),
    BUILD: building.builds,
    BUILT: building.after_building,
    INVESTED: lambda _: (actions.END_TURN,),
    OVER: lambda _: (),
    **dict.fromkeys(CHANCE, _refuse_to_list),
}


def legal_actions(state: State) -> tuple[Action, ...]:
    """Return the active player's choices, in the order of `all_actions`.

    There is always at least one, until the game is over.

    Raises:
        MachiKoroError: Chance is next. Its outcomes are not equally likely, so they come from
            `chance_outcomes` or `sample_chance`.

    >>> state, _ = mk.resolve_roll(mk.position([1, 1], [[], []], "base"), [6])
    >>> [str(action) for action in mk.legal_actions(state)]
    ['build wheat_field', 'build ranch', 'build bakery', 'end']
    """
    board = board_of(state)
    return _LEGAL[board.phase](board)


def apply(state: State, action: Action | str) -> Transition:
    """Play one action, a player's or chance's. Return the new state and what happened.

    Raises:
        IllegalActionError: The action is not legal; its ``refusal`` says why.

    >>> state = mk.apply(mk.new_game(2), "roll 1").state
    >>> state, events = mk.apply(state, "dice 2")
    >>> state.coins, events[-1]
    ((3, 2), Payment(payer=None, payee=0, card='bakery', owed=1, paid=1))
    """
    board = board_of(state)
    if type(action) not in _MOVES:
        action = as_action(action)
    phases, check, play = _MOVES[type(action)]
    if board.phase not in phases:
        raise IllegalActionError(wrong_phase(board, as_action(action)))
    if check and (refusal := check(board, action)):
        raise IllegalActionError(refusal)
    board = board.copy()
    play(board, action)
    return seal(board)


def why_not(state: State, action: Action | str) -> Refusal | None:
    """Return why `apply` would refuse an action, or ``None`` if it is legal.

    Raises:
        MachiKoroError: `state` is not a state. Any action at all gets an answer.

    >>> print(mk.why_not(mk.new_game(2), "roll 2"))
    seat 0 needs the Train Station to roll two dice
    """
    board = board_of(state)
    try:
        action = as_action(action)
    except IllegalActionError as error:
        return error.refusal
    phases, check, _ = _MOVES[type(action)]
    if board.phase not in phases:
        return wrong_phase(board, action)
    return check(board, action) if check else None


def as_action(action: object) -> Action:
    """Convert an `Action` or its string form to an `Action`, or raise `IllegalActionError`."""
    if isinstance(action, str):
        return parse_action(action)
    if isinstance(action, Action) and type(action) in _MOVES:
        return action
    message = f"expected an action or its spelling, not {shown(action)}"
    raise IllegalActionError(Refusal(Reason.NOT_AN_ACTION, message))
