"""The random player and the greedy one."""

import random
from collections.abc import Sequence

from machikoro._arrays.board import NumericBoard
from machikoro._arrays.codes import encode
from machikoro._checks import shown
from machikoro._players import rating
from machikoro._players.appraisal import Notes
from machikoro._players.custom import with_custom_amounts
from machikoro._players.model import model_of
from machikoro._players.winning import certain_win
from machikoro.engine import building
from machikoro.engine.actions import Action
from machikoro.engine.board import Board
from machikoro.engine.host.remaining import among_remaining, at_the_whole_table
from machikoro.engine.play import legal_actions
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.rules.ruleset import custom_effects


def choices(state: State) -> tuple[Action, ...]:
    """Return the legal actions, or raise `MachiKoroError` if the game is over."""
    if options := legal_actions(state):
        return options
    raise MachiKoroError(f"the game is over: seat {state.winner} has won")


def checked_rng(rng: object) -> random.Random:
    """Return `rng`, or raise `MachiKoroError` if it is not a `random.Random`."""
    if not isinstance(rng, random.Random):
        raise MachiKoroError(f"expected a random.Random, not {shown(rng)}")
    return rng


def random_bot(state: State, rng: random.Random) -> Action:
    """Pick uniformly among the legal actions."""
    return checked_rng(rng).choice(choices(state))


def greedy(state: State, rng: random.Random) -> Action:
    """Take a certain win, or else the option with the best expected future income minus cost."""
    options = choices(state)
    if len(options) == 1:
        return options[0]
    if state.resigned:
        return at_the_whole_table(greedy(among_remaining(state), rng), state)
    if win := certain_win(state):
        return win
    scores = ratings(board_of(state), options)
    return options[scores.index(max(scores))]


def ratings(board: Board, options: Sequence[Action]) -> list[float]:
    """Return the greedy player's score for each option, roughly in coins. Higher is better."""
    tables, table = board.tables, NumericBoard(board)
    model, codes = model_of(tables), [encode(option, tables) for option in options]
    if custom_effects(tables.rules):
        model = with_custom_amounts(model, board)
    prices = [building.price(board, board.active, card) for card in tables.cards]
    notes = Notes(prices, *([0.0] * model.cards for _ in range(4)))  # type: ignore[arg-type]
    rating.prepare(model, table, notes, codes[0])
    return [rating.rate(model, table, notes, code) for code in codes]
