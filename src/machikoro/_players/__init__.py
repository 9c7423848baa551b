"""The random, greedy and buy-list players.

`appraisal`, `rating` and `throws` use only the subset of Python that numba compiles, so both
engines share one greedy player. Nothing here imports numba.
"""
