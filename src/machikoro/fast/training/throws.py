"""How the network rates the dice: once a turn, it computes the win chances after every throw.

That table decides how many dice to roll, and whether to reroll or add to the roll. It also gives
each throw's *luck*: the chances after it, less the mean over all throws. Luck averages 0, so
subtracting it from a game's result removes most of the noise and adds no bias (a control variate).
"""

from typing import Annotated, Any

from machikoro._arrays import codes
from machikoro._arrays.inputs import Layout
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import building, chance, phases, rolling
from machikoro.fast.kernel.board import GameRecord
from machikoro.fast.kernel.play import play
from machikoro.fast.kernel.players import decide
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import RulesRecord
from machikoro.fast.training import network
from machikoro.fast.training.job import Buffers, SelfPlayJob
from machikoro.fast.training.purchases import is_barred, rate_purchase

# The table has a row for each of `chance.THROWS`. Rows _REROLL + 1 and + 2 are for rerolling.
_REROLL = len(chance.THROWS) - 1
_ROWS = _REROLL + 3
_MAX_OUTCOMES = 64
_HASH_FACTOR = 1_000_003
_END = codes.code(codes.END, 0, 0, 0)
_AVERAGE_THROW = codes.code(codes.DICE, 3, 4, 0)


class ThrowTable:
    """The win chances and the roller's best action after each possible throw of this turn."""

    chances: Annotated[list[list[float]], "f8", _ROWS, MAX_PLAYERS]
    """Every seat's win chance, with a row for each throw and for rerolling one die or two."""
    action: Annotated[list[int], "i8", _ROWS]
    """For each throw or reroll, the code of the roller's best action: keep, add or reroll."""

    # A cache, because many throws leave everyone with the same coins.
    outcomes: int
    outcome_key: Annotated[list[int], "i8", _MAX_OUTCOMES]
    outcome_chances: Annotated[list[list[float]], "f8", _MAX_OUTCOMES, MAX_PLAYERS]


@not_inlined
def play_action(rules: RulesRecord, game: GameRecord, action: int) -> None:
    """Play an action. This wraps `play`, which is too large to inline more than once."""
    play(rules, game, action)


@not_inlined
def bot_action(rules: RulesRecord, game: GameRecord, bots: Any) -> int:
    """Return the choice of the active seat's compiled bot."""
    models, seats, options, notes = bots
    return decide(rules, game, models[game.active], seats[game.active], options[0], notes[0])


@not_inlined
def rate_throws(
    rules: RulesRecord,
    layout: Layout,
    job: SelfPlayJob,
    buffers: Buffers,
    games: Records,
    bots: Any,
    table: ThrowTable,
) -> None:
    """Fill in `table` with the win chances after each possible throw in ``games[0]``.

    Call it before the turn's income is paid. ``games[1]`` and ``games[2]`` are scratch copies.
    """
    game, trial, seat = games[0], games[1], games[0].active
    games[1] = games[0]  # Encode every city once, so later calls encode only the roller's.
    rate_purchase(rules, layout, job, buffers, trial, _END, network.EVERYBODY)
    table.outcomes = 0
    for count in range(1, max(game.two_dice[seat] + 1, game.throwing, game.dice_count) + 1):
        reroll = _REROLL + count
        table.action[reroll] = codes.code(codes.REROLL, 0, count, 0)
        for other in range(rules.players):
            table.chances[reroll][other] = 0.0
        for throw in chance.throws(count):
            _, low, high, _ = codes.parts(chance.THROWS[throw])
            table.chances[throw][seat] = -1.0
            for place in range(-1, rules.adders_length):
                action = codes.code(codes.KEEP, 0, 0, 0)
                if place >= 0:
                    adder = rules.adders[place]
                    if not game.works[seat][adder] or low + high < rules.at_least[adder]:
                        continue
                    action = codes.code(codes.ADD, 0, rules.amount[adder], 0)
                games[1] = games[0]
                trial.throwing, key, step = count, 0, action
                rolling.land(rules, trial, low, high)
                while True:  # Play on to the build step.
                    play_action(rules, trial, step)
                    if trial.phase == phases.BUILD:
                        break
                    is_throw = trial.phase == phases.EXTRA_DICE
                    step = _AVERAGE_THROW if is_throw else bot_action(rules, trial, bots)
                    key = key * _HASH_FACTOR + step
                outcome = _rate_outcome(rules, layout, job, buffers, games, table, key)
                if table.outcome_chances[outcome][seat] > table.chances[throw][seat]:
                    table.action[throw] = action
                    network.copy_chances(table.outcome_chances[outcome], table.chances[throw])
            for other in range(rules.players):
                table.chances[reroll][other] += chance.CHANCES[throw] * table.chances[throw][other]


@not_inlined
def _rate_outcome(
    rules: RulesRecord,
    layout: Layout,
    job: SelfPlayJob,
    buffers: Buffers,
    games: Records,
    table: ThrowTable,
    key: int,
) -> int:
    """Cache the win chances at the build step of ``games[1]`` in `table`, and return their index.

    `key` is a hash of the choices made during income. The roller is assumed to build the best
    landmark or nothing. Trying the establishments too doubles the work for the same precision.
    """
    trial, seat = games[1], games[1].active
    for other in range(rules.players):
        key = key * _HASH_FACTOR + trial.coins[other]
    key = 2 * key + trial.again
    for outcome in range(table.outcomes):
        if table.outcome_key[outcome] == key:
            return outcome

    outcome, best = min(table.outcomes, _MAX_OUTCOMES - 1), -1.0
    table.outcomes, table.outcome_key[outcome] = outcome + 1, key
    for card in range(rules.establishments, rules.cards + 1):
        action = _END
        if card < rules.cards:
            action = codes.code(codes.BUILD, 0, card, 0)
            if not building.may_build_landmark(rules, trial, card) or is_barred(job, seat, action):
                continue
        games[2] = games[1]
        rate_purchase(rules, layout, job, buffers, games[2], action, seat)
        if job.tried[seat] > best:
            best = job.tried[seat]
            network.copy_chances(job.tried, table.outcome_chances[outcome])
    return outcome


@compiled
def _best_row(rules: RulesRecord, game: GameRecord, table: ThrowTable, throw: int) -> int:
    """Return the row of `table` for `throw`, or for a reroll if one is allowed and is better."""
    seat, best, thrown = game.active, throw, 1 if throw < 6 else 2
    for count in range(1, 3 if rolling.may_reroll(game) else 0):
        allowed = count <= game.two_dice[seat] + 1 if rules.reroll_any_dice else count == thrown
        if allowed and table.chances[_REROLL + count][seat] > table.chances[best][seat]:
            best = _REROLL + count
    return best


@not_inlined
def choose_dice(rules: RulesRecord, game: GameRecord, table: ThrowTable) -> int:
    """Return the code of the best dice action: how many to roll, or keep, add or reroll."""
    if game.phase == phases.KEEP:
        high, throw = game.dice[1] if game.dice_count == 2 else 0, 0
        while chance.THROWS[throw] != codes.code(codes.DICE, game.dice[0], high, 0):
            throw += 1
        return table.action[_best_row(rules, game, table, throw)]
    lead = 0.0  # The win chance with two dice, minus that with one.
    for count in range(1, 3 if game.two_dice[game.active] else 0):
        for throw in chance.throws(count):
            value = table.chances[_best_row(rules, game, table, throw)][game.active]
            lead += chance.CHANCES[throw] * (value if count == 2 else -value)
    return codes.code(codes.ROLL, 0, 2 if lead > 0 else 1, 0)


@not_inlined
def subtract_luck(
    rules: RulesRecord, game: GameRecord, table: ThrowTable, thrown: int, corrections: Records
) -> None:
    """Subtract each seat's luck in the throw `thrown` (an action code) from `corrections`.

    Luck is the win chance after this throw minus the mean over all throws. Call this before the
    throw is applied to `game`.
    """
    for throw in chance.throws(game.throwing):
        weight = chance.CHANCES[throw] - (chance.THROWS[throw] == thrown)
        row = _best_row(rules, game, table, throw)
        for seat in range(rules.players):
            corrections[seat] += weight * table.chances[row][seat]
