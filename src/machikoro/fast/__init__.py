"""The compiled engine, for playing millions of turns a second. Needs the ``fast`` extra.

It plays the same game as the core, from tables made from any `Rules`. Its dice are its own, so a
seed here does not give the game that the same seed gives a `Game`. The first call compiles, says
so on standard error, and caches the result on disk; see :doc:`/compiling`.
"""

from machikoro._checks import needs_extra
from machikoro._findings import Rollout

with needs_extra("fast"):
    from machikoro.fast.batch import Batch, Step
    from machikoro.fast.rollouts import rollout
    from machikoro.fast.simulation import Results, simulate
    from machikoro.fast.training.trainer import train

__all__ = ["Batch", "Results", "Rollout", "Step", "rollout", "simulate", "train"]
