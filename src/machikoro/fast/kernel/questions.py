"""The choices (questions) that cards give the roller; compare `machikoro.engine.questions`."""

from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import phases, tables
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.tables import NO_QUESTION, RulesRecord


@compiled
def asking(game: GameRecord) -> int:
    """Return the pending card, which waits for a choice or extra dice."""
    return game.tasks[game.task_count - 1][1]


@not_inlined
def question(rules: RulesRecord, game: GameRecord) -> int:
    """Return the phase that resolves the pending card, or `NO_QUESTION` if it has no target.

    The pending card is the activated card that waits for a choice or extra dice.
    """
    card, roller = asking(game), game.active
    phase = rules.asks[card]
    if phase == phases.EXTRA_DICE or phase == phases.TAKE:
        return phase
    if phase == phases.EXHIBIT and game.cities[roller][card] <= game.closed[roller][card]:
        return NO_QUESTION
    mine, theirs = False, phase != phases.OFFER  # Only a trade needs a card of theirs too.
    for seat in range(rules.players):
        if (seat == roller or not theirs) and _has_target(rules, game, phase, seat):
            mine |= seat == roller
            theirs |= seat != roller
    return phase if mine and theirs else NO_QUESTION


@compiled
def _has_target(rules: RulesRecord, game: GameRecord, phase: int, seat: int) -> bool:
    for card in range(rules.cards):  # noqa: SIM110  # numba has no generator expressions.
        if is_target(rules, game, phase, seat, card):
            return True
    return False


@compiled
def is_target(rules: RulesRecord, game: GameRecord, phase: int, seat: int, card: int) -> bool:
    """Return whether `card` in the city of `seat` is a valid target for the choice in `phase`."""
    color = rules.color[card]
    if phase == phases.RENOVATE:
        return color != tables.LANDMARK and color != tables.PURPLE
    if not game.cities[seat][card]:
        return False
    if phase == phases.DEMOLISH:
        return color == tables.LANDMARK and not rules.starting[card]
    if phase == phases.EXHIBIT:
        return color == tables.BLUE or color == tables.GREEN
    return not rules.unique[card]


@compiled
def may_choose(rules: RulesRecord, game: GameRecord, seat: int) -> bool:
    """Return whether the roller may target `seat` with the card that waits for a choice."""
    if rules.to_previous[asking(game)]:
        return (seat + 1) % rules.players == game.active
    return seat != game.active
