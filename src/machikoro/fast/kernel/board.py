"""One game as a record, and the changes to it that every step uses."""

from typing import Annotated

from machikoro._arrays.board import NO_CARD, Flat
from machikoro._arrays.shapes import IntPerCard, IntPerSeat
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.kernel import tables
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.tables import BANK, MAX_ROWS, Sheet


class Board(Flat):
    """The core's board, then what follows from it, then the game's own tallies."""

    two_dice: IntPerSeat
    reroll: IntPerSeat
    idle_income: IntPerSeat
    free_coin_card: IntPerSeat
    piles: Annotated[list[int], "i8", MAX_ROWS]
    deck_size: Annotated[list[int], "i8", MAX_ROWS]

    turns: int
    luck: Annotated[list[int], "u8", MAX_PLAYERS + 2]
    builds: IntPerCard
    earnings: Annotated[list[int], "i8", "cards"]


@compiled
def pay(g: Board, payer: int, payee: int, owed: int) -> int:
    """Settle one debt as far as the payer can, and return what was paid."""
    paid = owed
    if payer != BANK:
        paid = min(owed, g.coins[payer])
        g.coins[payer] -= paid
    if payee != BANK:
        g.coins[payee] += paid
    return paid


@compiled
def grant(g: Board, seat: int, amount: int, card: int) -> None:
    """Have the bank pay a seat for a card, outside of income."""
    g.coins[seat] += amount
    g.earnings[card] += amount


@compiled
def stock(s: Sheet, g: Board, card: int, change: int) -> None:
    """Put a copy of a card on the market, or take one off."""
    was_offered = g.market[card] > 0
    g.market[card] += change
    g.piles[s.row[card]] += (g.market[card] > 0) - was_offered


@compiled
def refresh_landmarks(s: Sheet, g: Board) -> None:
    """Work out again all that follows from the landmarks in the cities."""
    for seat in range(s.players):
        g.landmarks[seat] = g.reroll[seat] = g.idle_income[seat] = 0
        g.two_dice[seat], g.free_coin_card[seat] = s.two_dice, NO_CARD
    for card in range(s.establishments, s.cards):
        owners = 0
        for seat in range(s.players):
            owners += g.cities[seat][card]
        for seat in range(s.players):
            g.landmarks[seat] += g.cities[seat][card] - s.starting[card]
            g.works[seat][card] = owners > 0 if s.shared[card] else g.cities[seat][card] > 0
            if g.works[seat][card]:
                _note_perk(s, g, seat, card)


@compiled
def _note_perk(s: Sheet, g: Board, seat: int, card: int) -> None:
    kind = s.kind[card]
    if kind == tables.TWO_DICE:
        g.two_dice[seat] = 1
    elif kind == tables.REROLL:
        g.reroll[seat] = 1
    elif kind == tables.IDLE_INCOME:
        g.idle_income[seat] = 1
    elif kind == tables.FREE_COIN and s.amount[card] and g.free_coin_card[seat] == NO_CARD:
        g.free_coin_card[seat] = card


@compiled
def refresh_market(s: Sheet, g: Board) -> None:
    """Work out again how full each row and its deck are."""
    for row in range(MAX_ROWS):
        g.piles[row] = g.deck_size[row] = 0
    for card in range(s.cards):
        g.piles[s.row[card]] += g.market[card] > 0
        g.deck_size[s.row[card]] += g.deck[card]
