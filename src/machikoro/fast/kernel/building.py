"""The build step; compare `machikoro.engine.building`."""

from machikoro.fast.kernel import income, phases, tables
from machikoro.fast.kernel.board import Board, grant, refresh_landmarks, stock
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import Sheet


@compiled
def price(s: Sheet, g: Board, card: int) -> int:
    """Return what a card costs the active player."""
    cost = s.costs[g.landmarks[g.active]][card]
    for place in range(s.discounts_length[card]):
        landmark = s.discounts[card][place]
        cost -= s.amount[landmark] * g.works[g.active][landmark]
    return max(cost, 0)


@compiled
def may_build_establishment(s: Sheet, g: Board, card: int) -> bool:
    """Return whether the active player can build an establishment."""
    # No short cuts: in a loop over the cards, a branch costs more than the test that it saves.
    second = s.unique[card] * g.cities[g.active][card]
    return (g.market[card] > 0) & (s.costs[0][card] <= g.coins[g.active]) & (second == 0)


@compiled
def may_build_landmark(s: Sheet, g: Board, card: int) -> bool:
    """Return whether the active player can build a landmark."""
    if g.cities[g.active][card] or (s.in_market[card] and not g.market[card]):
        return False
    if s.catch_up[card]:
        for seat in range(s.players):
            if (g.landmarks[seat] == 0) != (seat == g.active):
                return False
    return price(s, g, card) <= g.coins[g.active]


@compiled
def may_invest(s: Sheet, g: Board) -> bool:
    """Return whether the active player has a coin, and a card to invest it in."""
    for place in range(s.ventures_length):
        card = s.ventures[place]
        if g.cities[g.active][card] or g.works[g.active][card]:
            return g.coins[g.active] > 0
    return False


@compiled
def build(s: Sheet, g: Board, card: int) -> bool:
    """Pay for a card and put it in the city. Return whether it has acted."""
    seat = g.active
    g.coins[seat] -= price(s, g, card)
    grant(g, seat, s.grant[card], card)
    if s.in_market[card]:
        stock(s, g, card, -1)
    g.cities[seat][card] += 1
    g.builds[card] += 1
    g.built, g.phase = 1, phases.BUILT

    if card < s.establishments:
        return False
    refresh_landmarks(s, g)
    if g.landmarks[seat] >= s.to_win or s.kind[card] == tables.WIN:
        g.phase = phases.OVER
        g.again = g.dice_count = g.total = 0
    elif s.acts_when_built[card]:
        income.activate(s, g, seat, card)
        return True
    return False


@compiled
def invest(g: Board) -> None:
    """Invest one coin."""
    g.coins[g.active] -= 1
    g.invested[g.active] += 1
    g.phase = phases.INVESTED
