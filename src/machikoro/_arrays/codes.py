"""Actions as integer codes. Sorting the decisions by code gives the order of `all_actions`."""

from machikoro.engine import actions
from machikoro.engine.tables import Tables

KINDS = (
    *(actions.Roll, actions.Keep, actions.Reroll, actions.Add, actions.Take, actions.Offer),
    *(actions.Swap, actions.Give, actions.Demolish, actions.Renovate, actions.Exhibit),
    *(actions.Skip, actions.Build, actions.Invest, actions.End, actions.Dice, actions.Draw),
)
ROLL, KEEP, REROLL, ADD, TAKE, OFFER, SWAP, GIVE, DEMOLISH, RENOVATE, EXHIBIT = range(11)
SKIP, BUILD, INVEST, END, DICE, DRAW = range(11, len(KINDS))


def code(verb: int, seat: int, number: int, closed: int) -> int:
    """Pack an action into one integer.

    `verb` is its index in `KINDS`, and `number` is its card, dice count or amount. For a throw,
    `seat` and `number` hold the faces of the two dice, and `number` is 0 for one die.
    """
    return verb << 16 | seat << 12 | number << 1 | closed


def parts(packed: int) -> tuple[int, int, int, int]:
    """Unpack an action's code into ``(verb, seat, number, closed)``."""
    return packed >> 16, packed >> 12 & 15, packed >> 1 & 2047, packed & 1


def of_dice(dice: actions.Dice) -> int:
    """Return the integer action code of a dice throw, which is the same under all rules."""
    first, second, *_ = (*dice.faces, 0)
    return code(DICE, first, second, 0)


def encode(action: actions.Action, tables: Tables) -> int:
    """Return an action packed into one integer, its action code."""
    verb = KINDS.index(type(action))
    match action:
        case actions.Dice():
            return of_dice(action)
        case actions.Roll(number) | actions.Reroll(number) | actions.Add(number):
            return code(verb, 0, number, 0)
        case actions.Take(seat):
            return code(verb, seat, 0, 0)
        case actions.Offer(card, closed):
            return code(verb, 0, tables.by_id[card].index, closed)
        case actions.Swap(seat, card, closed) | actions.Give(seat, card, closed):
            return code(verb, seat, tables.by_id[card].index, closed)
        case (
            actions.Build(card)
            | actions.Draw(card)
            | actions.Demolish(card)
            | actions.Renovate(card)
            | actions.Exhibit(card)
        ):
            return code(verb, 0, tables.by_id[card].index, 0)
        case _:
            return code(verb, 0, 0, 0)
