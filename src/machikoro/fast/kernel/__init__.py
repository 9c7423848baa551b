"""The rules again, for numba. A module that has a twin in `machikoro.engine` has its name."""
