"""The compiled side of simulation and search."""

from machikoro._players.appraisal import still_to_pay
from machikoro._players.model import Model
from machikoro.fast.kernel import chance, phases
from machikoro.fast.kernel.board import GameRecord, refresh_landmarks, refresh_market
from machikoro.fast.kernel.compiling import compiled, kernel
from machikoro.fast.kernel.play import play
from machikoro.fast.kernel.players import play_out
from machikoro.fast.kernel.records import Records

_MAX_TURNS = 300
# A lead of so many coins counts as much as the win itself. The margin varies less than the result.
_MARGIN, _MAX_MARGINS = 50.0, 3.0


@kernel
def _play_games(
    rulesets: Records,
    start: Records,
    models: Records,
    seats: Records,
    games: Records,
    options: Records,
    notes: Records,
    seed: int,
    first: int,
    max_turns: int,
    winners: Records,
    turns: Records,
    tallies: Records,
) -> None:
    rules, game = rulesets[0], games[0]
    for number in range(len(winners)):
        games[0] = start[0]
        chance.seed_game(game, seed, first + number)
        play_out(rules, game, models, seats, options[0], notes[0], max_turns)
        winners[number] = game.active if game.phase == phases.OVER else -1
        turns[number] = game.turns
        for card in range(rules.cards):
            tallies[0, card] += game.builds[card]
            tallies[1, card] += game.earnings[card]


@compiled
def _outcome(model: Model, game: GameRecord, me: int) -> float:
    rival = 1e18
    for seat in range(model.players):
        if seat != me:
            rival = min(rival, still_to_pay(model, game, seat))
    margin = min(
        max((rival - still_to_pay(model, game, me)) / _MARGIN, -_MAX_MARGINS), _MAX_MARGINS
    )
    return margin + (game.phase == phases.OVER and game.active == me)


@kernel
def _score(
    rulesets: Records,
    start: Records,
    models: Records,
    seats: Records,
    games: Records,
    options: Records,
    notes: Records,
    seed: int,
    first: int,
    action: int,
    scores: Records,
) -> None:
    rules, game = rulesets[0], games[0]
    for number in range(len(scores)):
        games[0] = start[0]
        chance.seed_game(game, seed, first + number)
        play(rules, game, action)
        play_out(rules, game, models, seats, options[0], notes[0], _MAX_TURNS)
        scores[number] = _outcome(models[0], game, start[0].active)


@kernel
def _refresh(rulesets: Records, games: Records) -> None:
    refresh_landmarks(rulesets[0], games[0])
    refresh_market(rulesets[0], games[0])
