"""The entry points of a batch: `advance` plays, and `look` reports.

The codes that they take count seats from the active one, as `Batch.actions` does.
"""

from machikoro._arrays import codes, observation
from machikoro.fast.kernel import chance
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.compiling import Kernel, compiled
from machikoro.fast.kernel.play import NO_ACTION, list_options, play
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord

BEGIN = NO_ACTION - 1


@compiled
def _shift_seat(action: int, by: int, players: int) -> int:
    verb, seat, number, closed = codes.parts(action)
    if verb == codes.TAKE or verb == codes.SWAP or verb == codes.GIVE:
        seat = (seat + by + players) % players
    return codes.code(verb, seat, number, closed)


@compiled
def _advance(rules: RulesRecord, game: GameRecord, action: int) -> None:
    """Play an action, unless it is `NO_ACTION`, and then chance up to the next decision."""
    while action != NO_ACTION or chance.is_chance(game):
        play(rules, game, chance.sample(rules, game) if action == NO_ACTION else action)
        action = NO_ACTION


@Kernel
def advance(rulesets: Records, games: Records, actions: Records, seed: int, first: int) -> None:
    """Play a legal action in each game, and the chance that follows.

    A game whose action is `NO_ACTION` is left alone. Those whose action is `BEGIN` are new, and
    get the dice of the games numbered from `first` on.
    """
    rules = rulesets[0]
    for number in range(len(games)):
        game, action = games[number], actions[number]
        if action == BEGIN:
            refresh(rules, game)
            chance.seed_game(game, seed, first)
            first, action = first + 1, NO_ACTION
        elif action != NO_ACTION:
            action = _shift_seat(action, game.active, rules.players)
        _advance(rules, game, action)


@compiled
def _index_of(table: Records, action: int) -> int:
    """Find a code in a rising table. NumPy's own search takes seconds to compile."""
    low, high = 0, len(table) - 1
    while low < high:
        middle = (low + high) // 2
        if table[middle] < action:
            low = middle + 1
        else:
            high = middle
    return low


@Kernel
def look(
    rulesets: Records,
    games: Records,
    options: Records,
    table: Records,
    running: Records,
    observations: Records,
    masks: Records,
) -> None:
    """Fill in arrays of zeros with each game's observation and, if it is running, its mask."""
    rules, legal = rulesets[0], options[0]
    for number in range(len(games)):
        game = games[number]
        observation.observe(game, rules.players, rules.cards, game.active, observations[number])
        if running[number]:
            list_options(rules, game, legal)
            for place in range(legal.count):
                action = _shift_seat(legal.codes[place], -game.active, rules.players)
                masks[number, _index_of(table, action)] = True
