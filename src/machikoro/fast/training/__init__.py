"""Self-play, for training an evaluator and for rollouts.

`episodes` has the compiled loop, and `self_play` calls it from Python. `trainer` turns its
gradients into weights.
"""
