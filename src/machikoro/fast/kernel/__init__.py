"""The rules again, for numba, module for module as in `machikoro.engine`."""
