"""``play``: people and bots at one terminal."""

import json
import os
import random
from argparse import Namespace
from copy import copy
from pathlib import Path

import machikoro as mk
from machikoro import analysis, bots, display
from machikoro.analysis.advice import advice_for
from machikoro.arena.games import move
from machikoro.cli import console, evaluators, files, menu
from machikoro.display.language import Language, as_language
from machikoro.display.voice import Voice
from machikoro.game import derive
from machikoro.rules.limits import MAX_TURNS

_BOTS = ("random", "greedy", "search")
# Saves from before the expert bot lack this tag. In them, "expert" is a person's name.
_EXPERT_TAG = "expert is a bot"


def play(args: Namespace) -> None:
    """Play at this terminal. The game is saved after every move."""
    if args.resume and (args.seats or args.rules or args.seed is not None):
        raise mk.MachiKoroError("a saved game has its own players, rules and seed")
    if len(args.seats) == 1 and args.seats[0].endswith(".json"):
        raise mk.MachiKoroError(f"to go on with a saved game, use --resume {args.seats[0]}")
    if len(args.seats) == 1:
        raise mk.MachiKoroError("name each of 2 to 5 players, as in: play Ann Bob greedy")
    # Unlike a report, a game cannot be regenerated, so a new game never overwrites a save.
    if args.save and args.save != args.resume and files.holds(args.save, "a saved game"):
        raise mk.MachiKoroError(
            f"{args.save} exists; use --resume, remove it, or choose another file"
        )
    if args.resume:
        game = files.read_game(args.resume)
    else:
        seats = args.seats or [Voice(args.lang or "en").player(0), "greedy"]
        game = mk.Game(len(seats), mk.load_rules(args.rules or "online"), args.seed)
        game.tags["seats"] = json.dumps(seats)
        if "expert" in seats:
            game.tags[_EXPERT_TAG] = "yes"
    lang = as_language(args.lang or files.language_of(game))
    game.tags["lang"] = lang._extends  # A save never names a file to read.
    if _EXPERT_TAG in game.tags:
        source = [args.resume] if args.resume else [args.rules, "--players", game.state.players]
        evaluator = evaluators.require(args.evaluator, game.state, *source)
    else:
        evaluator = evaluators.load(args.evaluator, game.state)
    path = args.save or args.resume or files.free_name("machikoro")
    _Table(game, path, lang, evaluator).run(args.evaluator)


class _Table:
    """A game at the terminal, with its file, its language and the seats that bots play."""

    def __init__(
        self, game: mk.Game, path: Path, lang: Language, evaluator: analysis.Evaluator | None
    ) -> None:
        self.game, self.path, self.lang = game, path, lang
        self.failure = ""
        """The error from the last attempt to save, or "" if it succeeded."""
        seats = files.seats_of(game)
        self.names = files.names_of(seats)
        self.bots = {seat: bots.get(name) for seat, name in enumerate(seats or ()) if name in _BOTS}
        for seat, name in enumerate(seats or ()):
            if name == "expert" and _EXPERT_TAG in game.tags:
                self.bots[seat] = bots.Expert(evaluator)
        self.evaluator, self.say = evaluator, Voice(self.lang, game.rules, self.names)

    def run(self, evaluator_file: Path | None) -> None:
        """Play until the game ends or the player quits."""
        self.save()
        try:
            console.say(self.say("terminal.help"), "dim")
            playing = ", ".join(map(self.say.player, sorted(self.bots))) or self.say("word.none")
            console.say(self.say("terminal.bots", names=playing), "dim")
            console.show(self.game.state, self.lang, self.names)
            while self.goes_on():
                self.step()
        except (KeyboardInterrupt, EOFError):
            console.say()
        if self.failure:
            self.rescue()
        is_bundled = self.lang._source in display.LANGUAGES
        path = console.quoted(self.path, *(() if is_bundled else ("--lang", self.lang._source)))
        option = f" --evaluator {console.quoted(evaluator_file)}" if evaluator_file else ""
        if self.game.state.is_over:
            console.say(self.say("terminal.review", path=path + option), "dim")
            console.say(self.say("terminal.finished", path=path))
        else:
            console.say(self.say("terminal.saved", path=path + option))

    def goes_on(self) -> bool:
        unattended = len(self.bots) == self.game.state.players
        if unattended and self.game.turns >= MAX_TURNS:
            console.say(self.say("terminal.unfinished", n=self.game.turns))
            return False
        return not self.game.state.is_over

    def save(self) -> None:
        files.write(self.path, mk.dumps(self.game), "a saved game")

    def try_to_save(self) -> None:
        """Save the game, or record the error in `failure` and carry on.

        The error may be temporary, as when a virus scanner has locked the file.
        """
        self.failure = "interrupted"
        try:
            self.save()
            self.failure = ""
        except mk.MachiKoroError as error:
            self.failure = str(error)

    def rescue(self) -> None:
        """Retry a failed save, asking for another path until it works or the player discards it."""
        self.try_to_save()
        while self.failure:
            console.say(self.say("terminal.save_where", cause=self.failure), "yellow")
            console.say("> ", end="")
            try:
                answer = console.read_line().strip()
            except EOFError:  # Nobody is there to ask, so try the default name.
                failure, self.path = self.failure, files.free_name("machikoro")
                self.try_to_save()
                if self.failure:
                    raise mk.MachiKoroError(f"the last moves are not saved: {failure}") from None
                return
            if answer == "discard":
                raise mk.MachiKoroError(f"the last moves are not saved: {self.failure}")
            path = Path(os.path.expanduser(answer)) if answer else self.path  # noqa: PTH111
            if path != self.path and os.path.lexists(path):
                self.failure = f"{path} exists"
            else:
                self.path = path
                self.try_to_save()

    def step(self) -> None:
        """Make or undo one move. It is saved before it is shown, as showing it may fail."""
        game, played = self.game, len(self.game.history)
        warning = self.failure and self.say("terminal.unsaved", cause=self.failure)
        if self.is_a_bots_move(game.state):
            rng = random.Random(derive(game.seed, f"bot at {game.step}"))
            events = move(game, self.bots[game.state.active], rng)
        elif (answer := menu.ask(game.state, self.say, self.names, self.hint, warning)) != "undo":
            events = game.play(answer)
        else:
            self.undo()
            return
        self.try_to_save()
        console.tell(events, game.rules, self.lang, self.names, game.history[played])

    def hint(self, idea: mk.Action | None) -> str:
        """Return advice on the move `idea` (the best move if ``None``), or why there is none."""
        state = self.game.state
        if state.is_chance:
            return self.say("terminal.no_hint")
        if not self.evaluator and (lack := evaluators.how_to_train(state, self.say, self.path)):
            return lack
        advice = advice_for(state, self.evaluator)
        asked = next(each for each in advice if idea in (None, each.action))
        return display.describe(asked, lang=self.lang, names=self.names)

    def is_a_bots_move(self, state: mk.State) -> bool:
        return state.active in self.bots and not state.is_chance

    def undo(self) -> None:
        """Go back to the last move that a person made."""
        earlier = copy(self.game)
        try:
            earlier.undo()
            while self.is_a_bots_move(earlier.state):
                earlier.undo()
        except mk.MachiKoroError:
            console.say(self.say("terminal.nothing_to_undo"), "yellow")
        else:
            undone, self.game = self.game.history[len(earlier.history)], earlier
            self.try_to_save()
            label = display.label(undone, earlier.rules, self.lang, self.names)
            console.say(self.say("terminal.undone", action=label))
