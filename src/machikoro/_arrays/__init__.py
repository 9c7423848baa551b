"""A board, an action and an observation as plain numbers.

`codes` and `observation` keep to the part of Python that numba compiles, so both engines share
them. Nothing here imports numba or NumPy.
"""
