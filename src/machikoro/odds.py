"""Exact odds, as fractions. They come from playing every throw through the engine.

All of them keep the roll as thrown, average over any extra dice, include any free coin such as
the City Hall's, and stop at the build step. Each choice is made so that the roller has the most
coins; of equally good choices, the first is taken.

The work grows steeply with the choices in one roll, so one call looks at no more than 600,000
positions. Past that, which takes several seconds, it raises a `~machikoro.MachiKoroError`. A
position with many cards, choices or payments counts as several. The limit is a count and not a
time, so a call is answered or refused alike on every machine.
"""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from itertools import compress
from typing import assert_never

from attrs import frozen

from machikoro._checks import plain, whole
from machikoro.engine.actions import KEEP_ROLL, ROLLS, Action, Give, Offer, Roll, Swap
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board
from machikoro.engine.chance import chance_outcomes
from machikoro.engine.events import Event, Payment
from machikoro.engine.lookups import price
from machikoro.engine.phases import BUILD, ROLL, Phase
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.refusals import not_about_to_roll
from machikoro.engine.rolling import about_to_roll, roll, rolls
from machikoro.engine.state import State, board_of
from machikoro.errors import IllegalActionError, MachiKoroError
from machikoro.rules import effects
from machikoro.rules.enums import Color

__all__ = ["CardValue", "card_value", "distribution", "expected_change"]

_MAX_POSITIONS = 600_000

_Outcomes = Mapping[tuple[int, ...], Fraction | int]
"""Maps everyone's coins, by seat, to their probability. A certainty is the int 1, for speed."""


def expected_change(state: State, dice_count: int | None = None) -> tuple[Fraction, ...]:
    """Return how much each seat can expect to gain from the roll that is about to be made.

    Args:
        state: A state whose active player is about to roll.
        dice_count: How many dice they roll, 1 or 2. By default, as many as they may.

    Raises:
        IllegalActionError: It is not time to roll, or the player may not roll that number of dice.
        MachiKoroError: An argument is wrong, or the roll has too many choices to work out.

    >>> from machikoro import odds
    >>> odds.expected_change(mk.new_game(2))
    (Fraction(1, 2), Fraction(1, 6))
    """
    outcomes = _roll(state, dice_count, _Budget())
    return tuple(Fraction(_mean(outcomes, seat) - coins) for seat, coins in enumerate(state.coins))


def distribution(
    state: State, dice_count: int | None = None, seat: int | None = None
) -> dict[int, Fraction]:
    """Return the chance of each gain or loss from the roll, for a seat; by default the roller.

    Args:
        state: A state whose active player is about to roll.
        dice_count: How many dice they roll, 1 or 2. By default, as many as they may.
        seat: Whose gains and losses to count.

    Returns:
        The chance of each change in coins, from the greatest loss to the greatest gain.

    Raises:
        IllegalActionError: It is not time to roll, or the player may not roll that number of dice.
        MachiKoroError: An argument is wrong, or the roll has too many choices to work out.

    >>> from machikoro import odds
    >>> odds.distribution(mk.new_game(2))
    {0: Fraction(1, 2), 1: Fraction(1, 2)}
    """
    seat = _seat(state, seat)
    chances: dict[int, Fraction] = {}
    for coins, chance in _roll(state, dice_count, _Budget()).items():
        change = coins[seat] - state.coins[seat]
        chances[change] = chances.get(change, Fraction(0)) + chance
    return dict(sorted(chances.items()))


@frozen
class CardValue:
    """What one more copy of a card earns and costs, as `card_value` returns it."""

    per_round: Fraction
    """What the card adds to its owner's expected income in a round."""
    price: int
    """The card's current cost, less anything that the bank pays for building it."""

    @property
    def rounds_to_pay(self) -> Fraction | None:
        """How many rounds the card takes to pay for itself, or ``None`` if it earns nothing."""
        return max(self.price, 0) / self.per_round if self.per_round > 0 else None


def card_value(
    state: State, card: str, seat: int | None = None, *, dice_count: int | None = None
) -> CardValue:
    """Return what one more copy of a card adds to a city; by default, the active player's.

    A round is one roll by each seat, each from the coins in `state`. Rerolls, extra turns and
    income for building nothing, such as the Airport's, are not counted.

    Args:
        state: Any state. Its cities and coins are used, and its phase does not matter.
        card: The card's id, or any of its names.
        seat: Whose city gets the card.
        dice_count: How many dice every seat rolls, 1 or 2, even without the landmark for two. By
            default, each rolls the number that is best for it.

    Raises:
        MachiKoroError: The card or the seat is unknown, the city cannot hold another copy, the
            number of dice is wrong, or the round's rolls have too many choices to work out.

    >>> from machikoro import odds
    >>> value = odds.card_value(mk.new_game(4), "ranch")
    >>> value.per_round, value.rounds_to_pay
    (Fraction(2, 3), Fraction(3, 2))

    A Mine earns nothing while everyone rolls one die, and 5/9 of a coin from each roll of two:

    >>> [odds.card_value(mk.new_game(4), "mine", dice_count=n).per_round / 4 for n in (1, 2)]
    [Fraction(0, 1), Fraction(5, 9)]
    """
    seat, board = _seat(state, seat), board_of(state)
    fixed = () if dice_count is None else (_pick_up(dice_count),)
    indexed = board.tables.by_id[state.rules.find(card).id]
    if seat in board.resigned:
        raise MachiKoroError(f"seat {seat} has left the game")
    if indexed.unique and board.cities[seat][indexed.index]:
        raise MachiKoroError(f"seat {seat} already has the {plain(indexed.name)}")
    richer = board.copy()
    richer.add_card(seat, indexed, 1)
    budget = _Budget()
    gain = _round_income(richer, seat, fixed, budget) - _round_income(board, seat, fixed, budget)
    return CardValue(gain, price(state, card, seat) - indexed.grant)


def _seat(state: State, seat: int | None) -> int:
    board = board_of(state)
    return board.active if seat is None else whole(seat, "the seat", 0, state.players - 1)


class _Budget:
    """Limits one public call to searching 600,000 positions."""

    def __init__(self) -> None:
        self._left: float = _MAX_POSITIONS

    def spend(self, positions: float) -> None:
        """Subtract `positions` from the budget, and raise `MachiKoroError` if it runs out."""
        self._left -= positions
        if self._left < 0:
            raise MachiKoroError(
                f"the choices in one roll lead to over {_MAX_POSITIONS:,} positions, too many to "
                "work out; estimate the odds by playing the roll many times"
            )

    def apply(self, state: State, action: Action) -> State:
        """Return the state after a move, and charge the move to the budget.

        An ordinary move costs 1 position. The weights here and in `_settle` come from measured
        running times.
        """
        after, events = apply(state, action)
        board = board_of(state)
        agenda = agenda_of(board)
        reached = len(agenda) if after.phase is BUILD else board_of(after).cursor
        self.spend(1 + len(events) / 6 + (reached - board.cursor) / 50)
        return after


def change_in_income(
    board: Board, changed: Board, dice: Mapping[int, int], card: str | None = None
) -> Fraction:
    """Return the active player's expected income per round on `changed`, minus that on `board`.

    Advice quotes this figure in its explanations. Every player rerolls or adds to a roll when that
    pays. Each opponent rolls the number of dice that is best for them on `board`, and the active
    player the best number on each board. `dice` maps a seat to a number to roll instead.

    With `card`, only the payments of that card count, and the first throw stands.
    """
    seat, budget, gain = board.active, _Budget(), Fraction(0)
    for roller in board.tables.seated:
        fixed = (_pick_up(dice[roller]),) if roller in dice else ()
        count, before = _best_roll(board, roller, fixed, budget, keep=False)
        fixed = fixed if roller == seat else (count,)
        count, after = _best_roll(changed, roller, fixed, budget, keep=False)
        if card is None:
            gain += _mean(after, seat) - _mean(before, seat)
        else:
            old, new = (_in_the_air(each, roller, count) for each in (board, changed))
            gain += _paid_by(card, seat, new, budget) - _paid_by(card, seat, old, budget)
    return gain


def _paid_by(card: str, seat: int, state: State, budget: _Budget) -> Fraction:
    """Return what a card pays a seat, less what it charges, on average up to the build step."""
    if state.phase is BUILD:
        return Fraction(0)

    def rollers_coins(action: Action) -> Fraction | int:
        return _mean(_settle(apply(state, action).state, {}, budget), state.active)

    if state.is_chance:
        steps = chance_outcomes(state)
    elif state.phase is Phase.KEEP:
        steps = ((KEEP_ROLL, Fraction(1)),)
    else:
        choice = max(distinct_answers(state, legal_actions(state)), key=rollers_coins)
        steps = ((choice, Fraction(1)),)
    total = Fraction(0)
    for action, chance in steps:
        after, events = apply(state, action)
        total += chance * (net_coins(events, seat, card) + _paid_by(card, seat, after, budget))
    return total


def net_coins(events: Iterable[Event], seat: int, card: str | None) -> int:
    """Return what a seat gets, less what it pays, by one card or, for ``None``, by all."""
    return sum(
        event.paid * ((event.payee == seat) - (event.payer == seat))
        for event in events
        if isinstance(event, Payment) and card in (event.card, None)
    )


def dice_in_use(board: Board, rollers: Iterable[int]) -> set[int]:
    """Return the dice counts (1, 2 or both) that `rollers` would choose in `change_in_income`."""
    return {_best_roll(board, roller, (), _Budget(), keep=False)[0].count for roller in rollers}


def _round_income(board: Board, seat: int, fixed: tuple[Roll, ...], budget: _Budget) -> Fraction:
    """Return a seat's expected change in coins over one round, in which each player rolls once.

    `fixed` holds the one `Roll` that everyone must use. If it is empty, each player rolls the
    number of dice that earns them the most. Nobody rerolls or adds to a roll.
    """
    best = (_best_roll(board, roller, fixed, budget, keep=True) for roller in board.tables.seated)
    return Fraction(sum(_mean(outcomes, seat) - board.coins[seat] for _, outcomes in best))


def _best_roll(
    board: Board, roller: int, fixed: tuple[Roll, ...], budget: _Budget, *, keep: bool
) -> tuple[Roll, _Outcomes]:
    """Return the `Roll` that earns `roller` the most on average, and the distribution of coins.

    `fixed` lists the rolls to compare, or is empty for all legal ones. With `keep`, the first throw
    stands, with no reroll and no Harbor bonus.
    """
    by_dice = [
        (action, _land(_in_the_air(board, roller, action), budget, keep=keep))
        for action in fixed or rolls(about_to_roll(board, roller))
    ]
    return max(by_dice, key=lambda each: _mean(each[1], roller))


def _in_the_air(board: Board, roller: int, action: Roll) -> State:
    """Return the state in which `roller` has thrown the dice, and they have not landed yet."""
    turn = about_to_roll(board, roller)
    roll(turn, action)  # Unlike `apply`, this lets anyone have two dice.
    return State(turn)


def _pick_up(dice_count: int) -> Roll:
    return ROLLS[whole(dice_count, "the number of dice", 1, 2) - 1]


def _roll(state: State, dice_count: int | None, budget: _Budget) -> _Outcomes:
    pick_up = rolls(board_of(state))[-1] if dice_count is None else _pick_up(dice_count)
    if board_of(state).phase is not ROLL:
        raise IllegalActionError(not_about_to_roll(board_of(state)))
    return _land(apply(state, pick_up).state, budget)


def _land(in_the_air: State, budget: _Budget, *, keep: bool = True) -> _Outcomes:
    """Return the probability distribution of everyone's coins after the pending dice throw.

    If `keep` is false, the roller rerolls or adds to the roll when that pays.
    """
    known: dict[State, _Outcomes] = {}

    def settled(dice: Action) -> _Outcomes:
        landed = apply(in_the_air, dice).state
        if keep and landed.phase is Phase.KEEP:
            landed = apply(landed, KEEP_ROLL).state
        return _settle(landed, {} if keep else known, budget)  # All rerolls share one memo.

    try:
        return _mixed((settled(dice), chance) for dice, chance in chance_outcomes(in_the_air))
    except RecursionError:
        raise MachiKoroError("one roll asks hundreds of questions, too many to work out") from None


def _settle(state: State, known: dict[State, _Outcomes], budget: _Budget) -> _Outcomes:
    """Return the probability distribution of everyone's coins once `state` reaches the build step.

    The roller makes each choice for the most expected coins. `known` memoizes results by state.
    """
    if state.phase is BUILD:
        return {state.coins: 1}
    outcomes = known.get(state)
    if outcomes is None:
        if state.is_chance:
            outcomes = _mixed(
                (_settle(budget.apply(state, dice), known, budget), chance)
                for dice, chance in chance_outcomes(state)
            )
        else:
            actions = legal_actions(state)
            results = [
                _settle(budget.apply(state, action), known, budget)
                for action in distinct_answers(state, actions)
            ]
            averaged = sum(len(result) - 1 for result in results)
            budget.spend(len(actions) / 10 + len(state.rules.cards) / 100 + averaged / 1.5)
            outcomes = max(results, key=partial(_mean, seat=state.active))
        known[state] = outcomes
    return outcomes


class _Sees(Enum):
    """Which trades and gifts, earlier in a roll, can change what an effect pays."""

    COUNTED_CARDS = auto()
    """The payout depends only on trades of the effect's card, or of cards it counts or needs."""
    OPPONENTS = auto()
    """The payout depends on the trades of `COUNTED_CARDS`, and on which opponent is traded with."""
    BLUE_AND_GREEN = auto()
    """The effect may activate a blue or green card, so trades that affect those cards matter."""
    EVERY_CARD = auto()
    """Any trade or gift of a card can change the effect's payout."""


def _sees(effect: effects.Effect) -> _Sees:
    if isinstance(effect, effects.Perk):  # It never acts in a roll's income.
        return _Sees.COUNTED_CARDS
    match effect:
        case effects.Renovate() | effects.Custom():
            return _Sees.EVERY_CARD
        case effects.Exhibit():
            return _Sees.BLUE_AND_GREEN
        case effects.Trade() | effects.Levy():
            return _Sees.OPPONENTS
        case (
            effects.Income()
            | effects.DiceIncome()
            | effects.Tax()
            | effects.Dividend()
            | effects.Fee()
            | effects.Share()
            | effects.ExtraTurn()
            | effects.Take()
            | effects.Give()
            | effects.Demolish()
        ):
            return _Sees.COUNTED_CARDS
        case _:
            assert_never(effect)


def distinct_answers(state: State, actions: tuple[Action, ...]) -> Iterable[Action]:
    """Return `actions` without the trades and gifts that give the same coins as an earlier one.

    Only the rest of this roll is compared. Without this pruning, three Business Centers in a row
    have millions of outcomes, nearly all of them equivalent.
    """
    if state.phase not in (Phase.OFFER, Phase.SWAP, Phase.GIVE):
        return actions
    board = board_of(state)
    tables, roller = board.tables, board.active
    in_play = set(compress(tables.cards, map(any, zip(*board.cities, strict=True))))
    steps = [step for step in agenda_of(board)[board.cursor :] if step[1] in in_play]
    to_come = {card for _, card in steps} | {tables.cards[task.card] for task in board.tasks}
    seen = {_sees(card.effect) for card in to_come}
    if _Sees.BLUE_AND_GREEN in seen:
        to_come |= {card for card in in_play if card.color in (Color.BLUE, Color.GREEN)}
        seen = {_sees(card.effect) for card in to_come}
    if _Sees.EVERY_CARD in seen:
        return actions

    counted = set[int]().union(*(card.counted for card in to_come))
    matter = {card.id for card in to_come} | {tables.cards[index].id for index in counted}
    matter |= {card.clauses["owner_has"] for card in to_come if "owner_has" in card.clauses}
    seats_matter = _Sees.OPPONENTS in seen or any(owner != roller for owner, _ in steps)

    def likeness(action: Action) -> object:
        if not isinstance(action, Offer | Swap | Give):
            return action
        copy = (action.card, action.closed) if action.card in matter else None
        return copy, action.seat if seats_matter and not isinstance(action, Offer) else None

    distinct: dict[object, Action] = {}
    for action in actions:
        distinct.setdefault(likeness(action), action)
    return distinct.values()


def _mixed(parts: Iterable[tuple[_Outcomes, Fraction]]) -> _Outcomes:
    mixed: dict[tuple[int, ...], Fraction] = {}
    for outcomes, weight in parts:
        for coins, chance in outcomes.items():
            mixed[coins] = mixed.get(coins, 0) + weight * chance
    return mixed


def _mean(outcomes: _Outcomes, seat: int) -> Fraction | int:
    return sum(coins[seat] * chance for coins, chance in outcomes.items())
