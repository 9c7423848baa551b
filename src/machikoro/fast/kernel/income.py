"""Going through the cards that a roll activates; compare `machikoro.engine.income`."""

from machikoro._arrays.board import NO_CARD
from machikoro.fast.jit import compiled
from machikoro.fast.kernel import payouts, phases, questions, tables, turn
from machikoro.fast.kernel.board import GameRecord, pay
from machikoro.fast.kernel.tables import BANK, RulesRecord


@compiled
def resume(rules: RulesRecord, game: GameRecord) -> None:
    """Continue resolving a roll or a newly built landmark, up to the next decision."""
    if game.task_count and _ask(rules, game):
        return
    if game.built:
        game.phase = phases.BUILT
    elif _walk_agenda(rules, game):
        turn.begin_building(rules, game)
    else:
        return
    game.cursor = game.extra_total = game.earned = 0


@compiled
def _walk_agenda(rules: RulesRecord, game: GameRecord) -> bool:
    roller, total = game.active, game.total
    for place in range(game.cursor, rules.agenda_length[roller][total]):
        step = rules.agenda[roller][total][place]
        owner, card = step & 7, step >> 3
        if game.cities[owner][card] | game.works[owner][card]:
            activate(rules, game, owner, card)
            if game.task_count and _ask(rules, game):
                game.cursor = place + 1
                return False
    return True


@compiled
def activate(rules: RulesRecord, game: GameRecord, owner: int, card: int) -> None:
    """Activate a seat's copies of a card: closed ones reopen, others act if its condition holds."""
    copies = (game.cities[owner][card] | game.works[owner][card]) - game.closed[owner][card]
    game.closed[owner][card] = 0
    if not copies or (rules.has_condition[card] and not _holds(rules, game, owner, card)):
        return
    kind = rules.kind[card]
    if kind == tables.INCOME or (kind == tables.DICE_INCOME and game.extra_total):
        amount = rules.amount[card] if kind == tables.INCOME else game.extra_total
        payouts.income(rules, game, owner, card, amount, copies)
        game.closed[owner][card] = copies * rules.closes[card]
    elif kind == tables.LEVY or kind == tables.TAX or kind == tables.DIVIDEND:
        payouts.demand(rules, game, owner, card, copies)
    elif kind == tables.FEE:
        pay(game, owner, BANK, rules.amount[card] * copies)
    elif kind == tables.SHARE:
        payouts.share(rules, game, card)
    elif kind == tables.EXTRA_TURN:
        game.again = 1
    else:
        assert rules.asks[card] != tables.NO_QUESTION, "the kernel does not know this effect"
        task = game.tasks[game.task_count]
        task[0], task[1], task[2] = owner, card, copies
        game.task_count += 1


@compiled
def _holds(rules: RulesRecord, game: GameRecord, owner: int, card: int) -> bool:
    two_dice = game.dice_count == 2
    if _is_unmet(rules.when_two_dice[card], two_dice):
        return False
    if _is_unmet(rules.when_doubles[card], two_dice and game.dice[0] == game.dice[1]):
        return False
    if rules.debtor_landmarks_from[card] and not payouts.has_debtor(rules, game, owner, card):
        return False
    if rules.total[card] and rules.total[card] != game.total:
        return False
    if _is_unmet(rules.when_no_income[card], not game.earned):
        return False
    needed = rules.owner_has[card]
    if needed != NO_CARD and not game.cities[owner][needed] | game.works[owner][needed]:
        return False
    if game.landmarks[owner] < rules.owner_landmarks_from[card]:
        return False
    if 0 < rules.owner_landmarks_below[card] <= game.landmarks[owner]:
        return False
    return game.landmarks[game.active] >= rules.roller_landmarks_from[card]


@compiled
def _is_unmet(flag: int, fact: bool) -> bool:
    return flag == (-1 if fact else 1)


@compiled
def _ask(rules: RulesRecord, game: GameRecord) -> bool:
    while game.task_count:
        phase = questions.question(rules, game)
        if phase != tables.NO_QUESTION:
            game.phase = phase
            return True
        game.task_count -= 1
    return False
