"""Strategies for what happens under some rules: positions, states and dice."""

from collections import Counter
from functools import cache
from itertools import cycle, product
from math import ceil
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

import machikoro as mk
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, player_count
from machikoro.engine.chance import outcome
from machikoro.engine.state import board_of
from machikoro.engine.tables import Tables, tables_for
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.parts import closes_itself, closes_others
from machikoro.testing.rulesets import rules

_RulesArgument: TypeAlias = mk.Rules | str | st.SearchStrategy[mk.Rules] | None


@st.composite
def positions(  # noqa: D417  # Hypothesis supplies `draw`.
    draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None
) -> mk.State:
    """Generate positions about to roll, from empty cities to late games, with many poor players.

    A position has only what its rules can hold: a closed card needs a card that closes it, an
    investment needs a card to invest in, and a market with a deck is full. A failing example
    shrinks to the few cards and coins that matter.

    Args:
        rules: The rules, a bundled ruleset's id, or a strategy for rules such as `house_rules`.
            By default it is the strategy :func:`rules`.
        players: How many players there are. By default it varies from 2 to 5.

    Raises:
        MachiKoroError: When an example is drawn, the rules or the number of players is refused.
    """
    chosen = _rules(draw, rules)
    fewest, most = (MIN_PLAYERS, MAX_PLAYERS) if players is None else (player_count(players),) * 2
    crowding = draw(st.sampled_from([0.1, 0.3, 0.6, 0.9]))
    seats = draw(st.lists(_seats(len(chosen.cards)), min_size=fewest, max_size=most))
    tables = tables_for(chosen, len(seats))

    supply = list(tables.supply)
    cities = [_city(tables, supply, seat, crowding) for seat in seats]
    can_invest = [any(card.id in city for card in tables.ventures) for city in cities]
    return mk.position(
        [seat.coins for seat in seats],
        cities,
        chosen,
        active=max(range(len(seats)), key=lambda seat: seats[seat].claim_to_roll),
        invested=[seat.invested * may for seat, may in zip(seats, can_invest, strict=True)],
        market=_market(tables, cities, draw(_bytes(len(supply)))) if tables.rows else None,
    )


@st.composite
def states(draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None) -> mk.State:
    """Generate states that play reaches from the start: in any phase, up to the win.

    They shrink toward a short game. The arguments and errors are those of `positions`.
    """
    chosen = _rules(draw, rules)
    seats = draw(st.integers(MIN_PLAYERS, MAX_PLAYERS)) if players is None else players
    state = mk.new_game(seats, chosen)
    # Each turn has bytes of its own to pick its actions, so Hypothesis can delete a whole turn.
    fewest_turns = draw(st.sampled_from([0, 8, 30, 80, 200]))
    for turn in draw(st.lists(_bytes(6), min_size=fewest_turns)):
        for byte in cycle(turn):
            if state.is_over:
                return state
            state = mk.apply(state, action := _pick(state, byte)).state
            if isinstance(action, mk.End):
                break
    for byte in draw(st.binary(max_size=12)):  # The turn that is under way.
        if not state.is_over:
            state = mk.apply(state, _pick(state, byte)).state
    return state


def dice(state: mk.State | None = None) -> st.SearchStrategy[tuple[int, ...]]:
    """Generate the faces of one die or two, for `resolve_roll`.

    Given a state that is about to roll, it generates two dice only if the player may throw them.
    It also favors the rare throws at which a card asks for a choice or for more dice.

    Raises:
        MachiKoroError: The argument is not a state.
    """
    most = 2 if state is None or mk.why_not(state, "roll 2") is None else 1
    by_card: dict[str | None, list[tuple[int, ...]]] = {}
    if state is not None and state.phase is mk.Phase.ROLL:
        for count in range(1, most + 1):
            for faces in product(range(1, 7), repeat=count):
                by_card.setdefault(mk.resolve_roll(state, faces).state.asking, []).append(faces)
    any_throw = st.lists(st.integers(1, 6), min_size=1, max_size=most).map(tuple)
    return st.one_of(any_throw, *(st.sampled_from(by_card[card]) for card in by_card if card))


class _Seat(NamedTuple):
    """All that is drawn for one seat of a position, so that Hypothesis can delete the seat.

    Keep it to four fields of one draw each. The shrinker deletes at most five draws in a row, and
    the list of seats takes one of them.
    """

    coins: int
    cards: bytes
    """Two numbers for each card: for the copies that the city wants, and for the closed ones."""
    invested: int
    claim_to_roll: int
    """The seat with the highest number is the active one."""


def _rules(draw: st.DrawFn, wanted: _RulesArgument) -> mk.Rules:
    wanted = rules() if wanted is None else wanted
    return draw(wanted) if isinstance(wanted, st.SearchStrategy) else as_rules(wanted)


def _bytes(count: int) -> st.SearchStrategy[bytes]:
    """Generate `count` numbers in one draw. Bytes are drawn and shrunk much faster than a list."""
    return st.binary(min_size=count, max_size=count)


@cache
def _seats(cards: int) -> st.SearchStrategy[_Seat]:
    # 0 to 3, 0 to 12 and 0 to 40 coins are about equally likely. A union would take two draws.
    coins = st.sampled_from(sorted([*range(4)] * 10 + [*range(13)] * 3 + [*range(41)]))
    return st.builds(_Seat, coins, _bytes(2 * cards), st.integers(0, 3), st.integers(0, 99))


def _count(byte: int, chance: float) -> int:
    """Return 1, 2 or 3 for the highest bytes, which come with this chance, and 0 for the rest."""
    return max(0, ceil(3 * (byte / 255 - 1 + chance) / chance - 0.001))


def _city(tables: Tables, supply: list[int], seat: _Seat, crowding: float) -> Counter[str]:
    """Take a seat's cards out of `supply`, except those that its city cannot hold."""
    can_renovate = any(closes_others(card.effect) for card in tables.cards)
    for_copies, for_closed = seat.cards[::2], seat.cards[1::2]
    city: Counter[str] = Counter()
    for card in tables.establishments:
        wanted = _count(for_copies[card.index], 0.7 * crowding)
        copies = min(wanted, supply[card.index], 1 if card.unique else wanted)
        supply[card.index] -= copies
        can_close = closes_itself(card.effect) or (
            can_renovate and card.color is not mk.Color.PURPLE
        )
        closed = min(copies, _count(for_closed[card.index], 0.15)) if can_close else 0
        city.update({card.id: copies - closed, f"{card.id}:closed": closed})

    landmarks = [
        card
        for card in sorted(tables.landmarks, key=lambda card: -for_copies[card.index])
        if card.bit & tables.buildable & ~tables.perks.wins
        if _count(for_copies[card.index], crowding) and (supply[card.index] or not card.in_market)
    ]
    for card in landmarks[: tables.to_win - 1]:
        supply[card.index] = 0
        city[card.id] = 1
    return +city


def _market(tables: Tables, cities: list[Counter[str]], numbers: bytes) -> dict[str, int]:
    """Fill each row with the cards that have the highest numbers."""
    # The engine knows what the deck holds after starting cards and discarded purple cards.
    deck = board_of(mk.position([0] * len(cities), cities, tables.rules, refill=True)).deck
    market = {}
    for row in tables.rows:
        left = [card for card in row.cards if deck[card.index]]
        for card in sorted(left, key=lambda card: -numbers[card.index])[: row.piles]:
            drawn = min(deck[card.index], 1 + _count(numbers[card.index], 0.15))
            # A row with too few different cards is drawn until its deck is empty.
            market[card.id] = drawn if len(left) >= row.piles else deck[card.index]
    return market


def _pick(state: mk.State, byte: int) -> mk.Action:
    """Return the action that a number from 0 to 255 stands for. 0 is a low roll, or ``end``."""
    if state.is_chance:
        return outcome(board_of(state), byte / 256)
    actions = mk.legal_actions(state)
    return actions[~(byte * len(actions) // 256)]
