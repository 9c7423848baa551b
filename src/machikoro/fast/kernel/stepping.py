"""The compiled functions behind `Batch.step`, `Batch.look_ahead` and `Batch.bot_actions`.

Each compiles on its own first use. They identify an action by its index in `Batch.actions`, where
seats are counted from the active one. `table` maps an index to its action code, and `places` maps
the ``codes.parts`` of a code back to its index.
"""

from machikoro._arrays import codes, observation
from machikoro.fast.jit import Kernel, compiled, not_inlined
from machikoro.fast.kernel import chance, phases, players, winning
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.play import NO_ACTION, Options, list_options, play
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord

# The two modes of `advance`.
PLAY, BEGIN = range(2)
# What it returns, unless that is the number of a game whose action is not legal.
DONE, OVERFLOWED = -1, -2


class Settings:
    """The options of a `Batch`, as a record."""

    seed: int
    started: int
    """How many games have been begun. With the seed, a game's number decides its dice."""
    max_turns: int
    auto_reset: int
    skip_forced: int


@compiled
def _shift_seat(action: int, by: int, seats: int) -> int:
    verb, seat, number, closed = codes.parts(action)
    if verb == codes.TAKE or verb == codes.SWAP or verb == codes.GIVE:
        seat = (seat + by + seats) % seats
    return codes.code(verb, seat, number, closed)


@compiled
def _index_of(rules: RulesRecord, game: GameRecord, places: Records, action: int) -> int:
    return int(places[codes.parts(_shift_seat(action, -game.active, rules.players))])


@compiled
def _is_running(game: GameRecord, settings: Settings) -> bool:
    return game.phase != phases.OVER and game.turns < settings.max_turns


@compiled
def _begin(rules: RulesRecord, game: GameRecord, settings: Settings) -> None:
    refresh(rules, game)
    chance.seed_game(game, settings.seed, settings.started)
    settings.started += 1


@not_inlined
def _play_on(
    rules: RulesRecord, game: GameRecord, settings: Settings, options: Options, action: int
) -> None:
    """Play `action` (unless `NO_ACTION`) and any dice and draws, then list the legal actions.

    With ``skip_forced``, it also plays forced moves. A game that has ended gets no options.
    """
    while True:
        if action != NO_ACTION:
            play(rules, game, action)
        if chance.is_chance(game):
            action = chance.sample(rules, game)
        elif not _is_running(game, settings):
            options.count = 0
            return
        else:
            list_options(rules, game, options)
            if options.count > 1 or not settings.skip_forced or game.overflowed:
                return
            action = options.codes[0]


@Kernel
def advance(
    rulesets: Records,
    start: Records,
    all_settings: Records,
    options: Records,
    table: Records,
    places: Records,
    job: int,
    games: Records,
    orders: Records,
    masks: Records,
    observations: Records,
    active: Records,
    rewards: Records,
    terminated: Records,
    truncated: Records,
) -> int:
    """Step or start the games, update `masks`, and fill in the output arrays, which must be zeros.

    If `job` is `PLAY`, `orders` has an action index for each game, and no game moves unless all are
    legal. If `job` is `BEGIN`, each game whose order is not 0 is seeded and started, and the others
    stay as they are.

    Return `DONE`, `OVERFLOWED`, or the index of the first game whose action is illegal.
    """
    rules, settings, legal, result = rulesets[0], all_settings[0], options[0], DONE
    for number in range(len(games) if job == PLAY else 0):
        index = orders[number]
        allowed = 0 <= index < len(table) and masks[number, index]
        if games[number].overflowed:
            return OVERFLOWED
        if not allowed and _is_running(games[number], settings):
            return number

    for number in range(len(games)):
        game, action = games[number], NO_ACTION
        if job == PLAY and _is_running(game, settings):
            action = _shift_seat(table[orders[number]], game.active, rules.players)
        elif job == BEGIN and orders[number]:
            _begin(rules, game, settings)
        _play_on(rules, game, settings, legal, action)

        if game.overflowed:
            result = OVERFLOWED
        elif not legal.count:
            won = game.phase == phases.OVER
            terminated[number], truncated[number] = won, not won
            for seat in range(rules.players if won and action != NO_ACTION else 0):
                rewards[number, seat] = observation.reward(rules.players, game.active, seat)
            if job == PLAY and settings.auto_reset:
                games[number] = start[0]
                _begin(rules, game, settings)
                _play_on(rules, game, settings, legal, NO_ACTION)

        active[number] = game.active
        observation.observe(game, rules.players, rules.cards, game.active, observations[number])
        mask = masks[number]
        for index in range(len(mask)):
            mask[index] = False
        for place in range(legal.count):
            mask[_index_of(rules, game, places, legal.codes[place])] = True
    return result


@Kernel
def look_ahead(
    rulesets: Records,
    table: Records,
    games: Records,
    numbers: Records,
    indexes: Records,
    trials: Records,
    observations: Records,
) -> None:
    """Write the observation after each given legal action (its afterstate), changing no game.

    Row ``i`` of `observations`, which must be zeros, is for the action ``indexes[i]`` in the game
    ``numbers[i]``, as seen by the seat that acts. Each action is played on a copy in `trials`.
    """
    rules, trial = rulesets[0], trials[0]
    for row in range(len(numbers)):
        trials[0] = games[numbers[row]]
        viewer = trial.active
        play(rules, trial, _shift_seat(table[indexes[row]], viewer, rules.players))
        observation.observe(trial, rules.players, rules.cards, viewer, observations[row])


@Kernel
def ask_player(
    rulesets: Records,
    all_settings: Records,
    places: Records,
    games: Records,
    models: Records,
    seats: Records,
    notes: Records,
    trials: Records,
    options: Records,
    indexes: Records,
) -> None:
    """Write to `indexes` the action that a compiled bot would choose in each unfinished game."""
    rules = rulesets[0]
    for number in range(len(games)):
        game = games[number]
        if _is_running(game, all_settings[0]):
            action = NO_ACTION
            if players.looks_for_a_win(rules, game, seats[0]):
                action = winning.certain_win(rules, game, trials, options)
            if action == NO_ACTION:
                action = players.decide(rules, game, models[0], seats[0], options[0], notes[0])
            indexes[number] = _index_of(rules, game, places, action)
