"""One game as a NumPy record, with the basic operations on its coins, market and caches."""

from typing import Annotated

from machikoro._arrays.board import NO_CARD, NumericBoard
from machikoro._arrays.shapes import IntPerCard, IntPerSeat
from machikoro._checks import MAX_PLAYERS
from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import tables
from machikoro.fast.kernel.tables import BANK, MAX_ROWS, RulesRecord

# Past this, a game counts as overflowed. Five seats' coins can still be added up in 64 bits.
MAX_COINS = 10**18


class GameRecord(NumericBoard):
    """One game in the compiled engine: the board's fields, cached values, and statistics."""

    spare_purples: int
    """Whether this game discards a purple card once every player owns it (`Rules.spare_purples`).

    It is stored per game, because a batch may also hold games from before 1.1.0.
    """

    two_dice: IntPerSeat
    """Whether a seat may roll two dice."""
    reroll: IntPerSeat
    """Whether a seat may roll again, once a turn."""
    idle_income: IntPerSeat
    """Whether a seat is paid for a turn in which it builds nothing."""
    free_coin_card: IntPerSeat
    """The landmark that pays a seat that has no coins, or `NO_CARD`."""
    piles: Annotated[list[int], "i8", MAX_ROWS]
    """How many different cards each row of the market shows."""
    deck_size: Annotated[list[int], "i8", MAX_ROWS]
    """How many cards are left in each row's deck."""

    turns: int
    """How many turns have been ended."""
    streams: Annotated[list[int], "u8", MAX_PLAYERS + 2]
    """The state of each random number generator; see `chance`."""
    builds: IntPerCard
    """How often each card has been built."""
    earnings: Annotated[list[int], "i8", "cards"]
    """The coins that players have received through each card."""
    overflowed: int
    """Whether coins or earnings have passed `MAX_COINS`, which makes the game's numbers invalid."""


@compiled
def pay(game: GameRecord, payer: int, payee: int, owed: int) -> int:
    """Move `owed` coins, or all that the payer has if that is less. Return the amount paid."""
    paid = owed
    if payer != BANK:
        paid = min(owed, game.coins[payer])
        game.coins[payer] -= paid
    if payee != BANK:
        game.coins[payee] += paid
    return paid


@compiled
def grant(game: GameRecord, seat: int, amount: int, card: int) -> None:
    """Have the bank pay a seat for a card that no roll activated, such as the Airport."""
    game.coins[seat] += amount
    game.earnings[card] += amount


@compiled
def stock(rules: RulesRecord, game: GameRecord, card: int, change: int) -> None:
    """Put copies of a card on the market, or take them off."""
    was_offered = game.market[card] > 0
    game.market[card] += change
    game.piles[rules.row[card]] += (game.market[card] > 0) - was_offered


@not_inlined
def refresh_landmarks(rules: RulesRecord, game: GameRecord) -> None:
    """Recompute the cached fields that depend on the landmarks."""
    for seat in range(rules.players):
        game.landmarks[seat] = game.reroll[seat] = game.idle_income[seat] = 0
        game.two_dice[seat], game.free_coin_card[seat] = rules.two_dice, NO_CARD
    for card in range(rules.establishments, rules.cards):
        owners = 0
        for seat in range(rules.players):
            owners += game.cities[seat][card]
            game.works[seat][card] = 0
        for seat in range(rules.players if owners else 0):
            game.landmarks[seat] += game.cities[seat][card] - rules.starting[card]
            if rules.shared[card] or game.cities[seat][card]:
                game.works[seat][card] = 1
                _note_perk(rules, game, seat, card)


@compiled
def _note_perk(rules: RulesRecord, game: GameRecord, seat: int, card: int) -> None:
    kind = rules.kind[card]
    if kind == tables.TWO_DICE:
        game.two_dice[seat] = 1
    elif kind == tables.REROLL:
        game.reroll[seat] = 1
    elif kind == tables.IDLE_INCOME:
        game.idle_income[seat] = 1
    elif kind == tables.FREE_COIN and rules.amount[card] and game.free_coin_card[seat] == NO_CARD:
        game.free_coin_card[seat] = card


@compiled
def refresh(rules: RulesRecord, game: GameRecord) -> None:
    """Compute all the cached fields of a record that Python has filled in."""
    refresh_landmarks(rules, game)
    for row in range(MAX_ROWS):
        game.piles[row] = game.deck_size[row] = 0
    for card in range(rules.cards):
        game.piles[rules.row[card]] += game.market[card] > 0
        game.deck_size[rules.row[card]] += game.deck[card]
