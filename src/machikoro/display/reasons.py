"""Why an action is advised: what it does for the player's coins, now or in each round."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import SupportsFloat

from machikoro import odds
from machikoro._findings import Option, gain_per_round, with_card
from machikoro.display import cards
from machikoro.display.voice import Voice
from machikoro.engine import actions, payouts, rolling
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.lookups import price
from machikoro.engine.play import apply
from machikoro.engine.state import State, board_of
from machikoro.rules import effects
from machikoro.rules.enums import Color
from machikoro.rules.parts import ConditionKey, closes_itself, has_debtors

_ENOUGH_TO_PAY = 10


def reason(state: State, option: Option, say: Voice) -> Iterator[str]:
    """Yield the sentences that explain an advised action: a win, coins now, or income per round."""
    action, seat = option.action, state.active
    if apply(state, action).state.is_over:
        yield say("advice.wins")
    elif isinstance(action, actions.Build):
        yield from _purchase(state, action.card, say)
    elif isinstance(action, actions.Invest):
        yield say("advice.invests", coins=say.coins(state.cities[seat].invested + 1))
    elif option.coins is not None:
        if option.is_sure:
            yield say("advice.coins_now", coins=_coins(round(option.coins), say))
        else:
            yield say("advice.average_coins", n=_mean(option.coins, say))
    else:
        if paid := _paid_for(state, option):
            yield say("advice.coins_now", coins=_coins(paid, say))
        if gain := _gain(state, option, seat):
            yield _per_round(gain, say)
            swap = option.swap or action
            if gain < 0 and isinstance(swap, actions.Swap):  # Its point is to hurt a rival.
                rivals = _gain(state, option, swap.seat)
                if rivals and rivals < 0:
                    loss = say.number(-float(rivals), 2)
                    yield say("advice.rival_loses", player=say.player(swap.seat), n=loss)
        elif gain == 0 and isinstance(action, actions.Offer | actions.Swap):
            yield say("advice.no_income")


def instead(state: State, option: Option, label: str, say: Voice) -> Iterator[str]:
    """Yield a sentence on what an alternative action would gain, if known. `label` is its name."""
    action = option.action
    if apply(state, action).state.is_over:
        yield say("advice.would_win", action=label)
    elif option.coins is not None:
        if option.is_sure:
            yield say("advice.would_pay", action=label, coins=_coins(round(option.coins), say))
        else:
            yield say("advice.would_average", action=label, n=_mean(option.coins, say))
    elif isinstance(action, actions.Build):
        if (gain := _income(board_of(state), action.card, {})) is not None:
            cost = say.coins(price(state, action.card))
            yield say("advice.would_cost", action=label, coins=cost, n=_mean(gain, say))
    elif paid := _paid_for(state, option):
        yield say("advice.would_pay", action=label, coins=_coins(paid, say))
    elif (gain := _gain(state, option, state.active)) is not None:
        yield say("advice.would_add", action=label, n=_mean(gain, say))


def sign(number: SupportsFloat) -> str:
    """Return a plus or a minus, or nothing for 0."""
    return "+" if float(number) > 0 else "−" if number else ""


def _coins(change: int, say: Voice) -> str:
    return sign(change) + say.coins(abs(change))


def _mean(change: SupportsFloat, say: Voice) -> str:
    return sign(round(float(change), 2)) + say.number(abs(float(change)), 2)


def _per_round(gain: Fraction, say: Voice) -> str:
    return say(
        "advice.income_gain" if gain > 0 else "advice.income_loss",
        n=say.number(abs(float(gain)), 2),
    )


def _paid_for(state: State, option: Option) -> int:
    """Return the active player's net coins from `option` alone, not from cards resolved later."""
    action, seat = option.action, state.active
    cause = action.card if isinstance(action, actions.Exhibit) else state.asking
    return odds.net_coins(apply(state, action).events, seat, cause)


def _gain(state: State, option: Option, earner: int) -> Fraction | None:
    """Return the change in `earner`'s income per round from a demolition, a gift or a swap.

    It is ``None`` for any other action, or if exact odds would exceed their limit.
    """
    board, seat = board_of(state).copy(), state.active
    board.active = earner
    changed, by_id = board.copy(), board.tables.by_id
    offer = option.action if option.swap else state.offered
    match option.swap or option.action:
        case actions.Demolish(card):
            changed.add_card(seat, by_id[card], -1)
        case actions.Give(other, card, closed):
            changed.move_card(by_id[card], seat, other, closed=closed)
        case actions.Swap(other, card, closed) if isinstance(offer, actions.Offer):
            changed.move_card(by_id[offer.card], seat, other, closed=offer.closed)
            changed.move_card(by_id[card], other, seat, closed=closed)
        case _:
            return None
    return gain_per_round(board, changed, {})


def _income(board: Board, card: str, dice: Mapping[int, int]) -> Fraction | None:
    """Return the income per round that one more copy of a card adds for the active player.

    A card is not blamed for what other cards do about it, such as an opponent's Tax Office or
    Radio Tower. So in place of a loss, this returns what the card itself pays or charges. It is
    ``None`` if exact odds would exceed their limit.
    """
    richer = with_card(board, card)
    gain = gain_per_round(board, richer, dice)
    return gain_per_round(board, richer, dice, card) if gain and gain < 0 else gain


def _purchase(state: State, name: str, say: Voice) -> Iterator[str]:
    """Yield sentences on why to build a card: its income, its prerequisites or its rules text."""
    board = board_of(state).copy()
    card = board.tables.by_id[name]
    gain = _income(board, name, {})
    if gain == 0 and not card.is_landmark:
        dice, roll = _dice_needed(board, card)
        waits = [say(f"earns_once.{roll}")] if roll else []
        _meet_conditions(board, card, waits, say)
        gain = _income(board, name, dice) if waits else None
        figure = say.number(float(gain), 2) if gain and gain > 0 else None
        if not waits:
            yield say("advice.no_income")
        elif figure and len(waits) == 1 and roll in ("you_roll_2", "others_roll_2"):
            yield say("advice.income_when", n=figure, when=waits[0])
        else:
            yield say("advice.no_income_until", until=say("word.and").join(waits))
            if figure:
                yield say("advice.income_then", n=figure)
    elif gain:
        yield _per_round(gain, say)
    # A round's income does not show that a card closes, or pays only for a card that is lost.
    loses_a_card = isinstance(card.effect, effects.Demolish | effects.Give | effects.Exhibit)
    if not gain or gain < 0 or loses_a_card or closes_itself(card.effect):
        yield cards.face(state.rules.cards[name], say)


def _rollers(board: Board, card: IndexedCard) -> tuple[int, ...]:
    """Return the seats whose rolls would activate the active player's copy of a card."""
    tables, seat = board.tables, board.active
    if card.color is Color.RED:
        return tables.opponents[seat]
    return tables.seated if card.color is Color.BLUE else (seat,)


def _dice_needed(board: Board, card: IndexedCard) -> tuple[dict[int, int], str | None]:
    """Return how many dice each seat must roll for a card to earn, if nobody rolls that many now.

    With it comes the key in ``[earns_once]`` that says so. To a player who may roll two dice, it
    says who must roll them, so that it does not read as a missing landmark.
    """
    seat, rollers = board.active, _rollers(board, card)
    totals = board.tables.rules.establishments[card.id].rolls
    count = 2 if totals[0] > 6 else 1 if totals == (1,) else None  # Either can give 2 to 6.
    if count is None or count in odds.dice_in_use(board, rollers):
        return {}, None
    if count == 1 or len(rolling.rolls(board)) == 1:
        return dict.fromkeys(board.tables.seated, count), f"roll_{count}"
    if seat in rollers:
        return {seat: 2}, "you_roll_2"
    return dict.fromkeys(rollers, 2), "others_roll_2"


def _meet_conditions(board: Board, card: IndexedCard, waits: list[str], say: Voice) -> None:
    """Change `board` in place to supply what a card needs before it earns, such as the Harbor.

    Add a phrase to `waits` for each thing that was missing.
    """
    tables, seat = board.tables, board.active
    source, others = tables.rules.establishments[card.id], tables.opponents[seat]
    needed = tables.by_id.get(card.clauses.get("owner_has", ""))
    if needed and not board.has(seat, needed):
        waits.append(cards.condition(source, "owner_has", say))
        board.add_card(seat, needed, 1)
    builders: dict[ConditionKey, Iterable[int]] = {
        "owner_landmarks_from": [seat],
        "roller_landmarks_from": _rollers(board, card),
        "debtor_landmarks_from": others,
    }
    for key, seats in builders.items():
        if card.clauses.get(key, 0) > min(board.landmark_counts[each] for each in seats):
            waits.append(cards.condition(source, key, say))

    is_levy = isinstance(card.effect, effects.Levy)
    if card.counted and not payouts.counted(board, seat, card):
        example = min((tables.cards[index] for index in card.counted), key=lambda c: c.costs[0])
        waits.append(
            say(
                "earns_once.opponent_has_card" if is_levy else "earns_once.you_have_card",
                card=say.card(example.id),
            )
        )
        board.add_card(others[0] if is_levy else seat, example, 1)
    if isinstance(card.effect, effects.Dividend) and not board.invested[seat]:
        waits.append(say("earns_once.you_invest"))

    takes = has_debtors(source.effect, source.color)
    least = card.effect.at_least if isinstance(card.effect, effects.Tax) else 1
    poor = [board.coins[other] < least for other in others]
    if takes and (all(poor) or (any(poor) and not waits)):
        waits.append(say("earns_once.opponents_have_coins"))
        for other in others:
            board.pay(None, other, max(max(least, _ENOUGH_TO_PAY) - board.coins[other], 0), None)
