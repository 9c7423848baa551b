"""Finding a win that is certain in this turn; compare `machikoro._players.winning`."""

from machikoro._arrays import codes
from machikoro._players.winning import MAX_DEPTH, MAX_TRIES
from machikoro.fast.jit import apart, compiled
from machikoro.fast.kernel import building, chance, phases, tables
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options, play
from machikoro.fast.kernel.records import Records, blank
from machikoro.fast.kernel.tables import RulesRecord


def room_to_search(cards: int) -> tuple[Records, Records]:
    """Return a game to try moves on, and options for each depth. A part cannot call itself."""
    return blank(GameRecord, cards), blank(Options, cards, MAX_DEPTH)


@compiled
def is_near(rules: RulesRecord, game: GameRecord) -> bool:
    """Return whether the build step is still to come, and one build might win."""
    last = game.landmarks[game.active] + 1 >= rules.to_win
    return (last or rules.can_win_at_once > 0) and game.phase < phases.BUILD and not game.built


@apart
def certain_win(rules: RulesRecord, game: GameRecord, trials: Records, branches: Records) -> int:
    """Return the first legal action that is sure to lead to a winning build, or `NO_ACTION`.

    To take a move back, it starts again from the game. Most searches fail on their first line, and
    a copy costs more than a move.
    """
    if not _has_finisher(rules, game):
        return NO_ACTION
    trials[0] = game
    trial, depth, tries = trials[0], 0, 0
    while True:
        played, won = depth, False
        if trial.phase == phases.BUILD:
            won = _can_finish(rules, trial)
        elif tries < MAX_TRIES and depth < MAX_DEPTH:
            _list_moves(rules, trial, branches[depth])
            won, depth = chance.is_chance(trial), depth + 1  # As if a first move settled nothing.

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
    """Return whether the last move's result is the position's: a choice won, or a throw lost."""
    return won != (codes.parts(branch.codes[0])[0] == codes.DICE) or branch.tried == branch.count


@compiled
def _would_win(rules: RulesRecord, game: GameRecord, card: int) -> bool:
    return game.landmarks[game.active] + 1 >= rules.to_win or rules.kind[card] == tables.WIN


@compiled
def _has_finisher(rules: RulesRecord, game: GameRecord) -> bool:
    for card in range(rules.establishments, rules.cards):
        if _would_win(rules, game, card) and game.market[card] >= rules.in_market[card]:
            return True
    return False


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
        one_die = game.throwing == 1
        for low in range(1, 7):
            for high in range(0 if one_die else low, 1 if one_die else 7):
                moves.codes[moves.count] = codes.code(codes.DICE, low, high, 0)
                moves.count += 1
