"""Ranking the legal actions by win chance."""

from collections.abc import Iterator
from typing import NamedTuple

from machikoro._players.winning import certain_win
from machikoro.analysis.lookahead import Lookahead, least_equal, won_by
from machikoro.analysis.network import Chances
from machikoro.analysis.threats import threat_after
from machikoro.analysis.tie_breaking import tie_break_key
from machikoro.engine.actions import Action, Offer
from machikoro.engine.host.remaining import among_remaining, at_the_whole_table
from machikoro.engine.phases import BUILD_STEP
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.state import State


class Ranked(NamedTuple):
    """An action, with every seat's win chance after it."""

    action: Action
    chances: Chances
    swap: Action | None = None
    """If the action offers a card in a trade, the best `Swap` to complete the trade."""


def rank(state: State, lookahead: Lookahead) -> Iterator[Ranked]:
    """Yield every legal action with its win chances, best for the active player first."""
    for action, chances, swap in _ranked(among_remaining(state), lookahead):
        swap = swap and at_the_whole_table(swap, state)
        yield Ranked(at_the_whole_table(action, state), by_seat(chances, state), swap)


def _ranked(state: State, lookahead: Lookahead) -> Iterator[Ranked]:
    """Yield the actions, best first. Near ties get one win chance, and sort by `tie_break_key`."""
    seat = state.active
    sure = certain_win(state)  # The look-ahead prunes moves, and this search does not.

    def rated(action: Action) -> Ranked:
        if isinstance(action, Offer):  # An offer is worth as much as the best swap after it.
            swap, chances, _ = next(_ranked(apply(state, action).state, lookahead.without_cache()))
            return Ranked(action, won_by(seat, state.players) if action == sure else chances, swap)
        after = won_by(seat, state.players) if action == sure else lookahead.after(state, action)
        return Ranked(action, after)

    def tie_break(each: Ranked) -> tuple[float, ...]:
        if each.swap:
            return tie_break_key(apply(state, each.action).state, each.swap, lookahead)
        return tie_break_key(state, each.action, lookahead)

    def can_share(each: Ranked, chance: float) -> bool:
        """Return whether an action counts as tied with the best one, whose win chance is `chance`.

        At the build step, its chance is never raised above 1 minus the next player's chance of
        winning in their turn.
        """
        own = each.chances[seat]
        if own <= least_equal(chance):
            return False
        is_capped = own < chance and state.phase in BUILD_STEP
        return not is_capped or chance <= 1 - threat_after(state, each.action)

    left = sorted(map(rated, legal_actions(state)), key=lambda each: -each.chances[seat])
    while left:
        best = left[0].chances
        equals = [each for each in left if can_share(each, best[seat])]
        left = [each for each in left if each not in equals]
        if equals[1:]:
            equals.sort(key=tie_break, reverse=True)
        yield from (each._replace(chances=best) for each in equals)


def by_seat(chances: Chances, state: State) -> Chances:
    """Expand the remaining players' win chances to all seats, with 0 for each resigned seat."""
    if not state.resigned:
        return chances
    remaining = iter(chances)
    return tuple(
        0.0 if seat in state.resigned else next(remaining) for seat in range(state.players)
    )
