"""The start and end of a turn, and refilling the market; compare `machikoro.engine.turn`."""

from machikoro._arrays.board import NO_CARD
from machikoro.fast.jit import compiled
from machikoro.fast.kernel import phases, tables
from machikoro.fast.kernel.board import GameRecord, grant, stock
from machikoro.fast.kernel.tables import RulesRecord

NO_ROW = -1


@compiled
def short_row(rules: RulesRecord, game: GameRecord) -> int:
    """Return the first market row that needs a refill and has cards in its deck, or `NO_ROW`."""
    for row in range(rules.rows):
        if game.piles[row] < rules.row_piles[row] and game.deck_size[row]:
            return row
    return NO_ROW


@compiled
def begin(rules: RulesRecord, game: GameRecord) -> None:
    """Start a turn: discard the purple cards that every player owns, then go to the refill."""
    for place in range(rules.spares_length if game.spare_purples else 0):
        card, owners = rules.spares[place], 0
        for seat in range(rules.players):
            owners += game.cities[seat][card] > 0
        if owners == rules.players:
            stock(rules, game, card, -game.market[card])
            game.deck_size[rules.row[card]] -= game.deck[card]
            game.deck[card] = 0
    _draw_or_start(rules, game)


@compiled
def _draw_or_start(rules: RulesRecord, game: GameRecord) -> None:
    """Set the phase: draw if the market needs a refill, else roll (or build, in the opening)."""
    if short_row(rules, game) != NO_ROW:
        game.phase = phases.DRAW
    else:
        game.phase = phases.BUILD if game.opening else phases.ROLL


@compiled
def draw(rules: RulesRecord, game: GameRecord, card: int) -> None:
    """Turn one card from the deck onto the market."""
    game.deck[card] -= 1
    game.deck_size[rules.row[card]] -= 1
    stock(rules, game, card, 1)
    _draw_or_start(rules, game)


@compiled
def begin_building(rules: RulesRecord, game: GameRecord) -> None:
    """Start the build step. A player with 0 coins gets any free coin, such as the City Hall's."""
    seat, card = game.active, game.free_coin_card[game.active]
    game.phase = phases.BUILD
    if game.coins[seat] == 0:
        game.coins[seat] = rules.free_coin
    if game.coins[seat] == 0 and card != NO_CARD:
        grant(game, seat, rules.amount[card], card)


@compiled
def end(rules: RulesRecord, game: GameRecord) -> None:
    """End the turn and start the next."""
    seat = game.active
    if game.idle_income[seat] and not game.built:
        for card in range(rules.establishments, rules.cards):
            if rules.kind[card] == tables.IDLE_INCOME and game.works[seat][card]:
                grant(game, seat, rules.amount[card], card)
    if not game.again:
        game.active = seat + 1 if seat + 1 < rules.players else 0
        game.opening = max(game.opening - 1, 0)
    game.dice_count = game.total = game.built = game.again = 0
    game.turns += 1
    begin(rules, game)
