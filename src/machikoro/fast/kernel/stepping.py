"""The compiled side of a batch. Indexes count seats from the active one; codes do not."""

import numpy as np

from machikoro._arrays import codes, observation
from machikoro.fast.kernel import chance, phases
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled, kernel
from machikoro.fast.kernel.play import Options, list_options, play
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import Sheet


@compiled
def _shift_seat(action: int, by: int, players: int) -> int:
    verb, seat, number, closed = codes.parts(action)
    if verb == codes.TAKE or verb == codes.SWAP or verb == codes.GIVE:
        seat = (seat + by + players) % players
    return codes.code(verb, seat, number, closed)


@compiled
def _is_running(g: Board, max_turns: int) -> bool:
    return g.phase != phases.OVER and g.turns < max_turns


@compiled
def _is_legal(s: Sheet, g: Board, options: Options, action: int) -> bool:
    list_options(s, g, options)
    for place in range(options.count):  # noqa: SIM110  # numba has no generator expressions.
        if options.codes[place] == action:
            return True
    return False


@compiled
def _play_chance(s: Sheet, g: Board) -> None:
    while chance.is_chance(g):
        play(s, g, chance.sample(s, g))


@kernel
def begin(sheets: Records, games: Records, which: Records, seed: int, first: int) -> None:
    """Seed some games, and bring them to a decision."""
    for number in range(len(which)):
        chance.seed_game(games[which[number]], seed, first + number)
        _play_chance(sheets[0], games[which[number]])


@kernel
def step(
    sheets: Records,
    games: Records,
    options: Records,
    table: Records,
    max_turns: int,
    chosen: Records,
    rewards: Records,
) -> int:
    """Play every game's action and return -1, or play none and return a game that refuses."""
    s = sheets[0]
    for number in range(len(games)):
        g, index = games[number], chosen[number]
        if not _is_running(g, max_turns):
            continue
        if not 0 <= index < len(table):
            return number
        if not _is_legal(s, g, options[0], _shift_seat(table[index], g.active, s.players)):
            return number

    for number in range(len(games)):
        g = games[number]
        if not _is_running(g, max_turns):
            continue
        play(s, g, _shift_seat(table[chosen[number]], g.active, s.players))
        _play_chance(s, g)
        if g.phase == phases.OVER:
            for seat in range(s.players):
                rewards[number, seat] = observation.reward(s.players, g.active, seat)
    return -1


@kernel
def look(
    sheets: Records,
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
    s, legal = sheets[0], options[0]
    for number in range(len(games)):
        g = games[number]
        observation.observe(g, s.players, s.cards, g.active, observations[number])
        terminated[number] = g.phase == phases.OVER
        truncated[number] = not terminated[number] and g.turns >= max_turns
        if _is_running(g, max_turns):
            list_options(s, g, legal)
            for place in range(legal.count):
                action = _shift_seat(legal.codes[place], -g.active, s.players)
                masks[number, np.searchsorted(table, action)] = True
