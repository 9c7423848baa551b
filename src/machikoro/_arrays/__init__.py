"""A board, an action and an observation as plain numbers.

`codes` and `observation` use only the subset of Python that numba compiles, so both engines share
them. Nothing here imports numba or NumPy.
"""
