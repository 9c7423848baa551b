"""Hypothesis strategies that generate rules: bundled ones, and house rules with random cards."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis import strategies as st

import machikoro as mk
from machikoro._checks import MAX_PLAYERS
from machikoro.rules import effects
from machikoro.rules.loader.reading import KINDS, keys_of
from machikoro.rules.parts import has_debtors, traits_of
from machikoro.rules.ruleset import usual_piles

T = TypeVar("T")
_Table: TypeAlias = dict[str, object]

INVENTED_CARDS = tuple(f"card_{number}" for number in range(6))
INVENTED_LANDMARKS = tuple(f"landmark_{number}" for number in range(4))

_load = cache(mk.load_rules)
_icons = st.lists(st.sampled_from(mk.Icon), min_size=1, max_size=3)


def rules() -> st.SearchStrategy[mk.Rules]:
    """Generate the bundled rulesets, with any market type and any mix of the optional rules."""
    return st.builds(
        _load,
        st.sampled_from(mk.RULESETS),
        market=st.sampled_from(mk.Market),
        reroll_any_dice=st.booleans(),
        must_trade=st.booleans(),
        spare_purples=st.booleans(),
    )


@st.composite
def house_rules(draw: st.DrawFn) -> mk.Rules:
    """Generate a bundled ruleset with changed options and invented cards.

    They have every effect that a rules file can have. A failing example shrinks to the invented
    cards that matter.

    Give a test that uses it ``@settings(deadline=None)``. Making rules is slow, so on a busy
    machine the test would otherwise fail Hypothesis's ``too_slow`` health check.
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
    cards = _invent(draw, INVENTED_CARDS, st.tuples(_establishments(base), st.booleans()), 1)
    landmarks = _invent(draw, INVENTED_LANDMARKS, _landmarks(base), 0)
    chosen: dict[str, Any] = draw(st.fixed_dictionaries({}, optional=options))
    chosen |= draw(st.just({}) | st.fixed_dictionaries(to_win))
    rows = len(usual_piles(attrs.evolve(base, **chosen)))
    return base.replace(
        **chosen,
        piles=draw(st.none() | st.lists(st.integers(1, 12), min_size=rows, max_size=rows)),
        cards={name: card for name, (card, _) in cards.items()},
        landmarks=landmarks,
        starting_city=[
            *base.starting_city,
            *(name for name, (_, starts) in cards.items() if starts),
        ],
    )


def _invent(
    draw: st.DrawFn, ids: Sequence[str], cards: st.SearchStrategy[T], fewest: int
) -> dict[str, T]:
    """Draw some new cards, by id.

    A card takes more draws than the shrinker can delete at once. So each comes with a flag, and
    shrinking that flag leaves the card out and the others as they were.
    """
    is_kept = st.sampled_from([False, *[True] * 9])
    drawn = draw(st.lists(st.tuples(is_kept, cards), min_size=fewest, max_size=len(ids)))
    return {name: card for name, (kept, card) in zip(ids, drawn, strict=False) if kept}


@st.composite
def _establishments(draw: st.DrawFn, base: mk.Rules) -> _Table:
    kind = draw(st.sampled_from([kind for kind in KINDS.values() if issubclass(kind, effects.Act)]))
    colors = list(mk.Color)
    if traits_of(kind).for_roller:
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
    """Generate the rules-file table of an effect of one kind.

    `rolls` are the totals that activate the card, and are empty if no roll does. `color` is
    ``None`` for a landmark.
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
    if issubclass(kind, effects.Act) and has_debtors(kind, color):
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
