"""Card effects: a fixed set of immutable classes that describe what cards do.

An :data:`Act` happens when its card activates. A :data:`Perk` holds for as long as its landmark
stands. In a rules file, a class's ``kind`` names the effect, and its fields are the other keys.
Some classes share a name with an action, so use them through this module.

>>> mk.load_rules("online").establishments["cafe"].effect
Income(amount=1, per=None, closes=False, when=None)
"""

from machikoro.rules.effects import (
    Act,
    AddToRoll,
    Bonus,
    Choice,
    Condition,
    Custom,
    Demolish,
    DiceIncome,
    Discount,
    Dividend,
    Effect,
    Exhibit,
    ExtraTurn,
    Fee,
    FreeCoin,
    Give,
    IdleIncome,
    Income,
    Levy,
    Nothing,
    Per,
    Perk,
    Renovate,
    Reroll,
    Share,
    Take,
    Tax,
    Trade,
    TwoDice,
    Win,
)

__all__ = [
    "Act",
    "AddToRoll",
    "Bonus",
    "Choice",
    "Condition",
    "Custom",
    "Demolish",
    "DiceIncome",
    "Discount",
    "Dividend",
    "Effect",
    "Exhibit",
    "ExtraTurn",
    "Fee",
    "FreeCoin",
    "Give",
    "IdleIncome",
    "Income",
    "Levy",
    "Nothing",
    "Per",
    "Perk",
    "Renovate",
    "Reroll",
    "Share",
    "Take",
    "Tax",
    "Trade",
    "TwoDice",
    "Win",
]
