"""Finding a win that is certain in this turn; compare `machikoro._players.winning`."""

import math

from machikoro._arrays import codes
from machikoro._arrays.board import NO_CARD
from machikoro._players.winning import MAX_DEPTH, MAX_TRIES
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import building, chance, payouts, phases, tables
from machikoro.fast.kernel.board import MAX_COINS, GameRecord
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options, play
from machikoro.fast.kernel.records import Records, blank
from machikoro.fast.kernel.tables import RulesRecord


def search_buffers(cards: int) -> tuple[Records, Records]:
    """Return a scratch game and a stack for `certain_win`. Compiled helpers cannot recurse."""
    return blank(GameRecord, cards), blank(Options, cards, MAX_DEPTH)


@compiled
def is_near(rules: RulesRecord, game: GameRecord) -> bool:
    """Return whether the build step is still to come, and building one landmark might win."""
    last = game.landmarks[game.active] + 1 >= rules.to_win
    return (last or rules.can_win_at_once > 0) and game.phase < phases.BUILD and not game.built


@compiled
def _falls_short(rules: RulesRecord, game: GameRecord) -> bool:
    """Return whether a cheap bound rules out a certain win. That avoids nearly every search."""
    price = math.inf
    for card in range(rules.establishments, rules.cards):
        is_on_offer = game.market[card] >= rules.in_market[card]
        if _would_win(rules, game, card) and is_on_offer and not game.cities[game.active][card]:
            price = min(price, building.price(rules, game, card))
    if price == math.inf or game.phase > phases.KEEP:
        return price == math.inf
    # A certain win must survive a throw of all ones, unless the roll is kept.
    most = 0.0
    for total in (1, 2, game.total):
        most = max(most, _most_income(rules, game, total))
    return game.coins[game.active] + most < price


@compiled
def _most_income(rules: RulesRecord, game: GameRecord, total: int) -> float:
    """Return an upper bound on the roller's income for a total, or `MAX_COINS` if it is unknown."""
    roller, free_coin = game.active, game.free_coin_card[game.active]
    most = float(rules.free_coin + (rules.amount[free_coin] if free_coin != NO_CARD else 0))
    for place in range(rules.adders_length):
        if total >= rules.at_least[rules.adders[place]]:
            return MAX_COINS
    for place in range(rules.agenda_length[roller][total]):
        step = rules.agenda[roller][total][place]
        owner, card = step & 7, step >> 3
        copies = game.cities[owner][card] | game.works[owner][card]
        if copies and rules.kind[card] != tables.INCOME and rules.kind[card] != tables.EXTRA_TURN:
            return MAX_COINS
        if copies and owner == roller:
            payers = rules.players - 1.0 if rules.color[card] == tables.PURPLE else 1.0
            most += payers * payouts.due(rules, game, owner, card, rules.amount[card], copies)
    return most


@not_inlined
def certain_win(rules: RulesRecord, game: GameRecord, trials: Records, branches: Records) -> int:
    """Return the first legal action that is sure to lead to a winning build, or `NO_ACTION`.

    This is a depth-first AND/OR search. It backtracks by replaying from the root, because most
    searches fail on their first branch, and copying a game costs more than a move.
    """
    if _falls_short(rules, game):
        return NO_ACTION
    trials[0] = game
    trial, depth, tries = trials[0], 0, 0
    while True:
        played, won = depth, False
        if trial.phase == phases.BUILD:
            won = _can_finish(rules, trial)
        elif tries < MAX_TRIES and depth < MAX_DEPTH:
            _list_moves(rules, trial, branches[depth])
            won, depth = chance.is_chance(trial), depth + 1  # Keeps the new node unsettled.

        depth -= 1
        while depth and _is_settled(branches[depth], won):
            depth -= 1
        branch = branches[depth]
        if depth == 0:
            if won:
                return int(branch.codes[branch.tried - 1])
            if branch.tried == branch.count or branch.count == 1:
                return NO_ACTION
            if game.phase <= phases.KEEP:
                tries = 0

        if played > depth:
            trials[0], played = game, 0
        branch.tried += 1
        depth, tries = depth + 1, tries + 1
        for level in range(played, depth):
            play(rules, trial, branches[level].codes[branches[level].tried - 1])


@compiled
def _is_settled(branch: Options, won: bool) -> bool:
    """Return whether a node is decided: one choice won, one throw lost, or all were tried."""
    return won != (codes.parts(branch.codes[0])[0] == codes.DICE) or branch.tried == branch.count


@compiled
def _would_win(rules: RulesRecord, game: GameRecord, card: int) -> bool:
    return game.landmarks[game.active] + 1 >= rules.to_win or rules.kind[card] == tables.WIN


@compiled
def _can_finish(rules: RulesRecord, game: GameRecord) -> bool:
    if game.coins[game.active] >= rules.cheapest_landmark:
        for card in range(rules.establishments, rules.cards):
            if _would_win(rules, game, card) and building.may_build_landmark(rules, game, card):
                return True
    return False


@compiled
def _list_moves(rules: RulesRecord, game: GameRecord, moves: Options) -> None:
    list_options(rules, game, moves)
    moves.tried = 0
    if chance.is_chance(game):
        for throw in chance.throws(game.throwing):
            moves.codes[moves.count] = chance.THROWS[throw]
            moves.count += 1
