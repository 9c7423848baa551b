"""Hypothesis strategies, for testing a game or a bot. Needs the ``testing`` extra.

>>> from hypothesis import given, settings
>>> from machikoro import testing
>>> @settings(max_examples=5)
... @given(testing.states("online"))
... def test_nobody_is_in_debt(state):
...     assert min(state.coins) >= 0
>>> test_nobody_is_in_debt()
"""

import random
from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeAlias

import attrs

import machikoro as mk
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, needs_extra
from machikoro.rules import effects
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.loader.reading import KINDS, keys_of
from machikoro.rules.loader.validation import has_debtors
from machikoro.rules.ruleset import usual_piles

with needs_extra("testing"):
    from hypothesis import strategies as st

__all__ = ["dice", "house_rules", "positions", "rules", "states"]

_RulesArgument: TypeAlias = mk.Rules | str | st.SearchStrategy[mk.Rules] | None
_Table: TypeAlias = dict[str, object]

_load = cache(mk.load_rules)
_seeds = st.integers(0, 2**32)
_icons = st.lists(st.sampled_from(mk.Icon), min_size=1, max_size=3)


def rules() -> st.SearchStrategy[mk.Rules]:
    """Generate the bundled rulesets, under every market and optional ruling."""
    return st.builds(
        _load,
        st.sampled_from(mk.RULESETS),
        market=st.sampled_from(mk.Market),
        reroll_any_dice=st.booleans(),
        must_trade=st.booleans(),
    )


@st.composite
def house_rules(draw: st.DrawFn) -> mk.Rules:
    """Generate a bundled ruleset with changed options and invented cards.

    They have every effect that a rules file can have.
    """
    base = draw(rules())
    options = {
        "starting_coins": st.integers(0, 30),
        "seat_bonus": st.lists(st.integers(0, 5), min_size=1, max_size=MAX_PLAYERS),
        "income_order": st.permutations(list(mk.Color)),
        "direction": st.sampled_from(mk.Direction),
        "opening_rounds": st.integers(0, 2),
        "free_coin": st.integers(0, 2),
        "two_dice": st.booleans(),
        "unique_purple": st.booleans(),
        "purple_row": st.booleans(),
    }
    to_win = {"landmarks_to_win": st.integers(2, 4), "landmarks_in_market": st.booleans()}
    cards = draw(st.lists(_establishments(base), min_size=1, max_size=6))
    landmarks = draw(st.lists(_landmarks(base), max_size=4))
    new_cards = {f"card_{number}": card for number, card in enumerate(cards)}
    chosen: dict[str, Any] = draw(st.fixed_dictionaries({}, optional=options))
    chosen |= draw(st.just({}) | st.fixed_dictionaries(to_win))
    rows = len(usual_piles(attrs.evolve(base, **chosen)))
    return base.replace(
        **chosen,
        piles=draw(st.none() | st.lists(st.integers(1, 12), min_size=rows, max_size=rows)),
        cards=new_cards,
        landmarks={f"landmark_{number}": card for number, card in enumerate(landmarks)},
        starting_city=[*base.starting_city, *(card for card in new_cards if draw(st.booleans()))],
    )


@st.composite
def positions(  # noqa: D417  # Hypothesis supplies `draw`.
    draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None
) -> mk.State:
    """Generate positions about to roll, from empty cities to late games, with many poor players.

    Args:
        rules: The rules, a bundled ruleset's id, or a strategy for rules such as `house_rules`.
            By default it is the strategy :func:`rules`.
        players: How many players there are. By default it varies from 2 to 5.

    Raises:
        MachiKoroError: When an example is drawn, the rules or the number of players is refused.
    """
    chosen, seats = _table(draw, rules, players)
    start = mk.new_game(seats, chosen)
    supply = Counter(start.market) + Counter(start.deck)
    crowding, rng = draw(st.sampled_from([0, 0.2, 0.5, 0.9])), random.Random(draw(_seeds))
    cities = [_city(chosen, supply, crowding, rng) for _ in range(seats)]
    amounts = st.lists(st.integers(0, 3) | st.integers(0, 40), min_size=seats, max_size=seats)
    offered = {card: rng.randint(0, left) for card, left in supply.items() if rng.random() < 0.3}
    return mk.position(
        draw(amounts),
        cities,
        chosen,
        active=draw(st.integers(0, seats - 1)),
        invested=[rng.randint(0, 3) for _ in range(seats)],
        market=None if chosen.market is mk.Market.OPEN else offered,
    )


@st.composite
def states(draw: st.DrawFn, rules: _RulesArgument = None, players: int | None = None) -> mk.State:
    """Generate states that play reaches from the start: in any phase, up to the win.

    The arguments and errors are those of `positions`.
    """
    chosen, seats = _table(draw, rules, players)
    state, rng = mk.new_game(seats, chosen), random.Random(draw(_seeds))
    for _ in range(draw(st.integers(0, 12)) * 80 + draw(st.integers(0, 79))):
        if state.is_chance:
            state = mk.apply(state, mk.sample_chance(state, rng)).state
        elif not state.is_over:
            state = mk.apply(state, rng.choice(mk.legal_actions(state))).state
    return state


def dice(state: mk.State | None = None) -> st.SearchStrategy[tuple[int, ...]]:
    """Generate the faces of one die or two, for `resolve_roll`.

    Given a state that is about to roll, it generates two dice only if the player may throw them.

    Raises:
        MachiKoroError: The argument is not a state.
    """
    most = 2 if state is None or mk.why_not(state, "roll 2") is None else 1
    return st.lists(st.integers(1, 6), min_size=1, max_size=most).map(tuple)


def _table(draw: st.DrawFn, wanted: _RulesArgument, players: int | None) -> tuple[mk.Rules, int]:
    wanted = rules() if wanted is None else wanted
    chosen = draw(wanted) if isinstance(wanted, st.SearchStrategy) else as_rules(wanted)
    return chosen, draw(st.integers(MIN_PLAYERS, MAX_PLAYERS)) if players is None else players


def _city(rules: mk.Rules, supply: Counter[str], crowding: float, rng: random.Random) -> list[str]:
    """Take a city that has not won out of `supply`."""
    can_close = any(
        isinstance(card.effect, effects.Renovate)
        or (isinstance(card.effect, effects.Income) and card.effect.closes)
        for card in rules.cards.values()
    )
    city = []
    for card in rules.establishments.values():
        for _ in range(1 if rules.unique_purple and card.color is mk.Color.PURPLE else 3):
            if supply[card.id] and rng.random() < crowding * 0.7:
                supply[card.id] -= 1
                city.append(card.id + (":closed" if can_close and rng.random() < 0.15 else ""))

    buildable = [card for card in rules.landmarks.values() if card.id not in rules.starting_city]
    room = (len(buildable) if rules.landmarks_to_win == "all" else rules.landmarks_to_win) - 1
    for landmark in rng.sample(buildable, len(buildable)):
        available = supply[landmark.id] or not rules.landmarks_in_market
        wins = isinstance(landmark.effect, effects.Win)
        if room and available and not wins and rng.random() < crowding:
            room -= 1
            supply[landmark.id] = 0
            city.append(landmark.id)
    return city


@st.composite
def _establishments(draw: st.DrawFn, base: mk.Rules) -> _Table:
    kind = draw(st.sampled_from([kind for kind in KINDS.values() if issubclass(kind, effects.Act)]))
    colors = list(mk.Color)
    if issubclass(kind, effects.Choice | effects.ExtraTurn):
        colors = [mk.Color.PURPLE] if kind is effects.Exhibit else [mk.Color.GREEN, mk.Color.PURPLE]
    color = draw(st.sampled_from(colors))
    rolls = draw(st.lists(st.integers(1, 6) | st.integers(1, 14), min_size=1, max_size=4))
    return {
        "name": "Invented card",
        "color": color,
        "rolls": rolls,
        "cost": draw(st.integers(0, 6)),
        "icon": draw(st.sampled_from(mk.Icon)),
        "copies": draw(st.integers(0, 6) | st.just("players")),
        "upkeep": color is mk.Color.GREEN and draw(st.booleans()),
        "grant": draw(st.sampled_from([0, 0, 3])),
        "effect": draw(_effects(kind, base, rolls, color)),
    }


@st.composite
def _landmarks(draw: st.DrawFn, base: mk.Rules) -> _Table:
    kind = draw(st.sampled_from([kind for kind in KINDS.values() if kind is not effects.Exhibit]))
    trigger = draw(st.sampled_from(mk.Trigger)) if issubclass(kind, effects.Act) else None
    rolls = [3, 7, 12] if trigger is mk.Trigger.ROLL else []
    lasts = trigger is not mk.Trigger.BUILD and kind is not effects.Win
    prices = st.integers(20, 40) if kind is effects.Win else st.integers(0, 12)
    return {
        "name": "Invented landmark",
        "cost": draw(st.lists(prices, min_size=1, max_size=3)),
        "trigger": trigger,
        "shared": lasts and draw(st.booleans()),
        "effect": draw(_effects(kind, base, rolls, None)),
    }


def _effects(
    kind: type[effects.Effect], base: mk.Rules, rolls: list[int], color: mk.Color | None
) -> st.SearchStrategy[_Table]:
    """Generate an effect of one kind, for a card that activates on `rolls`, if on any.

    The color of a landmark is ``None``.
    """
    landmark = st.sampled_from(list(base.landmarks))
    conditions: dict[str, st.SearchStrategy[object]] = {
        "owner_has": landmark | st.sampled_from(list(base.establishments)),
        "owner_landmarks_from": st.integers(1, 3),
        "owner_landmarks_below": st.integers(1, 3),
        "roller_landmarks_from": st.integers(1, 2),
    }
    if rolls:
        conditions.update(dict.fromkeys(("doubles", "two_dice", "no_income"), st.booleans()))
        conditions["total"] = st.sampled_from(rolls)
    if has_debtors(kind, color):
        conditions["debtor_landmarks_from"] = st.integers(1, 2)
    counted = {
        "icons": _icons,
        "colors": st.lists(st.sampled_from(mk.Color), min_size=1, max_size=2),
        "card": st.sampled_from(list(base.establishments)),
        "landmarks": st.just(True),
    }
    everywhere = st.booleans() if kind is effects.Income else st.just(False)
    values: dict[str, st.SearchStrategy[object]] = {
        "amount": st.integers(1, 5),
        "percent": st.integers(1, 100),
        "at_least": st.integers(0, 11),
        "icons": _icons,
        "landmark": st.none() | landmark,
        "to_previous": st.booleans(),
        "closes": st.booleans() if color else st.just(False),
        "per": st.none() | _one_key(counted, everywhere=everywhere),
        "when": st.none() | _one_key(conditions),
    }
    return st.fixed_dictionaries(
        {"kind": st.just(kind.kind), **{key: values[key] for key in keys_of(kind)}}
    )


def _one_key(
    choices: Mapping[str, st.SearchStrategy[object]], **always: st.SearchStrategy[object]
) -> st.SearchStrategy[_Table]:
    return st.one_of([st.fixed_dictionaries({key: choices[key], **always}) for key in choices])
