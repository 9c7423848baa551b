"""Ranking the players of a finished or unfinished game."""

from itertools import groupby

from machikoro.engine.state import State, board_of


def standings(state: State) -> tuple[tuple[int, ...], ...]:
    """Return the seats from first place to last, with equals together.

    The winner comes first. The others go by how many landmarks they have built, then by what
    those cost (`Landmark.cost`), then by coins. Seats that have resigned come last, the latest to
    leave first.

    >>> mk.standings(mk.position([5, 0, 0, 5], [[], [], ["harbor"], []]))
    ((2,), (0, 3), (1,))
    """
    board = board_of(state)
    tables = board.tables

    def merit(seat: int) -> tuple[int, ...]:
        city = board.cities[seat]
        built = [c.costs[0] for c in tables.landmarks if c.bit & tables.buildable and city[c.index]]
        return seat == state.winner, len(built), sum(built), board.coins[seat]

    places = groupby(sorted(tables.seated, key=merit, reverse=True), merit)
    return (*(tuple(seats) for _, seats in places), *((seat,) for seat in board.resigned[::-1]))
