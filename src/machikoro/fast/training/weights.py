"""The network's weights as an array: random initialization, and `Evaluator` conversion."""

import numpy as np
from numpy.typing import NDArray

from machikoro._arrays.inputs import layout_of
from machikoro.analysis.evaluator import Evaluator, fingerprint
from machikoro.analysis.network import ZERO
from machikoro.engine.state import State, board_of

Weights = NDArray[np.float32]
"""Shape (inputs, 2, units). Row 0 is added to the input's own seat, and row 1 to every seat."""

_UNITS = 128
_QUANTUM = 1 / 256


def random_weights(start: State, key: int) -> Weights:
    """Return initial weights: random for each feature's first threshold, and 0 for higher ones.

    A feature value that training never sees then adds nothing.
    """
    layout = layout_of(board_of(start).tables)
    weights = np.random.default_rng(key).normal(0, 0.06, (layout.inputs, 2, _UNITS))
    weights[~np.isin(np.arange(layout.inputs), layout.first)] = 0
    return weights.astype(np.float32)


def as_evaluator(weights: Weights, start: State) -> Evaluator:
    """Quantize the weights to 16 bits, and label them with their rules and players."""
    tables = board_of(start).tables
    weights = weights.copy()
    weights[layout_of(tables).first[1][0] :, 0] = 0  # The table's inputs have no seat of their own.
    # Rounding the running totals keeps the errors of many levels from adding up.
    rounded = np.diff(np.round(np.cumsum(weights, 0, np.float64) / _QUANTUM), axis=0, prepend=0)
    stored = (rounded.clip(-32_000, 32_000) + ZERO).astype("<u2").view(np.uint8)
    return Evaluator(
        rules_name=start.rules.name,
        players=start.players,
        fingerprint=fingerprint(tables),
        units=weights.shape[2],
        scale=_QUANTUM,
        weights=stored.reshape(-1, 2).T.tobytes(),
    )


def as_weights(evaluator: Evaluator) -> Weights:
    """Return an evaluator's weights as floats. This inverts `as_evaluator`, up to rounding."""
    low, high = np.frombuffer(evaluator._weights, np.uint8).reshape(2, -1, 2, evaluator._units)
    steps = high.astype(np.float32) * 256 + low - ZERO
    return np.asarray(steps * evaluator._scale, np.float32)
