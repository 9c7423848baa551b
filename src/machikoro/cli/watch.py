"""``demo`` and ``replay``: going through a whole game."""

from argparse import Namespace

import machikoro as mk
from machikoro import arena, display
from machikoro._checks import player_count
from machikoro.cli import console, files
from machikoro.display.language import Language
from machikoro.display.voice import Voice


def demo(args: Namespace) -> None:
    """Watch bots play a whole game."""
    # Greedy players keep the game short, and random ones buy the cards that cause debts.
    bots = [("greedy", "random")[seat % 2] for seat in range(player_count(args.players))]
    _narrate(arena.play_game(bots, mk.load_rules(args.rules or "online"), args.seed), args.lang)


def replay(args: Namespace) -> None:
    """Print what happened in a saved game."""
    _narrate(files.read_game(args.file), args.lang)


def _narrate(game: mk.Game, lang: Language | str | None) -> None:
    lang, names = lang or files.language_of(game), files.names_of(files.seats_of(game))
    console.say(game.rules.name, "bold")
    console.tell([mk.TurnStarted(game.start.active, extra=False)], game.rules, lang, names)
    for action, transition in game.replay():
        console.tell(transition.events, game.rules, lang, names, action)
    console.show(game.state, lang, names)
    unfinished = Voice(lang)("terminal.unfinished", n=game.turns)
    ending = display.prompt(game.state, lang, names) if game.state.is_over else unfinished
    console.say(ending, "bold")
