"""Games and matches between bots."""

from machikoro.arena.games import BotError, play_game
from machikoro.arena.matches import match
from machikoro.arena.results import MatchResult

__all__ = ["BotError", "MatchResult", "match", "play_game"]
