"""Exact odds, as fractions. They come from playing every throw through the engine.

All of them keep the roll as thrown, average over any extra dice, include the free coin, and stop
at the build step. Each choice is made so that the roller has the most coins; of equally good
choices, the first is taken. The work grows steeply with the choices in one roll: five Moving
Companies beside an Exhibit Hall take seconds.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from operator import itemgetter

from attrs import frozen

from machikoro._checks import whole
from machikoro.engine.actions import Action, Give, Offer, Swap
from machikoro.engine.board import Board
from machikoro.engine.chance import chance_outcomes
from machikoro.engine.lookups import price
from machikoro.engine.phases import BUILD
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.resolve_roll import resolve_roll
from machikoro.engine.rolling import rolls
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.rules import effects
from machikoro.rules.enums import Color

__all__ = ["CardValue", "card_value", "distribution", "expected_change"]

_Outcomes = Mapping[tuple[int, ...], Fraction]
"""The chance of each way that everyone's coins can stand."""


def expected_change(state: State, dice_count: int = 2) -> tuple[Fraction, ...]:
    """Return how much each seat can expect to gain from the roll that is about to be made.

    Raises:
        IllegalActionError: It is not time to roll, or the player may not roll so many dice.

    >>> from machikoro import odds
    >>> odds.expected_change(mk.new_game(2), dice_count=1)
    (Fraction(1, 2), Fraction(1, 6))
    """
    outcomes = _roll(state, dice_count)
    return tuple(_mean(outcomes, seat) - coins for seat, coins in enumerate(state.coins))


def distribution(state: State, dice_count: int = 2, seat: int | None = None) -> dict[int, Fraction]:
    """Return the chance of each gain or loss from the roll, for a seat; by default the roller.

    >>> from machikoro import odds
    >>> odds.distribution(mk.new_game(2), dice_count=1)
    {0: Fraction(1, 2), 1: Fraction(1, 2)}
    """
    seat = _seat(state, seat)
    chances: dict[int, Fraction] = {}
    for coins, chance in _roll(state, dice_count).items():
        change = coins[seat] - state.coins[seat]
        chances[change] = chances.get(change, 0) + chance
    return dict(sorted(chances.items()))


@frozen
class CardValue:
    """What `card_value` returns."""

    per_round: Fraction
    """What the card adds to its owner's expected income in a round."""
    price: int
    """What it costs now, less anything that the bank pays for building it."""

    @property
    def rounds_to_pay(self) -> Fraction | None:
        """How many rounds it takes to pay for itself, or ``None`` if it earns nothing."""
        return max(self.price, 0) / self.per_round if self.per_round > 0 else None


def card_value(state: State, card: str, seat: int | None = None) -> CardValue:
    """Return what one more copy of a card adds to a city; by default, the active player's.

    A round is one roll by each seat, each from the coins in `state` and with the number of dice
    that is best for that roller. Rerolls, extra turns and idle income are not counted.

    Raises:
        MachiKoroError: The card is unknown, or the city cannot hold another copy.

    >>> from machikoro import odds
    >>> value = odds.card_value(mk.new_game(4), "ranch")
    >>> value.per_round, value.rounds_to_pay
    (Fraction(2, 3), Fraction(3, 2))
    """
    seat, board = _seat(state, seat), board_of(state)
    entry = board.tables.by_id[state.rules.find(card).id]
    if entry.unique and board.cities[seat][entry.index]:
        raise MachiKoroError(f"seat {seat} already has the {entry.name}")
    richer = board.copy()
    richer.add_card(seat, entry, 1)
    gain = _round_income(richer, seat) - _round_income(board, seat)
    return CardValue(gain, price(state, card, seat) - entry.grant)


def _seat(state: State, seat: int | None) -> int:
    board = board_of(state)
    return board.active if seat is None else whole(seat, "the seat", 0, state.players - 1)


def _round_income(board: Board, seat: int) -> Fraction:
    income = Fraction(0)
    for roller in range(board.tables.players):
        turn = Board(board.tables, board.coins, board.cities)
        turn.closed, turn.invested, turn.active = board.closed, board.invested, roller
        changes = [expected_change(State(turn), roll.count) for roll in rolls(turn)]
        income += max(changes, key=itemgetter(roller))[seat]
    return income


def _roll(state: State, dice_count: int) -> _Outcomes:
    count = whole(dice_count, "the number of dice", 1, 2)
    throws = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))
    try:
        return _mixed(
            (_settle(resolve_roll(state, dice).state, {}), Fraction(ways, throws.total()))
            for dice, ways in throws.items()
        )
    except RecursionError:
        raise MachiKoroError("one roll asks hundreds of questions, too many to work out") from None


def _settle(state: State, known: dict[State, _Outcomes]) -> _Outcomes:
    """Play on to the build step."""
    if state.phase is BUILD:
        return {state.coins: Fraction(1)}
    if state not in known:
        if state.is_chance:
            known[state] = _mixed(
                (_settle(apply(state, dice).state, known), chance)
                for dice, chance in chance_outcomes(state)
            )
        else:
            results = (_settle(apply(state, action).state, known) for action in _distinct(state))
            known[state] = max(results, key=lambda outcomes: _mean(outcomes, state.active))
    return known[state]


def _distinct(state: State) -> Iterable[Action]:
    """Return the legal actions, but only one of those that cannot differ in what they pay.

    Three Business Centers in a row have millions of outcomes, nearly all of them alike.
    """
    board = board_of(state)
    tables, roller = board.tables, board.active
    in_play = [card for card in tables.cards if any(city[card.index] for city in board.cities)]
    steps = [
        step for step in tables.agendas[roller][board.total][board.cursor :] if step[1] in in_play
    ]
    to_come = [card for _, card in steps] + [tables.cards[task.card] for task in board.tasks]
    if any(isinstance(card.effect, effects.Exhibit) for card in to_come):
        to_come += [card for card in in_play if card.color in (Color.BLUE, Color.GREEN)]
    if any(isinstance(card.effect, effects.Renovate) for card in to_come):
        return legal_actions(state)

    matter = {card.id for card in to_come}
    matter |= {tables.cards[index].id for card in to_come for index in card.counted}
    seats_matter = any(owner != roller for owner, _ in steps) or any(
        isinstance(card.effect, effects.Trade | effects.Levy) for card in to_come
    )

    def likeness(action: Action) -> object:
        if not isinstance(action, Offer | Swap | Give):
            return action
        copy = (action.card, action.closed) if action.card in matter else None
        return copy, getattr(action, "seat", None) if seats_matter else None

    distinct: dict[object, Action] = {}
    for action in legal_actions(state):
        distinct.setdefault(likeness(action), action)
    return distinct.values()


def _mixed(parts: Iterable[tuple[_Outcomes, Fraction]]) -> _Outcomes:
    mixed: dict[tuple[int, ...], Fraction] = {}
    for outcomes, weight in parts:
        for coins, chance in outcomes.items():
            mixed[coins] = mixed.get(coins, 0) + weight * chance
    return mixed


def _mean(outcomes: _Outcomes, seat: int) -> Fraction:
    return sum((coins[seat] * chance for coins, chance in outcomes.items()), Fraction(0))
