"""The parts that several kinds of effect share."""

from typing import Any, Literal, TypeAlias, assert_never, cast

from attrs import asdict

from machikoro.rules import effects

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
    """Return all that must hold for an effect to act."""
    if isinstance(effect, effects.Perk) or effect.when is None:
        return ()
    keys = asdict(effect.when).items()
    return tuple((cast("ConditionKey", key), value) for key, value in keys if value is not None)


def amount_of(effect: effects.Effect) -> int:
    """Return the amount that an effect prints, or 0."""
    match effect:
        case (
            effects.Income()
            | effects.Levy()
            | effects.Fee()
            | effects.Take()
            | effects.Give()
            | effects.Demolish()
            | effects.Renovate()
            | effects.AddToRoll()
            | effects.Bonus()
            | effects.Discount()
            | effects.FreeCoin()
            | effects.IdleIncome()
        ):
            return effect.amount
        case (
            effects.DiceIncome()
            | effects.Tax()
            | effects.Dividend()
            | effects.Share()
            | effects.ExtraTurn()
            | effects.Trade()
            | effects.Exhibit()
            | effects.Custom()
            | effects.TwoDice()
            | effects.Reroll()
            | effects.Win()
            | effects.Nothing()
        ):
            return 0
        case _:
            assert_never(effect)


def per_of(effect: effects.Effect) -> effects.Per | None:
    """Return what an effect's amount is multiplied by, if anything."""
    return effect.per if isinstance(effect, effects.Income | effects.Levy) else None


def takes_bonus(effect: effects.Effect) -> bool:
    """Return whether a `effects.Bonus` adds to an effect: whether it pays its owner an amount."""
    return isinstance(
        effect,
        effects.Income
        | effects.DiceIncome
        | effects.Levy
        | effects.Take
        | effects.Give
        | effects.Demolish
        | effects.Renovate,
    )
