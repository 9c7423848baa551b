"""Describing a game state as text: the cities, the market, and who is to act."""

from collections.abc import Iterator, Mapping

from machikoro.display import cards
from machikoro.display.voice import Voice
from machikoro.engine.phases import BUILD
from machikoro.engine.state import City, State
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.ruleset import Rules


def waiting_for(state: State, say: Voice) -> str:
    """Return the line that says who is to act and how, as `display.prompt` does."""
    offered, key = state.offered, str(state.phase)
    if state.is_opening and state.phase is BUILD:
        key = "opening"
    elif len(state.resigned) == state.players - 1:
        key = "last_left"
    return say(
        f"prompt.{key}",
        player=say.player(state.active),
        card=say.card(state.asking or ""),
        offered=offered and say.card(offered.card, closed=offered.closed),
        total=state.total,
    )


def purse(state: State, seat: int, say: Voice) -> str:
    """Return a player's name and coins, or their name and a note that they have resigned."""
    coins = say("state.left") if seat in state.resigned else say.coins(state.coins[seat])
    return say("state.player", player=say.player(seat), coins=coins)


def by_rising_cost(rules: Rules) -> list[Landmark]:
    """Return the landmarks in the order in which they are shown."""
    return sorted(rules.landmarks.values(), key=lambda landmark: landmark.cost)


def state_lines(state: State, say: Voice) -> Iterator[str]:
    """Yield the lines that describe a state: every city, the market, the roll and who is to act."""
    for seat, city in enumerate(state.cities):
        yield purse(state, seat, say)
        if seat not in state.resigned:
            yield from (f"  {line}" for line in city_lines(city, say))
    yield say("state.market", cards=_stacks(state.market, {}, state.rules, say))
    if state.dice:
        yield say("state.roll", dice=" + ".join(map(str, state.dice)), total=state.total)
    yield waiting_for(state, say)


def city_lines(city: City, say: Voice) -> Iterator[str]:
    """Yield a city's establishments, landmarks and investment."""
    yield say("state.cards", cards=_stacks(city.establishments, city.closed, city.rules, say))
    built = [say.card(card) for card in by_rising_cost(city.rules) if card.id in city.landmarks]
    yield say("state.landmarks", cards=", ".join(built) or say("word.none"))
    if city.invested:
        yield say("state.invested", coins=say.coins(city.invested))


def _stacks(copies: Mapping[str, int], closed: Mapping[str, int], rules: Rules, say: Voice) -> str:
    stacks = []
    for card in in_shown_order(copies, rules):
        text = say.card(card)
        if isinstance(card, Establishment):
            text += f" [{cards.rolls(card)}]"
        if copies[card.id] > 1:
            text += f" ×{copies[card.id]}"
        stacks.append(text + (say("state.closed", n=closed[card.id]) if card.id in closed else ""))
    return ", ".join(stacks) or say("word.none")


def in_shown_order(ids: Mapping[str, int], rules: Rules) -> list[Card]:
    """Return the cards in `ids` in display order: establishments by roll, landmarks by cost."""
    by_roll = sorted(rules.establishments.values(), key=lambda card: card.rolls)
    ordered: list[Card] = [*by_roll, *by_rising_cost(rules)]
    return [card for card in ordered if card.id in ids]
