"""Dice throws, rerolls and additions to a roll; compare `machikoro.engine.rolling`."""

from machikoro.fast.jit import compiled
from machikoro.fast.kernel import payouts, phases
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.tables import RulesRecord


@compiled
def may_reroll(game: GameRecord) -> bool:
    """Return whether the active player has a reroll left."""
    return game.reroll[game.active] > game.rerolled


@compiled
def may_add(rules: RulesRecord, game: GameRecord, landmark: int) -> bool:
    """Return whether a landmark lets the active player add to this roll."""
    return game.works[game.active][landmark] > 0 and game.total >= rules.at_least[landmark]


@compiled
def land(rules: RulesRecord, game: GameRecord, low: int, high: int) -> bool:
    """Apply a throw with the faces `low` and `high`. `high` is 0 for one die.

    Return true if income is to be resolved now, and false if the roller may first reroll or add.
    """
    if game.phase == phases.EXTRA_DICE:
        game.task_count -= 1
        task = game.tasks[game.task_count]
        game.extra_total = low + high
        payouts.income(rules, game, task[0], task[1], game.extra_total, task[2])
        return True
    game.dice[0], game.dice[1], game.total = low, high, low + high
    game.dice_count, game.throwing = game.throwing, 0
    changeable = may_reroll(game)
    for place in range(rules.adders_length):
        changeable |= may_add(rules, game, rules.adders[place])
    if changeable:
        game.phase = phases.KEEP
    else:
        game.rerolled = 0
    return not changeable
