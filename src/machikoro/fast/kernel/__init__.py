"""The game engine for numba. A module that mirrors one in `machikoro.engine` has the same name."""
