"""Games and matches between bots, and a test of whether a card is fair."""

from machikoro.arena.balancing import BalanceResult, balance
from machikoro.arena.games import BotError, play_game
from machikoro.arena.matches import match
from machikoro.arena.results import MatchResult

__all__ = ["BalanceResult", "BotError", "MatchResult", "balance", "match", "play_game"]
