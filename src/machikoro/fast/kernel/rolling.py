"""Rolling; compare `machikoro.engine.rolling`."""

from machikoro.fast.kernel import payouts, phases
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet


@compiled
def may_reroll(g: Board) -> bool:
    """Return whether the active player has a reroll left."""
    return g.reroll[g.active] > g.rerolled


@compiled
def may_add(s: Sheet, g: Board, landmark: int) -> bool:
    """Return whether a landmark lets the active player add to this roll."""
    return g.works[g.active][landmark] > 0 and g.total >= s.at_least[landmark]


@compiled
def land(s: Sheet, g: Board, low: int, high: int) -> bool:
    """Let the dice land; `high` is 0 for one die. Return whether income goes on."""
    if g.phase == phases.EXTRA_DICE:
        g.task_count -= 1
        task = g.tasks[g.task_count]
        g.extra_total = low + high
        payouts.income(s, g, task[0], task[1], g.extra_total, task[2])
        return True
    g.dice[0], g.dice[1], g.total = low, high, low + high
    g.dice_count, g.throwing = g.throwing, 0
    changeable = may_reroll(g)
    for place in range(s.adders_length):
        changeable |= may_add(s, g, s.adders[place])
    if changeable:
        g.phase = phases.KEEP
    else:
        g.rerolled = 0
    return not changeable
