"""Why an action is advised: what it does for the player's coins, now or in each round."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import SupportsFloat

from machikoro import odds
from machikoro._findings import Option, gain_from_building, gain_per_round
from machikoro.display import cards
from machikoro.display.voice import Voice
from machikoro.engine import actions, payouts
from machikoro.engine.board import Board
from machikoro.engine.events import Payment
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.lookups import price
from machikoro.engine.play import apply
from machikoro.engine.state import State, board_of
from machikoro.rules import effects
from machikoro.rules.enums import Color
from machikoro.rules.parts import ConditionKey, has_debtors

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


def instead(state: State, option: Option, label: str, say: Voice) -> str:
    """Return a sentence about what an alternative action would gain. `label` is its name."""
    if apply(state, option.action).state.is_over:
        return say("advice.would_win", action=label)
    if option.coins is not None:
        if option.is_sure:
            return say("advice.would_pay", action=label, coins=_coins(round(option.coins), say))
        return say("advice.would_average", action=label, n=_mean(option.coins, say))
    if isinstance(option.action, actions.Build):
        gain = _mean(_income(board_of(state), option.action.card) or 0, say)
        cost = say.coins(price(state, option.action.card))
        return say("advice.would_cost", action=label, coins=cost, n=gain)
    if paid := _paid_for(state, option):
        return say("advice.would_pay", action=label, coins=_coins(paid, say))
    return say(
        "advice.would_add", action=label, n=_mean(_gain(state, option, state.active) or 0, say)
    )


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
    return sum(
        event.paid * ((event.payee == seat) - (event.payer == seat))
        for event in apply(state, action).events
        if isinstance(event, Payment) and cause in (event.card, None)
    )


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
    return gain_per_round(board, changed)


def _income(board: Board, card: str, dice_count: int | None = None) -> Fraction | None:
    """Return the income per round that one more copy of a card adds for the active player.

    Opponents may reroll to avoid a red card, and so also miss the player's blue cards. That can
    make the result negative, which does not explain why to build it. In that case it is computed
    again without rerolls. It is ``None`` if exact odds would exceed their limit.
    """
    gain = gain_from_building(board, card, dice_count)
    return gain_from_building(board, card, dice_count, keep=True) if gain and gain < 0 else gain


def _purchase(state: State, name: str, say: Voice) -> Iterator[str]:
    """Yield sentences on why to build a card: its income, its prerequisites or its rules text."""
    board = board_of(state).copy()
    card = board.tables.by_id[name]
    gain = _income(board, name)
    if gain == 0 and not card.is_landmark:
        waits, dice = _meet_conditions(board, card, say)
        yield (
            say("advice.no_income_until", until=say("word.and").join(waits))
            if waits
            else say("advice.no_income")
        )
        if waits and (later := _income(board, name, dice)) and later > 0:
            yield say("advice.income_then", n=say.number(float(later), 2))
            return
    elif gain:
        yield _per_round(gain, say)
        if gain > 0:
            return
    yield cards.face(state.rules.cards[name], say)


def _meet_conditions(board: Board, card: IndexedCard, say: Voice) -> tuple[list[str], int | None]:
    """Change `board` in place to supply what a card needs before it earns, such as the Harbor.

    Return a phrase for each thing that was missing, and the number of dice that the card needs, or
    ``None`` if that number is already being rolled.
    """
    tables, seat, waits = board.tables, board.active, []
    source, others = tables.rules.establishments[card.id], tables.opponents[seat]
    dice = 2 if source.rolls[0] > 6 else 1
    rollers = {Color.RED: others, Color.BLUE: tables.seated}.get(source.color, (seat,))
    if dice in odds.dice_in_use(board, rollers):
        dice = 0
    else:
        waits.append(say(f"earns_once.roll_{dice}"))

    needed = tables.by_id.get(card.clauses.get("owner_has", ""))
    if needed and not board.has(seat, needed):
        waits.append(cards.condition(source, "owner_has", say))
        board.add_card(seat, needed, 1)
    builders: dict[ConditionKey, Iterable[int]] = {
        "owner_landmarks_from": [seat],
        "roller_landmarks_from": rollers,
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
    return waits, dice or None
