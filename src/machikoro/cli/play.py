"""``play``: people and bots at one terminal."""

import json
import random
import shlex
from argparse import Namespace
from copy import copy
from pathlib import Path

import machikoro as mk
from machikoro import bots, display
from machikoro.arena.games import move
from machikoro.cli import console, files
from machikoro.cli.cards import print_cards
from machikoro.display.cards import rolls
from machikoro.display.language import Voice
from machikoro.game import derive

_BOTS = ("random", "greedy", "search")
_MAX_TURNS_WITHOUT_PEOPLE = 2000


def play(args: Namespace) -> None:
    """Play at this terminal. The game is saved after every move."""
    if args.resume and (args.seats or args.rules or args.seed is not None):
        raise mk.MachiKoroError("a saved game has its own players, rules and seed")
    if args.save and args.save.exists() and args.save != args.resume:
        raise mk.MachiKoroError(f"{args.save} exists; use --resume, or choose another file")
    if args.resume:
        game = files.read_game(args.resume)
    else:
        seats = args.seats or [Voice(args.lang or "en").player(0), "greedy"]
        game = mk.Game(len(seats), mk.load_rules(args.rules or "online"), args.seed)
        game.tags["seats"] = json.dumps(seats)
    saved_lang = game.tags.get("lang") if game.tags.get("lang") in display.LANGUAGES else None
    game.tags["lang"] = args.lang or saved_lang or "en"
    _Table(game, args.save or args.resume or files.free_name("machikoro")).run()


class _Table:
    def __init__(self, game: mk.Game, path: Path) -> None:
        self.game, self.path, self.lang = game, path, game.tags["lang"]
        seats = files.seats_of(game)
        self.names = files.names_of(seats)
        self.bots = {seat: bots.get(name) for seat, name in enumerate(seats or ()) if name in _BOTS}
        self.say = Voice(self.lang, game.rules, self.names)

    def run(self) -> None:
        """Play until the game ends or is left. It is on disk whenever it can be interrupted."""
        self.save()
        try:
            console.say(self.say("terminal.keys"), "dim")
            console.show(self.game.state, self.lang, self.names)
            while self.goes_on():
                self.step()
                self.save()
        except (KeyboardInterrupt, EOFError):
            console.say()
        ending = "finished" if self.game.state.is_over else "saved"
        console.say(self.say(f"terminal.{ending}", path=shlex.quote(str(self.path))))

    def goes_on(self) -> bool:
        unattended = len(self.bots) == self.game.state.players
        if unattended and self.game.turns >= _MAX_TURNS_WITHOUT_PEOPLE:
            console.say(self.say("terminal.unfinished", n=self.game.turns))
            return False
        return not self.game.state.is_over

    def save(self) -> None:
        files.write(self.path, mk.dumps(self.game))

    def step(self) -> None:
        game = self.game
        if self.is_a_persons_move():
            action = self.ask()
            events = game.play(action) if action else ()
        else:
            rng = random.Random(derive(game.seed, f"bot at {game.step}"))
            events = move(game, self.bots[game.state.active], rng)
        console.tell(events, game.rules, self.lang, self.names)

    def is_a_persons_move(self) -> bool:
        return self.game.state.active not in self.bots or self.game.state.is_chance

    def ask(self) -> mk.Action | None:
        """Return the person's choice, or ``None`` if they did something else."""
        state = self.game.state
        options = (
            [a for a, _ in mk.chance_outcomes(state)]
            if state.is_chance
            else mk.legal_actions(state)
        )
        purses = (
            f"{self.say.player(seat)}: {self.say.coins(n)}" for seat, n in enumerate(state.coins)
        )
        console.say(" | ".join(purses), "dim")
        console.say(display.prompt(state, self.lang, self.names), "bold")
        for number, option in enumerate(options, 1):
            console.say(f"{number:4}. {self.label(option)}")
        console.say("> ", end="")
        try:
            answer = input().strip().lower()
        except UnicodeDecodeError:
            answer = ""

        numbered = {str(number): option for number, option in enumerate(options, 1)}
        if answer in numbered:
            return numbered[answer]
        if answer in ("q", "quit"):
            raise EOFError
        if answer in ("u", "undo"):
            self.undo()
        elif answer in ("t", "table"):
            console.show(state, self.lang, self.names)
        elif answer in ("c", "cards"):
            print_cards(state.rules._cards.values(), state.rules, self.lang)
        elif (refusal := mk.why_not(state, answer)) is None:
            return mk.parse_action(answer)
        elif refusal.reason is mk.Reason.NOT_AN_ACTION:
            console.say(self.say("terminal.unknown", n=len(options)), "yellow")
        else:
            console.say(display.describe(refusal, state.rules, self.lang, self.names), "yellow")
        return None

    def label(self, action: mk.Action) -> str:
        state = self.game.state
        text = display.label(action, state.rules, self.lang, self.names)
        if isinstance(action, mk.Build):
            card = state.rules.find(action.card)
            text += f" [{rolls(card)}]" if isinstance(card, mk.Establishment) else ""
            text += f" — {self.say.coins(mk.price(state, card.id))}"
        return text

    def undo(self) -> None:
        """Go back to the last move that a person made."""
        earlier = copy(self.game)
        try:
            earlier.undo()
            while earlier.state.active in self.bots and not earlier.state.is_chance:
                earlier.undo()
        except mk.MachiKoroError:
            console.say(self.say("terminal.nothing_to_undo"), "yellow")
        else:
            self.game = earlier
            console.say(self.say("terminal.undone"))
