"""The OpenSpiel game. Importing this registers it as ``machikoro``."""

import json
import zlib
from functools import lru_cache
from typing import Any

import numpy as np
import pyspiel

from machikoro import display
from machikoro._arrays import observation
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, player_count, shown, whole
from machikoro.engine.actions import Action, Draw, End
from machikoro.engine.chance import chance_outcomes
from machikoro.engine.dice import WAYS
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.positions import new_game
from machikoro.engine.state import State, board_of
from machikoro.envs.encoding import Encoding
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal
from machikoro.rules import effects
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.loader.loading import as_rules, pack, unpack
from machikoro.rules.ruleset import Rules, custom_effects
from machikoro.saves import snapshots

_DEFAULTS: dict[str, Any] = {"players": 2, "rules": "online", "max_turns": MAX_TURNS}
_HOUSE = "house_"
# OpenSpiel doubles the length of a game, to allow for chance, in a 32-bit integer.
_LONGEST = 10**9

_TYPE = pyspiel.GameType(
    short_name="machikoro",
    long_name="Machi Koro",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


def load(players: int, rules: Rules | str, max_turns: int) -> "OpenSpielGame":
    """Return an OpenSpiel game. House rules are packed into its parameters, for serialization."""
    rules = as_rules(rules)
    packed = pack(rules)
    params = {
        "players": player_count(players),
        "rules": packed if isinstance(packed, str) else _HOUSE + packed.hex(),
        "max_turns": whole(max_turns, "max_turns", 1, _LONGEST),
    }
    if custom_effects(rules):  # No string can hold a function, so such a game can only be pickled.
        return OpenSpielGame(params, rules)
    game: OpenSpielGame = pyspiel.load_game(_TYPE.short_name, params)
    return game


def _rules_in(parameter: str) -> Rules | str:
    """Return the rules that `load` put into a game's parameters."""
    if not parameter.startswith(_HOUSE):
        return parameter
    try:
        return unpack(bytes.fromhex(parameter.removeprefix(_HOUSE)))
    except (ValueError, zlib.error):
        raise MachiKoroError(f"the house rules {shown(parameter)} are damaged") from None


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    """See `machikoro.envs.openspiel_game`."""

    def __init__(self, params: dict[str, Any] | None = None, rules: Rules | str = "") -> None:
        params = {**_DEFAULTS, **(params or {})}
        rules = rules or _rules_in(params["rules"])
        self.start = new_game(params["players"], rules)
        self.max_turns = whole(params["max_turns"], "max_turns", 1, _LONGEST)
        self.encoding = Encoding(rules, self.start.players)
        self.chances: list[Action] = [*WAYS[1], *WAYS[2], *map(Draw, self.start.rules.cards)]
        self.chance_indexes = {action: index for index, action in enumerate(self.chances)}
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoding.actions),
            max_chance_outcomes=len(self.chances),
            num_players=self.start.players,
            min_utility=observation.reward(self.start.players, winner=0, seat=1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_longest_game(self.start, self.max_turns),
        )
        super().__init__(_TYPE, info, params)

    def __reduce__(self) -> tuple[object, ...]:
        return load, (self.start.players, self.start.rules, self.max_turns)

    def new_initial_state(self) -> "OpenSpielState":
        """Return the start of a game."""
        return OpenSpielState(self)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        """Return the observer object that gives OpenSpiel a state's tensor and string."""
        return _Observer(self.encoding, recall=bool(kind and kind.perfect_recall))


def _longest_game(start: State, max_turns: int) -> int:
    """Return an upper bound on a game's decisions, which OpenSpiel also applies to chance nodes.

    A turn has fewer throws than the decisions allowed for it. The size of the deck is added for the
    draws, because each card is drawn at most once.
    """
    draws = sum(start.deck.values())
    return min(max_turns * _most_decisions_in_a_turn(start) + draws, _LONGEST)


def _most_decisions_in_a_turn(start: State) -> int:
    """Return an upper bound on the decisions in one turn.

    It allows 6 for rolling and building, and 2 for each copy of a card that offers a choice. The
    number of copies is squared if a card can activate another, as the Exhibit Hall does.
    """
    tables = board_of(start).tables
    askers = [card.index for card in tables.cards if isinstance(card.effect, effects.Choice)]
    copies = sum(
        tables.supply[card] + tables.starting_city[card] * start.players + 1 for card in askers
    )
    exhibits = any(isinstance(card.effect, effects.Exhibit) for card in tables.cards)
    return 6 + 2 * copies * (copies if exhibits else 1)


class OpenSpielState(pyspiel.State):  # type: ignore[misc]
    """A state as OpenSpiel sees it. The attribute ``state`` is the wrapped machikoro state."""

    def __init__(self, game: OpenSpielGame) -> None:
        super().__init__(game)
        self.state, self._turns_left = game.start, game.max_turns

    def is_terminal(self) -> bool:
        """Return whether somebody has won, or the turn limit has been reached."""
        return self.state.is_over or not self._turns_left

    def current_player(self) -> Any:
        """Return the seat to act, or OpenSpiel's id for chance or the end."""
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.state.is_chance else self.state.active

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return each outcome's index and probability. A terminal state has none."""
        if self.is_terminal():
            return []
        indexes = self.get_game().chance_indexes
        return sorted((indexes[action], float(p)) for action, p in chance_outcomes(self.state))

    def returns(self) -> list[float]:
        """Return each seat's reward so far."""
        players, winner = self.state.players, self.state.winner
        if winner is None:
            return [0.0] * players
        return [observation.reward(players, winner, seat) for seat in range(players)]

    def _legal_actions(self, player: int) -> list[int]:
        encoding = self.get_game().encoding
        return sorted(encoding.index(self.state, action) for action in legal_actions(self.state))

    def _apply_action(self, index: int) -> None:
        if not self._turns_left:
            raise IllegalActionError(Refusal(Reason.GAME_OVER, "the turn limit has been reached"))
        action = self._action(index, chance=self.state.is_chance)
        self.state = apply(self.state, action).state
        self._turns_left -= isinstance(action, End)

    def _action_to_string(self, player: int, index: int) -> str:
        return str(self._action(index, chance=player == pyspiel.PlayerId.CHANCE))

    def _action(self, index: int, *, chance: bool) -> Action:
        game: OpenSpielGame = self.get_game()
        if chance:
            return game.chances[whole(index, "the outcome", 0, len(game.chances) - 1)]
        return game.encoding.action(self.state, index)

    def __str__(self) -> str:
        return _string(self.state, self._turns_left)


@lru_cache(maxsize=4)  # OpenSpiel asks for the same string once for each player.
def _string(state: State, turns_left: int) -> str:
    """Return the readable table plus the exact state as JSON, since algorithms use it as a key."""
    exact = {"turns_left": turns_left, "state": snapshots.write(state)}
    return f"{display.describe(state)}\n{json.dumps(exact, separators=(',', ':'))}"


class _Observer:
    """Gives OpenSpiel a state's tensor and string or, with `recall`, the whole history."""

    def __init__(self, encoding: Encoding, *, recall: bool) -> None:
        self._encoding, self._recall = encoding, recall
        self.tensor = None if recall else np.zeros(encoding.observation_length, np.float32)
        self.dict = {} if recall else {"observation": self.tensor}

    def set_from(self, state: OpenSpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._encoding.observe(state.state, player)

    def string_from(self, state: OpenSpielState, player: int) -> str:
        return str(state.history_str() if self._recall else state)


pyspiel.register_game(_TYPE, OpenSpielGame)
