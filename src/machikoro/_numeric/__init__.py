"""The game as plain numbers, and what is worked out from them both in Python and compiled.

`appraisal`, `rating`, `throws` and `observation` keep to the part of Python that numba compiles,
so there is one greedy player and one observation, not two of each. Nothing here imports numba.
"""
