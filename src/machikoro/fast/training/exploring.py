"""Exploring starts and random opponents, to train on positions that good play never reaches."""

from machikoro.fast.jit import compiled, not_inlined
from machikoro.fast.kernel import chance, phases, tables, turn
from machikoro.fast.kernel.board import GameRecord, refresh
from machikoro.fast.kernel.players import BUY_LIST, Player
from machikoro.fast.kernel.tables import RulesRecord

_MAX_STARTING_COINS = 110
# Each start draws a cap from these, so that its seats are often evenly matched.
_COIN_CAPS = (3, 10, 20, 30, 45, 70, _MAX_STARTING_COINS)
_STACK_CAPS = (1, 3, 6, 9, 14, 22)
_MAX_INVESTED = 10
_FINE = 1 << 20


@compiled
def below(game: GameRecord, count: int) -> int:
    """Return a random integer from 0 to `count` - 1, without affecting the dice's random stream."""
    return chance.below(game, chance.CHOICES, count)


@compiled
def uniform(game: GameRecord) -> float:
    """Return a uniform random float in [0, 1)."""
    return below(game, _FINE) / _FINE


@not_inlined
def change_coins(rules: RulesRecord, game: GameRecord) -> None:
    """Give a new game random starting coins. In 75% of games, every seat gets the same amount."""
    coins, is_even = int(_MAX_STARTING_COINS * uniform(game) ** 1.5), uniform(game) < 0.75
    for seat in range(rules.players):
        game.coins[seat] = coins if is_even else below(game, 2 * coins + 2)


@not_inlined
def scramble(rules: RulesRecord, game: GameRecord, can_close: bool) -> None:
    """Turn a new game into a random position, such as a person might type in."""
    coins = _COIN_CAPS[below(game, len(_COIN_CAPS))]
    stacks = _STACK_CAPS[below(game, len(_STACK_CAPS))]
    landmarks, stacking, bare = uniform(game), 0.7 * uniform(game) ** 2, uniform(game) < 0.5
    game.active, game.opening = below(game, rules.players), 0
    for seat in range(rules.players):
        game.coins[seat] = below(game, coins + 1)
        for card in range(rules.establishments if bare else 0):
            game.cities[seat][card] = 0
        for _ in range(below(game, stacks + 1)):
            card = below(game, rules.establishments)
            while _take(rules, game, seat, card) and uniform(game) < stacking:
                pass
            if can_close and game.cities[seat][card] and uniform(game) < 0.05:
                game.closed[seat][card] = 1
        _build_landmarks(rules, game, seat, landmarks)
        for place in range(rules.ventures_length):
            if game.cities[seat][rules.ventures[place]] and uniform(game) < 0.5:
                game.invested[seat] = below(game, _MAX_INVESTED + 1)

    refresh(rules, game)
    game.phase = phases.ROLL  # As in `position`, a deck is dealt only after the first turn.
    if uniform(game) < 0.5:
        turn.begin(rules, game)


@compiled
def _build_landmarks(rules: RulesRecord, game: GameRecord, seat: int, rate: float) -> None:
    """Build some landmarks, but too few to win. Half the time, cheap ones are likelier."""
    count, cheap_first = rules.cards - rules.establishments, uniform(game) < 0.5
    for _ in range(min(rules.to_win, count) - 1):
        tries = 20 if uniform(game) < rate else 0
        for _ in range(tries):
            card = rules.establishments + below(game, count)
            too_dear = cheap_first and below(game, rules.costs[0][card] + 1) > 4
            if not too_dear and rules.kind[card] != tables.WIN and _take(rules, game, seat, card):
                break


@not_inlined
def _take(rules: RulesRecord, game: GameRecord, seat: int, card: int) -> bool:
    """Move a copy of a card from the supply to a city, if that can be done."""
    supply = game.deck if rules.rows else game.market
    if (rules.unique[card] and game.cities[seat][card]) or supply[card] < rules.in_market[card]:
        return False
    supply[card] -= rules.in_market[card]
    game.cities[seat][card] += 1
    return True


@not_inlined
def draw_buy_list(rules: RulesRecord, game: GameRecord, player: Player) -> None:
    """Set a player's buy list to 1 to 8 random cards, with all the landmarks first or last."""
    wishes, landmarks = 1 + below(game, 8), rules.cards - rules.establishments
    landmarks_first = uniform(game) < 0.5
    player.style, player.length = BUY_LIST, wishes + landmarks
    for wish in range(wishes):
        place = wish + landmarks * landmarks_first
        player.cards[place], player.counts[place] = below(game, rules.cards), 1 + below(game, 6)
    for landmark in range(landmarks):
        place = landmark + wishes * (not landmarks_first)
        player.cards[place], player.counts[place] = rules.establishments + landmark, 1
