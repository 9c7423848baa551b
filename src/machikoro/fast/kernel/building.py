"""The build step; compare `machikoro.engine.building`."""

from machikoro.fast.jit import compiled
from machikoro.fast.kernel import income, phases, tables
from machikoro.fast.kernel.board import GameRecord, grant, refresh_landmarks, stock
from machikoro.fast.kernel.tables import RulesRecord


@compiled
def price(rules: RulesRecord, game: GameRecord, card: int) -> int:
    """Return what a card costs the active player."""
    cost = rules.costs[game.landmarks[game.active]][card]
    for place in range(rules.discounts_length[card]):
        landmark = rules.discounts[card][place]
        cost -= rules.amount[landmark] * game.works[game.active][landmark]
    return max(cost, 0)


@compiled
def may_build_establishment(
    rules: RulesRecord, game: GameRecord, seat: int, coins: int, card: int
) -> bool:
    """Return whether a seat that has `coins` coins can build an establishment."""
    # This runs in a loop over the cards. A branch there would cost more than the test that it
    # saves, and so would reading the seat and its coins from the game each time.
    second = rules.unique[card] * game.cities[seat][card]
    return (game.market[card] > 0) & (rules.costs[0][card] <= coins) & (second == 0)


@compiled
def may_build_landmark(rules: RulesRecord, game: GameRecord, card: int) -> bool:
    """Return whether the active player can build a landmark."""
    if rules.catch_up[card]:
        for seat in range(rules.players):
            if (game.landmarks[seat] == 0) != (seat == game.active):
                return False
    is_new = game.cities[game.active][card] == 0
    is_on_offer = game.market[card] >= rules.in_market[card]
    return is_new & is_on_offer & (price(rules, game, card) <= game.coins[game.active])


@compiled
def may_invest(rules: RulesRecord, game: GameRecord) -> bool:
    """Return whether the active player has a coin, and a card to invest it in."""
    for place in range(rules.ventures_length):
        card = rules.ventures[place]
        if game.cities[game.active][card] or game.works[game.active][card]:
            return game.coins[game.active] > 0
    return False


@compiled
def build(rules: RulesRecord, game: GameRecord, card: int) -> bool:
    """Pay for a card and put it in the city.

    Return whether it is a landmark that activates when built. The caller must then call
    `income.resume`.
    """
    seat = game.active
    game.coins[seat] -= price(rules, game, card)
    grant(game, seat, rules.grant[card], card)
    if rules.in_market[card]:
        stock(rules, game, card, -1)
    game.cities[seat][card] += 1
    game.builds[card] += 1
    game.built, game.phase = 1, phases.BUILT

    if card < rules.establishments:
        return False
    refresh_landmarks(rules, game)
    if game.landmarks[seat] >= rules.to_win or rules.kind[card] == tables.WIN:
        game.phase = phases.OVER
        game.again = game.dice_count = game.total = 0
    elif rules.acts_when_built[card]:
        income.activate(rules, game, seat, card)
        return True
    return False


@compiled
def invest(game: GameRecord) -> None:
    """Invest one of the active player's coins in a card such as the Tech Startup."""
    game.coins[game.active] -= 1
    game.invested[game.active] += 1
    game.phase = phases.INVESTED
