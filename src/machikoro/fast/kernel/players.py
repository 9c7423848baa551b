"""The compiled players."""

from typing import Annotated

from machikoro._arrays import codes
from machikoro._players import rating
from machikoro._players.appraisal import Notes
from machikoro._players.model import Model
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import building, chance, phases, tables, winning
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.play import Options, list_options
from machikoro.fast.kernel.tables import RulesRecord

RANDOM, GREEDY, BUY_LIST = range(3)
MAX_WISHES = 1024


class Player:
    """How one seat plays."""

    style: int
    """The kind of bot: `RANDOM`, `GREEDY` or `BUY_LIST`."""
    length: int
    """How many items the bot's buy list has."""
    cards: Annotated[list[int], "i4", MAX_WISHES]
    """The card index of each item on the buy list."""
    counts: Annotated[list[int], "i4", MAX_WISHES]
    """For each item on the buy list, how many copies of its card to own."""


@compiled
def looks_for_a_win(rules: RulesRecord, game: GameRecord, player: Player) -> bool:
    """Return whether a bot should search for a certain win this turn before its usual choice."""
    return player.style != RANDOM and winning.is_near(rules, game)


@compiled
def decide(
    rules: RulesRecord,
    game: GameRecord,
    model: Model,
    player: Player,
    options: Options,
    notes: Notes,
) -> int:
    """Return the code of a bot's action, without searching for a certain win."""
    if player.style == BUY_LIST and phases.BUILD <= game.phase <= phases.INVESTED:
        return _buy_from_list(rules, game, player)
    list_options(rules, game, options)
    if options.count == 1:
        return options.codes[0]
    if player.style == RANDOM:
        return options.codes[chance.below(game, chance.CHOICES, options.count)]
    return _best_rated(rules, game, model, options, notes)


@not_inlined
def _best_rated(
    rules: RulesRecord, game: GameRecord, model: Model, options: Options, notes: Notes
) -> int:
    if game.phase > phases.KEEP:
        for card in range(rules.establishments):
            notes.price[card] = rules.costs[0][card]
        for card in range(rules.establishments, rules.cards):
            notes.price[card] = building.price(rules, game, card)
    rating.prepare(model, game, notes, options.codes[0])
    best, best_score = 0, 0.0
    for place in range(options.count):
        score = rating.rate(model, game, notes, options.codes[place])
        if place == 0 or score > best_score:
            best, best_score = place, score
    return options.codes[best]


@compiled
def _buy_from_list(rules: RulesRecord, game: GameRecord, player: Player) -> int:
    if game.phase == phases.BUILD:
        seat, only_landmarks = game.active, _owns_idle_income(rules, game)
        for place in range(player.length):
            card = player.cards[place]
            if game.cities[seat][card] >= player.counts[place]:
                continue
            if card >= rules.establishments:
                wanted = building.may_build_landmark(rules, game, card)
            else:
                wanted = not only_landmarks and building.may_build_establishment(
                    rules, game, seat, game.coins[seat], card
                )
            if wanted:
                return codes.code(codes.BUILD, 0, card, 0)
    return codes.code(codes.END, 0, 0, 0)


@compiled
def _owns_idle_income(rules: RulesRecord, game: GameRecord) -> bool:
    if game.idle_income[game.active]:
        for card in range(rules.establishments, rules.cards):
            if rules.kind[card] == tables.IDLE_INCOME and game.cities[game.active][card]:
                return True
    return False
