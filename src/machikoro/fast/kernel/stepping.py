"""The compiled side of a batch. Indexes count seats from the active one; codes do not."""

import numpy as np

from machikoro._arrays import codes, observation
from machikoro.fast.kernel import chance, phases
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.compiling import compiled, kernel
from machikoro.fast.kernel.play import Options, list_options, play
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord


@compiled
def _shift_seat(action: int, by: int, players: int) -> int:
    verb, seat, number, closed = codes.parts(action)
    if verb == codes.TAKE or verb == codes.SWAP or verb == codes.GIVE:
        seat = (seat + by + players) % players
    return codes.code(verb, seat, number, closed)


@compiled
def _is_running(game: GameRecord, max_turns: int) -> bool:
    return game.phase != phases.OVER and game.turns < max_turns


@compiled
def _is_legal(rules: RulesRecord, game: GameRecord, options: Options, action: int) -> bool:
    list_options(rules, game, options)
    for place in range(options.count):  # noqa: SIM110  # numba has no generator expressions.
        if options.codes[place] == action:
            return True
    return False


@compiled
def _play_chance(rules: RulesRecord, game: GameRecord) -> None:
    while chance.is_chance(game):
        play(rules, game, chance.sample(rules, game))


@kernel
def begin(rulesets: Records, games: Records, which: Records, seed: int, first: int) -> None:
    """Seed some games, and bring them to a decision."""
    for number in range(len(which)):
        chance.seed_game(games[which[number]], seed, first + number)
        _play_chance(rulesets[0], games[which[number]])


@kernel
def step(
    rulesets: Records,
    games: Records,
    options: Records,
    table: Records,
    max_turns: int,
    chosen: Records,
    rewards: Records,
) -> int:
    """Play every game's action and return -1, or play none and return a game that refuses."""
    rules = rulesets[0]
    for number in range(len(games)):
        game, index = games[number], chosen[number]
        if not _is_running(game, max_turns):
            continue
        if not 0 <= index < len(table):
            return number
        if not _is_legal(
            rules, game, options[0], _shift_seat(table[index], game.active, rules.players)
        ):
            return number

    for number in range(len(games)):
        game = games[number]
        if not _is_running(game, max_turns):
            continue
        play(rules, game, _shift_seat(table[chosen[number]], game.active, rules.players))
        _play_chance(rules, game)
        if game.phase == phases.OVER:
            for seat in range(rules.players):
                rewards[number, seat] = observation.reward(rules.players, game.active, seat)
    return -1


@kernel
def look(
    rulesets: Records,
    games: Records,
    options: Records,
    table: Records,
    max_turns: int,
    observations: Records,
    masks: Records,
    terminated: Records,
    truncated: Records,
) -> None:
    """Fill in arrays of zeros with where each game stands."""
    rules, legal = rulesets[0], options[0]
    for number in range(len(games)):
        game = games[number]
        observation.observe(game, rules.players, rules.cards, game.active, observations[number])
        terminated[number] = game.phase == phases.OVER
        truncated[number] = not terminated[number] and game.turns >= max_turns
        if _is_running(game, max_turns):
            list_options(rules, game, legal)
            for place in range(legal.count):
                action = _shift_seat(legal.codes[place], -game.active, rules.players)
                masks[number, np.searchsorted(table, action)] = True
