"""Valuing effects that are written in Python, by calling them."""

from contextlib import suppress

import attrs

from machikoro._players.model import Model
from machikoro.engine import custom
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.errors import MachiKoroError
from machikoro.rules.effects import Custom
from machikoro.rules.ruleset import custom_effects


def with_custom_amounts(model: Model, board: Board) -> Model:
    """Return a copy of `model` that values each custom effect at what it would pay right now."""
    amounts = list(model.amount)
    for name, effect in custom_effects(board.tables.rules).items():
        card = board.tables.by_id[name]
        # Ignore errors in this made-up position. The engine reports those in real positions.
        with suppress(MachiKoroError):
            amounts[card.index] = _gain(board, card, effect)
    return attrs.evolve(model, amount=amounts)


def _gain(board: Board, card: IndexedCard, effect: Custom) -> float:
    """Return the active player's gain from one copy, minus half of the opponents' mean gain."""
    owner, trial = board.active, custom.tried(board, card, effect)
    mine = trial.coins[owner] - board.coins[owner]
    theirs = sum(trial.coins) - sum(board.coins) - mine
    return mine - theirs / (board.tables.players - 1) / 2
