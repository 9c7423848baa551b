"""Actions as integers. The codes of a ruleset's decisions rise in the order of `all_actions`."""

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
    """Pack an action. `number` is its card, count or amount. Dice go in `seat` and `number`."""
    return verb << 16 | seat << 12 | number << 1 | closed


def parts(packed: int) -> tuple[int, int, int, int]:
    """Undo `code`."""
    return packed >> 16, packed >> 12 & 15, packed >> 1 & 2047, packed & 1


def encode(action: actions.Action, tables: Tables) -> int:
    """Return an action's code."""
    verb = KINDS.index(type(action))
    if isinstance(action, actions.Dice):
        first, second, *_ = (*action.faces, 0)
        return code(verb, first, second, 0)
    if card := getattr(action, "card", None):
        number = tables.by_id[card].index
    else:
        number = getattr(action, "count", 0) or getattr(action, "amount", 0)
    return code(verb, getattr(action, "seat", 0), number, getattr(action, "closed", 0))
