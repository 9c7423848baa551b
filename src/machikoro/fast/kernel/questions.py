"""The questions that cards ask; compare `machikoro.engine.questions`."""

from machikoro.fast.kernel import phases, tables
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet

NO_QUESTION = -1


@compiled
def asking(g: Board) -> int:
    """Return the card whose question is next."""
    return g.tasks[g.task_count - 1][1]


@compiled
def question(s: Sheet, g: Board) -> int:
    """Return the phase in which the asking card is answered, if it has a target."""
    card, roller = asking(g), g.active
    kind = s.kind[card]
    if kind == tables.DICE_INCOME:
        return phases.EXTRA_DICE
    if kind == tables.TAKE:
        return phases.TAKE
    if kind == tables.TRADE:
        phase = NO_QUESTION
        for place in range(s.players - 1):
            if _has_target(s, g, phases.SWAP, s.opponents[roller][place]):
                phase = phases.OFFER
    elif kind == tables.EXHIBIT:
        phase = phases.EXHIBIT if g.cities[roller][card] > g.closed[roller][card] else NO_QUESTION
    elif kind == tables.GIVE:
        phase = phases.GIVE
    else:
        phase = phases.DEMOLISH if kind == tables.DEMOLISH else phases.RENOVATE
    return phase if phase != NO_QUESTION and _has_target(s, g, phase, roller) else NO_QUESTION


@compiled
def _has_target(s: Sheet, g: Board, phase: int, seat: int) -> bool:
    for card in range(s.cards):  # noqa: SIM110  # numba has no generator expressions.
        if is_target(s, g, phase, seat, card):
            return True
    return False


@compiled
def is_target(s: Sheet, g: Board, phase: int, seat: int, card: int) -> bool:
    """Return whether a question takes this card, from this seat's city, for an answer."""
    color = s.color[card]
    if phase == phases.RENOVATE:
        return color != tables.LANDMARK and color != tables.PURPLE
    if not g.cities[seat][card]:
        return False
    if phase == phases.DEMOLISH:
        return color == tables.LANDMARK and not s.starting[card]
    if phase == phases.EXHIBIT:
        return color == tables.BLUE or color == tables.GREEN
    return not s.unique[card]


@compiled
def may_choose(s: Sheet, g: Board, seat: int) -> bool:
    """Return whether the asking card lets the roller choose this seat."""
    if s.to_previous[asking(g)]:
        return (seat + 1) % s.players == g.active
    return seat != g.active
