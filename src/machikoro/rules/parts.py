"""Accessors that work on any kind of effect: its condition, its amount, who pays, and so on."""

from typing import Any, Literal, TypeAlias, cast

from attrs import asdict

from machikoro.rules import effects
from machikoro.rules.enums import Color

ConditionKey: TypeAlias = Literal[
    "owner_has",
    "owner_landmarks_from",
    "owner_landmarks_below",
    "roller_landmarks_from",
    "doubles",
    "two_dice",
    "total",
    "no_income",
    "debtor_landmarks_from",
]
"""The fields of `effects.Condition`. Whatever reads a condition does so by a ``match`` on these."""

Clause: TypeAlias = tuple[ConditionKey, Any]
"""One key of a condition, with its value."""


def clauses_of(effect: effects.Effect) -> tuple[Clause, ...]:
    """Return an effect's condition as (key, value) pairs, leaving out the keys that are not set."""
    if isinstance(effect, effects.Perk) or effect.when is None:
        return ()
    keys = asdict(effect.when).items()
    return tuple((cast("ConditionKey", key), value) for key, value in keys if value is not None)


def traits_of(act: effects.Act | type[effects.Act]) -> effects.Traits:
    """Return an activated effect's `Traits`. mypy fails here if an effect class declares none."""
    return act._traits


# These three look up an effect's fields by name, so a new effect needs no change here.
def amount_of(effect: effects.Effect) -> int:
    """Return an effect's ``amount`` field, or 0 if it has none."""
    return getattr(effect, "amount", 0)


def per_of(effect: effects.Effect) -> effects.Per | None:
    """Return what an effect's amount is multiplied by, if anything."""
    return getattr(effect, "per", None)


def closes_itself(effect: effects.Effect) -> bool:
    """Return whether a card with this effect closes after it acts."""
    return getattr(effect, "closes", False)


def closes_others(effect: effects.Effect) -> bool:
    """Return whether an effect can close other cards."""
    return isinstance(effect, effects.Act) and traits_of(effect).closes_others


def takes_bonus(effect: effects.Effect) -> bool:
    """Return whether an `effects.Bonus` adds to what an effect pays."""
    return isinstance(effect, effects.Act) and traits_of(effect).takes_bonus


def has_debtors(act: effects.Act | type[effects.Act], color: Color | None) -> bool:
    """Return whether an effect makes other players pay on a `color` card (``None``: a landmark)."""
    payer = traits_of(act).payer
    return payer == "opponents" or (payer == "by_color" and color in (Color.RED, Color.PURPLE))
