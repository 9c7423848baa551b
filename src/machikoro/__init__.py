"""The rules of Machi Koro, for games and bots.

>>> import machikoro as mk
>>> state, events = mk.resolve_roll(mk.new_game(2), [1])
>>> state.coins
(3, 3)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from machikoro import effects
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS
from machikoro.engine.actions import (
    Action,
    Add,
    Build,
    Demolish,
    Dice,
    Draw,
    End,
    Exhibit,
    Give,
    Invest,
    Keep,
    Offer,
    Renovate,
    Reroll,
    Roll,
    Skip,
    Swap,
    Take,
    parse_action,
)
from machikoro.engine.chance import chance_outcomes, sample_chance
from machikoro.engine.debts import Settlement, settle_debts
from machikoro.engine.events import (
    Adjusted,
    Built,
    CardMoved,
    CardsClosed,
    CardsOpened,
    Demolished,
    Discarded,
    Drawn,
    Event,
    Invested,
    Payment,
    Resigned,
    Rolled,
    RollRaised,
    TurnStarted,
    Won,
)
from machikoro.engine.explaining import Activation, Unpaid, explain_roll
from machikoro.engine.host.adjusting import adjust
from machikoro.engine.host.leaving import resign
from machikoro.engine.lookups import all_actions, price
from machikoro.engine.phases import Phase
from machikoro.engine.play import apply, legal_actions, why_not
from machikoro.engine.positions import new_game, position
from machikoro.engine.resolve_roll import resolve_roll
from machikoro.engine.standings import standings
from machikoro.engine.state import City, State, Transition
from machikoro.engine.summary import CardSummary
from machikoro.errors import (
    IllegalActionError,
    MachiKoroError,
    MissingExtraError,
    Reason,
    Refusal,
    RulesError,
    SaveError,
)
from machikoro.game import Game
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color, Direction, Icon, Market, Trigger
from machikoro.rules.loader.loading import RULESETS, load_rules, parse_rules
from machikoro.rules.ruleset import Rules
from machikoro.saves import dumps, from_dict, json_schema, loads, to_dict

__version__ = "1.3.0"

if TYPE_CHECKING:  # Given the function below, a type checker would accept any misspelled name.
    from machikoro import (
        analysis as analysis,
        arena as arena,
        bots as bots,
        display as display,
        envs as envs,
        fast as fast,
        odds as odds,
        testing as testing,
    )
else:

    def __getattr__(name: str) -> object:
        """Import the optional parts on first use, so that ``mk.display`` works."""
        if name in ("analysis", "arena", "bots", "display", "envs", "fast", "odds", "testing"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "RULESETS",
    "Action",
    "Activation",
    "Add",
    "Adjusted",
    "Build",
    "Built",
    "Card",
    "CardMoved",
    "CardSummary",
    "CardsClosed",
    "CardsOpened",
    "City",
    "Color",
    "Demolish",
    "Demolished",
    "Dice",
    "Direction",
    "Discarded",
    "Draw",
    "Drawn",
    "End",
    "Establishment",
    "Event",
    "Exhibit",
    "Game",
    "Give",
    "Icon",
    "IllegalActionError",
    "Invest",
    "Invested",
    "Keep",
    "Landmark",
    "MachiKoroError",
    "Market",
    "MissingExtraError",
    "Offer",
    "Payment",
    "Phase",
    "Reason",
    "Refusal",
    "Renovate",
    "Reroll",
    "Resigned",
    "Roll",
    "RollRaised",
    "Rolled",
    "Rules",
    "RulesError",
    "SaveError",
    "Settlement",
    "Skip",
    "State",
    "Swap",
    "Take",
    "Transition",
    "Trigger",
    "TurnStarted",
    "Unpaid",
    "Won",
    "adjust",
    "all_actions",
    "apply",
    "chance_outcomes",
    "dumps",
    "effects",
    "explain_roll",
    "from_dict",
    "json_schema",
    "legal_actions",
    "load_rules",
    "loads",
    "new_game",
    "parse_action",
    "parse_rules",
    "position",
    "price",
    "resign",
    "resolve_roll",
    "sample_chance",
    "settle_debts",
    "standings",
    "to_dict",
    "why_not",
]
