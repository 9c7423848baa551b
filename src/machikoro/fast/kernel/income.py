"""Going through the cards that a roll activates; compare `machikoro.engine.income`."""

from machikoro._arrays.board import NO_CARD
from machikoro.fast.kernel import payouts, phases, questions, tables, turn
from machikoro.fast.kernel.board import Board, pay
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import BANK, Sheet


@compiled
def resume(s: Sheet, g: Board) -> None:
    """Resolve the roll, or a new landmark, up to the next question or the build step."""
    if g.task_count and _ask(s, g):
        return
    if g.built:
        g.phase = phases.BUILT
    elif _walk_agenda(s, g):
        turn.begin_building(s, g)
    else:
        return
    g.cursor = g.extra_total = g.earned = 0


@compiled
def _walk_agenda(s: Sheet, g: Board) -> bool:
    roller, total = g.active, g.total
    for place in range(g.cursor, s.agenda_length[roller][total]):
        step = s.agenda[roller][total][place]
        owner, card = step & 7, step >> 3
        if g.cities[owner][card] | g.works[owner][card]:
            activate(s, g, owner, card)
            if g.task_count and _ask(s, g):
                g.cursor = place + 1
                return False
    return True


@compiled
def activate(s: Sheet, g: Board, owner: int, card: int) -> None:
    """Activate a stack: its closed copies open, and the others act if the condition holds."""
    copies = (g.cities[owner][card] | g.works[owner][card]) - g.closed[owner][card]
    g.closed[owner][card] = 0
    if not copies or (s.has_condition[card] and not _holds(s, g, owner, card)):
        return
    kind = s.kind[card]
    if kind == tables.INCOME:
        payouts.income(s, g, owner, card, s.amount[card], copies)
        g.closed[owner][card] = copies * s.closes[card]
    elif kind == tables.LEVY or kind == tables.TAX or kind == tables.DIVIDEND:
        payouts.demand(s, g, owner, card, copies)
    elif kind == tables.FEE:
        pay(g, owner, BANK, s.amount[card] * copies)
    elif kind == tables.SHARE:
        payouts.share(s, g, card)
    elif kind == tables.EXTRA_TURN:
        g.again = 1
    elif kind == tables.DICE_INCOME and g.extra_total:
        payouts.income(s, g, owner, card, g.extra_total, copies)
    else:
        task = g.tasks[g.task_count]
        task[0], task[1], task[2] = owner, card, copies
        g.task_count += 1


@compiled
def _holds(s: Sheet, g: Board, owner: int, card: int) -> bool:
    if s.needs_two_dice[card] and g.dice_count != 2:
        return False
    if s.doubles[card] and g.dice[0] != g.dice[1]:
        return False
    if s.total[card] and s.total[card] != g.total:
        return False
    if s.no_income[card] and g.earned:
        return False
    if s.owner_has[card] != NO_CARD and not g.works[owner][s.owner_has[card]]:
        return False
    if 0 < s.owner_landmarks_below[card] <= g.landmarks[owner]:
        return False
    return g.landmarks[g.active] >= s.roller_landmarks_from[card]


@compiled
def _ask(s: Sheet, g: Board) -> bool:
    while g.task_count:
        phase = questions.question(s, g)
        if phase != questions.NO_QUESTION:
            g.phase = phase
            return True
        g.task_count -= 1
    return False
