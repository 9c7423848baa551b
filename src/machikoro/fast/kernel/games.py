"""The entry point that plays whole games, for simulation and for search."""

from typing import Annotated

from machikoro._players.appraisal import still_to_pay
from machikoro._players.model import Model
from machikoro.fast.jit import Kernel, compiled
from machikoro.fast.kernel import chance, phases
from machikoro.fast.kernel.board import MAX_COINS, GameRecord, refresh
from machikoro.fast.kernel.play import NO_ACTION, play
from machikoro.fast.kernel.players import decide, looks_for_a_win
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.winning import certain_win


class Job:
    """The settings and progress of a batch of games, kept between calls of `play_games`."""

    seed: int
    first: int
    """The number of the first game. With the seed, a game's number decides its dice."""
    max_turns: int
    action: int
    """The code of the action that every game begins with, or `NO_ACTION`."""
    played: int
    """How many of the games are finished."""
    under_way: int
    """Whether a game is in progress, which the next call must continue."""
    built: Annotated[list[int], "i8", "cards"]
    """How often each card was built in the finished games. The caller may zero this."""
    earned: Annotated[list[int], "i8", "cards"]
    """What each card earned in the finished games. The caller must zero this after every call."""


class Outcome:
    """How one game ended."""

    winner: int
    """The winning seat, or -1 at the turn limit."""
    turns: int
    lead: float
    """The coins that the best opponent still needs to win, minus those that the first mover needs.

    The first mover is the seat that was active in the start state.
    """


@compiled
def _lead(model: Model, game: GameRecord, me: int) -> float:
    mine = rival = 1e18
    for seat in range(model.players):
        left = still_to_pay(model, game, seat)
        if seat == me:
            mine = left
        else:
            rival = min(rival, left)
    return rival - mine


@Kernel
def play_games(
    rulesets: Records,
    start: Records,
    models: Records,
    seats: Records,
    games: Records,
    notes: Records,
    trials: Records,
    options: Records,
    jobs: Records,
    outcomes: Records,
    turns: int,
) -> None:
    """Continue a job for about `turns` turns, so that Python can handle Ctrl-C between calls.

    It returns sooner if a game overflows, or if the job's earnings are about to.
    """
    rules, game, job = rulesets[0], games[0], jobs[0]
    refresh(rules, start[0])
    while job.played < len(outcomes) and turns > 0:
        action = NO_ACTION
        if not job.under_way:
            games[0] = start[0]
            chance.seed_game(game, job.seed, job.first + job.played)
            action, job.under_way = job.action, 1
        before = game.turns
        until = min(before + turns, job.max_turns)
        while game.phase != phases.OVER and game.turns < until and not game.overflowed:
            seat = game.active
            if action != NO_ACTION:
                pass
            elif chance.is_chance(game):
                action = chance.sample(rules, game)
            elif looks_for_a_win(rules, game, seats[seat]):
                action = certain_win(rules, game, trials, options)
            if action == NO_ACTION:
                action = decide(rules, game, models[seat], seats[seat], options[0], notes[0])
            play(rules, game, action)
            action = NO_ACTION
        if game.overflowed or (game.phase != phases.OVER and game.turns < job.max_turns):
            return
        turns -= game.turns - before + 1

        outcome = outcomes[job.played]
        outcome.winner = game.active if game.phase == phases.OVER else -1
        outcome.turns, outcome.lead = game.turns, _lead(models[0], game, start[0].active)
        job.played, job.under_way = job.played + 1, 0
        for card in range(rules.cards):
            job.built[card] += game.builds[card]
            job.earned[card] += game.earnings[card]
            if job.earned[card] > MAX_COINS:
                turns = 0
