"""From a roll to everyone's new coins. These are the steps, and the modules that do them.

1. `rolling` checks the dice, lets them land, and adds to them if the player chose to.
2. `agenda` says which cards the total activates, and in what order: in the online game red,
   purple, blue, green, and then landmarks.
3. `income` walks the agenda. For each stack that a city holds, closed copies open, and the others
   act if `conditions` finds that their condition holds.
4. `payouts` turns an act into debts: who owes whom how much. For an effect that is written in
   Python, `custom` asks its function.
5. `debts` settles each debt as far as the payer can, and records it as a `Payment`.
6. A card that needs a choice or more dice pauses the walk. `questions` lists the answers, and
   `answers` carries one out and lets the walk go on.
7. `turn` starts the build step, with a free coin for a player who is due one.
"""

from collections.abc import Iterable

from machikoro._checks import whole
from machikoro.engine import actions, rolling
from machikoro.engine.phases import KEEP, ROLL
from machikoro.engine.play import apply
from machikoro.engine.refusals import not_about_to_roll
from machikoro.engine.state import State, Transition, board_of
from machikoro.errors import IllegalActionError


def resolve_roll(state: State, dice: Iterable[int], add: int = 0) -> Transition:
    """Work out everything that a roll pays. The same arguments always give the same result.

    The colors resolve in the ruleset's order, which in the online game is red, purple, blue,
    green. This is the chain of actions ``roll``, ``dice`` and, if asked, ``keep`` or ``add``.

    It stops at the build step, after any free coin. It stops earlier if a card needs a choice or
    extra dice; `State.asking` then names the card, and `apply` goes on from there. Store the coins
    only once nothing is asking; :doc:`/own-game` has the loop.

    Args:
        state: A state in which the active player is about to roll.
        dice: The final dice, after any reroll, such as ``[3]`` or ``(4, 6)``.
        add: What the player adds to the roll: 2 with the Harbor.

    Raises:
        IllegalActionError: It is not time to roll, or the player may not throw these dice or add
            that much.

    Seat 0 has 3 coins and rolls a 3. The Cafés are paid first, clockwise, and the coin that is
    still owed is forgiven. Only then does the Bakery earn:

    >>> state = mk.position(
    ...     coins=[3, 0, 0],
    ...     cities=[["bakery"], ["cafe", "cafe"], ["cafe", "cafe"]],
    ... )
    >>> state, events = mk.resolve_roll(state, [3])
    >>> state.coins
    (1, 2, 1)
    >>> for event in events:
    ...     print(event)
    Rolled(seat=0, dice=(3,), card=None)
    Payment(payer=0, payee=1, card='cafe', owed=2, paid=2)
    Payment(payer=0, payee=2, card='cafe', owed=2, paid=1)
    Payment(payer=None, payee=0, card='bakery', owed=1, paid=1)
    """
    thrown = actions.Dice(dice)
    raised = actions.Add(add) if whole(add, "the amount to add") else None
    if board_of(state).phase is not ROLL:
        raise IllegalActionError(not_about_to_roll(board_of(state)))

    in_the_air = apply(state, actions.ROLLS[len(thrown.faces) - 1]).state
    landed = apply(in_the_air, thrown)  # `rolling.land`, which goes on to `income.resolve`.
    if landed.state.phase is KEEP:
        kept = apply(landed.state, raised or actions.KEEP_ROLL)
        return Transition(kept.state, landed.events + kept.events)
    if raised:
        raise IllegalActionError(rolling.cannot_add(board_of(state), raised, sum(thrown.faces)))
    return landed
