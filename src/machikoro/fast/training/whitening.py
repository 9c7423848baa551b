"""Preconditioning the gradient, which undoes the correlation between the inputs (whitening).

Most inputs are on together: whoever has 12 coins also has 11, and 10. A plain step moves all their
weights at once, which makes each ReLU always active or always inactive, and the network linear. So
the gradient is first multiplied by the inverse of the inputs' second moments, as in least squares.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from machikoro._arrays.inputs import Layout
from machikoro.fast.training.weights import Weights

# Inputs that are on less often than this learn more slowly, and so do not overfit to noise.
_DAMPING = 0.03
_STEPS_BETWEEN_INVERSES = 40
_TURNS_A_SAMPLE = 40


class Whitener:
    """Keeps a running estimate of the inputs' second moments, and applies its inverse."""

    def __init__(self, layout: Layout) -> None:
        # The slot and the level of each input: for a seat, and for the table.
        self._slots = [np.repeat(np.arange(layout.slots), tops) for tops in layout.top]
        self._levels = [np.concatenate([np.arange(top) for top in tops]) for tops in layout.top]
        self._samples: list[NDArray[np.float32]] = []
        self._moments: NDArray[Any] = np.zeros(0)
        self._inverse: NDArray[Any] = np.zeros(0)
        self._steps = 0

    def step(self, gradient: Weights, game: NDArray[np.int8]) -> Weights:
        """Return the whitened gradient.

        `game` holds the encoded positions of one game of the batch. They are sampled to update the
        second moments.
        """
        self._samples.append(self._inputs(game[:: len(game) // _TURNS_A_SAMPLE + 1]))
        if self._steps < 8 or not self._steps % _STEPS_BETWEEN_INVERSES:
            self._invert()
        self._steps += 1
        own = len(self._slots[0])
        whitened = self._inverse @ np.concatenate([gradient[:own, 0], gradient[:, 1]])
        step = np.zeros_like(gradient)
        step[:own, 0], step[:, 1] = whitened[:own], whitened[own:]
        return step

    def _inputs(self, turns: NDArray[np.int8]) -> NDArray[np.float32]:
        """Return the input vector for each turn and seat: its own inputs, then the shared ones."""
        own = turns[:, :-1, self._slots[0]] > self._levels[0]
        table = turns[:, -1:, self._slots[1]] > self._levels[1]
        shared = np.concatenate([own.sum(1, keepdims=True), table], 2).repeat(own.shape[1], 1)
        inputs = np.concatenate([own, shared], 2, dtype=np.float32)
        return inputs.reshape(-1, inputs.shape[2])

    def _invert(self) -> None:
        inputs, self._samples = np.concatenate(self._samples), []
        moments = inputs.T @ inputs / max(len(inputs), 1)
        self._moments = 0.7 * self._moments + 0.3 * moments if self._steps else moments
        damping = _DAMPING + 2 / (self._steps + 1)  # The first samples are too few to trust.
        self._inverse = np.linalg.inv(
            self._moments + damping * np.eye(len(moments), dtype=np.float32)
        )
