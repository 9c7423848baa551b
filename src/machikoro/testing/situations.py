"""Hypothesis strategies that generate positions, reachable states and dice for property tests."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import cycle, product
from typing import NamedTuple, TypeAlias

from hypothesis import strategies as st

import machikoro as mk
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, player_count
from machikoro.engine.chance import outcome
from machikoro.engine.state import board_of
from machikoro.engine.tables import Tables, per_tables, tables_for
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.parts import closes_itself, closes_others
from machikoro.testing.rulesets import INVENTED_CARDS, INVENTED_LANDMARKS, rules

_INVENTED = (*INVENTED_CARDS, *INVENTED_LANDMARKS)
_TOTALS = 12  # The highest total of two dice.
_THROWS = 6 + 36  # Of one die and of two.
# How many bytes decide which copies are closed. All cards share them, because Hypothesis stops
# after 500 shrinks and each byte may take one.
_FOR_CLOSED = 6

# The chance that a city has a card, by the card's part in the position.
_CROWDING = (0.1, 0.3, 0.6, 0.9)  # Any landmark, from an opening to a late game.
_ESTABLISHMENT = 0.7  # Times the crowding, because all cities share one supply.
_ACTIVATED = 0.8  # High, so that the cards of one total meet, but not always all of them.
_SUPPORTING = 0.5  # What an activated card counts or needs: as often there as missing.
_SECOND_DIE = 0.95  # Unless one die gives the total. Without it, no total above 6 can come.

_CLOSED = 0.15  # The chance that a stack has closed copies. Low, because those pay nothing.
_STACKED = 0.15  # The chance that a market pile has more than one copy. No roll depends on it.
_UNFOCUSED = 0.2  # The share of positions that test no total, so that rich rollers come too.
_POOR = 6  # A roller with fewer coins than this often cannot pay every red card.

_RulesArgument: TypeAlias = mk.Rules | str | st.SearchStrategy[mk.Rules] | None


@st.composite
def positions(  # noqa: D417  # Hypothesis supplies `draw`.
    draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None
) -> mk.State:
    """Generate start-of-turn states, from empty cities to late games, often with few coins.

    Most positions are built to test one dice total: the cities have many of the cards that
    it activates, and the roller has few coins. That is where the order of payments matters.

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
    crowding = draw(st.sampled_from(_CROWDING))
    focus = _weighted(_focus_weights(tables_for(chosen, fewest)), draw(_bytes(_TOTALS + 1)))
    places = _places(tables_for(chosen, fewest))
    size = len({*chosen.cards, *_INVENTED})
    seats = draw(st.lists(_seats(size), min_size=fewest, max_size=most))
    tables = tables_for(chosen, len(seats))

    supply, chances = list(tables.supply), _chances(tables, crowding, focus)
    roller = max(range(len(seats)), key=lambda seat: seats[seat].claim_to_roll)
    coins = [seat.coins for seat in seats]
    if focus:
        coins[roller] %= _POOR
    cities = [_city(tables, supply, seat, chances) for seat in seats]
    can_invest = [any(card.id in city for card in tables.ventures) for city in cities]
    market = None
    if tables.rows:
        numbers = draw(_bytes(size))
        market = _market(tables, cities, [numbers[place] for place in places])
    invested = [seat.invested * may for seat, may in zip(seats, can_invest, strict=True)]
    return mk.position(coins, cities, chosen, roller, invested=invested, market=market)


@st.composite
def states(draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None) -> mk.State:
    """Generate states reachable by legal play from a new game, in any phase or finished.

    They shrink toward a short game. The arguments and errors are those of `positions`.
    """
    chosen = _rules(draw, rules)
    seats = draw(st.integers(MIN_PLAYERS, MAX_PLAYERS)) if players is None else players
    state = mk.new_game(seats, chosen)
    # Hypothesis prefers short lists, so without a minimum no game would get past its opening.
    fewest_turns = draw(st.sampled_from([0, 8, 30, 80, 200]))
    # Each turn has bytes of its own to pick its actions, so Hypothesis can delete a whole turn.
    # Six are enough for most turns, and a longer one uses them again.
    for turn in draw(st.lists(_bytes(6), min_size=fewest_turns)):
        for byte in cycle(turn):
            if state.is_over:
                return state
            state = mk.apply(state, action := _pick(state, byte)).state
            if isinstance(action, mk.End):
                break
    for byte in draw(st.binary(max_size=12)):  # The turn under way, with room for its choices.
        if not state.is_over:
            state = mk.apply(state, _pick(state, byte)).state
    return state


def dice(state: mk.State | None = None) -> st.SearchStrategy[tuple[int, ...]]:
    """Generate the faces of one die or two, for `resolve_roll`.

    Given a state that is about to roll, it generates two dice only if the player may throw them.
    Half of the weight is spread evenly over the totals. The rest favors the throws on which the
    most happens: several colors pay, a debt cannot be paid in full, a condition fails, or a card
    asks for a choice or for more dice.

    Raises:
        MachiKoroError: The argument is not a state.
    """
    most = 2 if state is None or mk.why_not(state, "roll 2") is None else 1
    throws = [faces for count in range(1, most + 1) for faces in product(range(1, 7), repeat=count)]
    if state is None or state.phase is not mk.Phase.ROLL:
        return st.lists(st.integers(1, 6), min_size=1, max_size=most).map(tuple)
    # Throws with the same total pay alike, unless only one of them is a double.
    kinds = [(sum(faces), faces[1:] == faces[:1]) for faces in throws]
    samples = dict(zip(kinds, throws, strict=True))
    # Each further thing that happens makes a kind of throw three times as likely.
    weight = {kind: 3 ** _happenings(state, faces) for kind, faces in samples.items()}
    # As much weight again is spread evenly over the totals, so that no total is starved.
    totals = Counter(map(sum, throws))
    per_total = sum(weight.values()) / len(totals)
    weights = [weight[kind] / kinds.count(kind) + per_total / totals[kind[0]] for kind in kinds]
    # Hypothesis fills about one draw in six with zeros. Those give the busiest throw, and not a 1.
    busiest = kinds.index(max(weight, key=weight.__getitem__))
    return _bytes(_THROWS).map(
        lambda numbers: throws[_weighted(weights, numbers) if any(numbers) else busiest]
    )


def _happenings(state: mk.State, faces: tuple[int, ...]) -> int:
    """Count the different things that happen on a throw.

    Each color that pays is one, and so is each reason for which a color does not pay.
    """
    stacks, cards = mk.explain_roll(state, faces), state.rules.cards
    results = {(getattr(cards[stack.card], "color", None), stack.reason) for stack in stacks}
    forgives = any(payment.forgiven for stack in stacks for payment in stack.payments)
    throws_again = any(
        stack.reason == "asking" and isinstance(cards[stack.card].effect, mk.effects.DiceIncome)
        for stack in stacks
    )
    # Extra dice count twice, because they are rare and hide what later cards would pay.
    return len(results) + forgives + 2 * throws_again


def _weighted(weights: Sequence[float], numbers: bytes) -> int:
    """Pick a weighted random index into `weights`, using one byte of `numbers` for each weight.

    With ``u = byte / 255``, the highest ``u ** (1 / weight)`` wins. Once the other bytes have
    shrunk to 0, an index wins under any weights, so the choice stays the same while the rest of an
    example shrinks.
    """
    keys = [
        (byte / 255) ** (1 / weight) for weight, byte in zip(weights, numbers[::-1], strict=False)
    ]
    return keys.index(max(keys))


class _Seat(NamedTuple):
    """The random values for one seat of a position, grouped so that shrinking can delete them.

    Keep it to four fields of one draw each. The shrinker deletes at most five draws in a row, and
    the list of seats takes one of them.
    """

    coins: int
    cards: bytes
    """6 bytes that decide which copies are closed, then 1 byte for each card's number of copies."""
    invested: int
    claim_to_roll: int
    """A random priority. The seat with the highest one becomes the active player."""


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
    return st.builds(
        _Seat, coins, _bytes(_FOR_CLOSED + cards), st.integers(0, 3), st.integers(0, 99)
    )


@per_tables
def _places(tables: Tables) -> list[int]:
    """Return, for each card, the index of the random byte that decides its number of copies.

    Every id that `house_rules` may invent has a reserved index, so that the other cards keep their
    bytes when shrinking removes an invented card.
    """
    ids = [*(card for card in tables.by_id if card not in _INVENTED), *_INVENTED]
    return [ids.index(card) for card in tables.by_id]


@per_tables
def _focus_weights(tables: Tables) -> list[float]:
    """Return weights for picking the dice total (1 to 12) that a position tests; 0 is none."""
    cards = tables.rules.establishments.values()
    weights = [1 + sum(total in card.rolls for card in cards) for total in range(1, _TOTALS + 1)]
    return [sum(weights) * _UNFOCUSED / (1 - _UNFOCUSED), *weights]


def _chances(tables: Tables, crowding: float, focus: int) -> list[float]:
    """Return the chance that a city has each card. `focus` is a dice total, or 0 for none."""
    chances = [crowding * (1 if card.is_landmark else _ESTABLISHMENT) for card in tables.cards]
    hit = [c for c in tables.establishments if focus in tables.rules.establishments[c.id].rolls]
    for card in hit:
        needed = tables.by_id.get(card.clauses.get("owner_has", ""))
        bonuses = (tables.bits.index(bit) for bit, _ in card.bonuses)
        for index in (*card.counted, *bonuses, *([needed.index] if needed else ())):
            chances[index] = max(chances[index], _SUPPORTING)
    for card in hit:
        chances[card.index] = _ACTIVATED
    for card in tables.landmarks:
        if not 1 <= focus <= 6 and card.bit & tables.perks.second_die:
            chances[card.index] = _SECOND_DIE
    return chances


def _copies(byte: int, chance: float) -> int:
    """Turn a random byte into a number of copies: 1 to 3 with this chance, and otherwise 0."""
    return max(0, 3 - int(3 * (255 - byte) / 255 / chance))


def _city(tables: Tables, supply: list[int], seat: _Seat, chances: list[float]) -> Counter[str]:
    """Build a seat's city from its random bytes, and subtract those cards from `supply`.

    The city gets at most 1 copy of a unique card, and too few landmarks to win.
    """
    can_renovate = any(closes_others(card.effect) for card in tables.cards)
    places = _places(tables)
    for_copies = [seat.cards[_FOR_CLOSED + place] for place in places]
    for_closed = [seat.cards[place % _FOR_CLOSED] for place in places]
    city: Counter[str] = Counter()
    for card in tables.establishments:
        wanted = _copies(for_copies[card.index], chances[card.index])
        copies = min(wanted, supply[card.index], 1 if card.unique else wanted)
        supply[card.index] -= copies
        can_close = closes_itself(card.effect) or (
            can_renovate and card.color is not mk.Color.PURPLE
        )
        closed = min(copies, _copies(for_closed[card.index], _CLOSED)) if can_close else 0
        city.update({card.id: copies - closed, f"{card.id}:closed": closed})

    landmarks = [
        card
        for card in sorted(tables.landmarks, key=lambda card: -for_copies[card.index])
        if card.bit & tables.buildable & ~tables.perks.wins
        if _copies(for_copies[card.index], chances[card.index])
        if supply[card.index] or not card.in_market
    ]
    for card in landmarks[: tables.to_win - 1]:
        supply[card.index] = 0
        city[card.id] = 1
    return +city


def _market(tables: Tables, cities: list[Counter[str]], numbers: list[int]) -> dict[str, int]:
    """Return a full market. Each row gets the cards with the highest random bytes in `numbers`."""
    # The engine knows what the deck holds after starting cards and discarded purple cards.
    deck = board_of(mk.position([0] * len(cities), cities, tables.rules, refill=True)).deck
    market = {}
    for row in tables.rows:
        left = [card for card in row.cards if deck[card.index]]
        for card in sorted(left, key=lambda card: -numbers[card.index])[: row.piles]:
            drawn = min(deck[card.index], 1 + _copies(numbers[card.index], _STACKED))
            # A row with too few different cards is drawn until its deck is empty.
            market[card.id] = drawn if len(left) >= row.piles else deck[card.index]
    return market


def _pick(state: mk.State, byte: int) -> mk.Action:
    """Return the action or chance outcome that `byte` selects. 0 is a low roll, or ``end``."""
    if state.is_chance:
        return outcome(board_of(state), byte / 256)
    actions = mk.legal_actions(state)
    return actions[~(byte * len(actions) // 256)]
