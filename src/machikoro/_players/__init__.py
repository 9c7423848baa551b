"""The random, greedy and buy-list players.

`appraisal`, `rating` and `throws` keep to the part of Python that numba compiles, so there is one
greedy player for both engines. Nothing here imports numba.
"""
