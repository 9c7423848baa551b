"""The questions that cards ask; compare `machikoro.engine.questions`."""

from machikoro.fast.kernel import phases, tables
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import RulesRecord

NO_QUESTION = -1


@compiled
def asking(game: GameRecord) -> int:
    """Return the card whose question is next."""
    return game.tasks[game.task_count - 1][1]


@compiled
def question(rules: RulesRecord, game: GameRecord) -> int:
    """Return the phase in which the asking card is answered, if it has a target."""
    card, roller = asking(game), game.active
    kind = rules.kind[card]
    if kind == tables.DICE_INCOME:
        return phases.EXTRA_DICE
    if kind == tables.TAKE:
        return phases.TAKE
    if kind == tables.TRADE:
        phase = NO_QUESTION
        for place in range(rules.players - 1):
            if _has_target(rules, game, phases.SWAP, rules.opponents[roller][place]):
                phase = phases.OFFER
    elif kind == tables.EXHIBIT:
        phase = (
            phases.EXHIBIT if game.cities[roller][card] > game.closed[roller][card] else NO_QUESTION
        )
    elif kind == tables.GIVE:
        phase = phases.GIVE
    else:
        phase = phases.DEMOLISH if kind == tables.DEMOLISH else phases.RENOVATE
    return (
        phase if phase != NO_QUESTION and _has_target(rules, game, phase, roller) else NO_QUESTION
    )


@compiled
def _has_target(rules: RulesRecord, game: GameRecord, phase: int, seat: int) -> bool:
    for card in range(rules.cards):  # noqa: SIM110  # numba has no generator expressions.
        if is_target(rules, game, phase, seat, card):
            return True
    return False


@compiled
def is_target(rules: RulesRecord, game: GameRecord, phase: int, seat: int, card: int) -> bool:
    """Return whether a question takes this card, from this seat's city, for an answer."""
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
    """Return whether the asking card lets the roller choose this seat."""
    if rules.to_previous[asking(game)]:
        return (seat + 1) % rules.players == game.active
    return seat != game.active
