"""``chat_bot.py``, extended with all that a real table needs. Nothing here knows of Telegram."""

import copy
import random
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import chat_bot
from chat_bot import (
    Button,
    ChatBot,
    Command,
    Log,
    Reply,
    Table,
    names_of,
    play_turn,
    serial_of,
    users_of,
)

import machikoro as mk
from machikoro import analysis, bots, display
from telegram_bot.words import COMMANDS, WORDS

MAX_TIMEOUTS = 3
EXPIRY_SECONDS = 30 * 24 * 3600
"""How long an untouched lobby is kept, and all the data of a chat that refuses the bot."""
LOBBY_BUTTONS = ("/join", "/bot", "/play")
BOTS = ("expert", "greedy", "random")
ANONYMOUS = ""
"""The user who stands for anyone who cannot be told from others."""

_GAME_BUTTONS = ("/table", "/hint", "/leave", "/stop", "/no")
_TABLES = ("waiting", "lobbies", "games", "damaged", "languages")
_BOT = "bot:"  # A bot sits as a user such as "bot:expert:2".


class Status(Reply):
    """A reply that outdates the buttons before it.

    Its text is what happened, then an empty line, then one paragraph on how things stand.
    """

    continues = False
    """Whether it is the same player's turn or the same lobby, and so may extend that message."""
    is_news = False
    """Whether the game has moved on, so that a player's time should count from when it is seen."""
    shown: mk.Game | None = None
    """A game whose table should be drawn above it."""
    ended: mk.Game | None = None
    """A game that should be reviewed below it."""


class Dismissal(Reply):
    """A private reply after which the question that it answers should lose its buttons."""


class Host(ChatBot):
    """Adds bots, typed moves, hints, leaving, standings and a language for each chat.

    It takes the arguments of `ChatBot`, and `rng`, which draws the order of play.
    """

    def __init__(self, *arguments: Any, rng: random.Random | None = None, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._rng = rng or random.SystemRandom()
        self._speak(self._lang)
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS languages (chat TEXT PRIMARY KEY, lang TEXT)")
            db.execute("CREATE TABLE IF NOT EXISTS lobbies (chat TEXT PRIMARY KEY, since REAL)")
            db.execute("INSERT OR IGNORE INTO lobbies SELECT chat, ? FROM waiting", (self.now(),))

    @property
    def lang(self) -> str:
        """The language of the replies."""
        return self._lang

    @property
    def database(self) -> Path:
        """The SQLite file."""
        return self._database

    def now(self) -> float:
        """Return the time in seconds."""
        return self._clock()

    def in_chat(self, chat: str) -> Self:
        """Return a host that speaks the language that this chat has chosen."""
        with self._transaction("DEFERRED") as db:
            row = db.execute("SELECT lang FROM languages WHERE chat = ?", (chat,)).fetchone()
        return copy.copy(self)._speak(row[0] if row else self._lang)

    def on_words(self, chat: str, user: str, text: str) -> Reply | None:
        """Play words that were said to the bot. Unlike ``/move``, this passes over mere talk."""
        with suppress(mk.SaveError):
            return self._at_table(chat, lambda table: self._hear(table, user, text, quietly=True))
        return None

    def restart_clocks(self, chat: str | None = None) -> None:
        """Give the player to move their full time again, in one chat or in all."""
        deadline = self._clock() + chat_bot.TURN_SECONDS
        with self._transaction() as db:
            db.execute("UPDATE games SET deadline = ? WHERE ifnull(chat = ?, 1)", (deadline, chat))

    def rename_chat(self, old: str, new: str) -> bool:
        """Follow a chat to its new id, and return whether it had anything stored."""
        with self._transaction() as db:
            for rows in _TABLES:
                db.execute(f"UPDATE OR IGNORE {rows} SET chat = ? WHERE chat = ?", (new, old))
            return db.total_changes > 0

    def forget_chat(self, chat: str) -> None:
        """Delete a chat's game, names and language."""
        with self._transaction() as db:
            for rows in _TABLES:
                db.execute(f"DELETE FROM {rows} WHERE chat = ?", (chat,))

    def expire_lobbies(self) -> None:
        """Delete the names in every lobby that nobody has changed for `EXPIRY_SECONDS`."""
        expired = "chat IN (SELECT chat FROM lobbies WHERE since <= ?)"
        with self._transaction() as db:
            for rows in ("waiting", "lobbies"):
                db.execute(f"DELETE FROM {rows} WHERE {expired}", (self.now() - EXPIRY_SECONDS,))

    def _store(self, table: Table) -> None:
        super()._store(table)
        if table.waiting:
            with self._transaction() as db:
                db.execute("REPLACE INTO lobbies VALUES (?, ?)", (table.chat, self.now()))

    def _speak(self, lang: str) -> Self:
        self._lang, self._words = lang, chat_bot.WORDS[lang] | WORDS[lang]
        return self

    def _say(self, key: str) -> Reply:
        return Reply(self._words[key], private=True)

    def _command(self, table: Table, command: Command) -> Reply | None:
        match command.word, table.game:
            case "/start" | "/help", game:
                lines = (f"/{word} — {what}" for word, what in COMMANDS[self._lang].items())
                text = "\n".join([self._words["title"], "", *lines, "", self._words["typing"]])
                return Reply(text) if game else self._lobby(table, text)
            case "/lang", _:
                return self._choose_language(table.chat, command.rest.lower())
            case "/cards", game:
                rules = (game or self._new_game(mk.MIN_PLAYERS)).rules
                cards = (display.describe(card, rules, self._lang) for card in rules.cards.values())
                return Reply("\n\n".join(cards))
            case word, _ if word[1:] not in COMMANDS[self._lang]:
                return None  # In a group, it is most likely another bot's.
            case word, _ if command.user == ANONYMOUS and word != "/table":
                return self._say("anonymous")
            case "/move", _ if command.rest:
                return self._hear(table, command.user, command.rest, quietly=False)
            case "/move", _:
                return self._say("how_to_move")
            case _, mk.Game() as game:
                return self._game_command(table, game, command)
        return self._lobby_command(table, command)

    def _choose_language(self, chat: str, lang: str) -> Reply:
        lang = lang or next(other for other in WORDS if other != self._lang)
        if lang not in WORDS:
            return self._say("which_language")
        with self._transaction() as db:
            db.execute("REPLACE INTO languages VALUES (?, ?)", (chat, lang))
        return Reply(WORDS[lang]["language"])

    def _lobby_command(self, table: Table, command: Command) -> Reply:
        user, waiting, kind = command.user, table.waiting, command.rest.lower() or BOTS[0]
        match command.word:
            case "/table":
                return self._lobby(table)
            case "/hint":
                return self._say("no_game")
            case "/bot" | "/play" | "/leave" | "/stop" if user not in waiting:
                return self._say("sit_first")
            case "/join" | "/bot" if len(waiting) == mk.MAX_PLAYERS:
                return self._say("full")
            case "/join":
                self._join(table, user, command.name)
            case "/bot" if kind not in BOTS:
                return self._say("which_bot")
            case "/bot":
                self._join(table, f"{_BOT}{kind}:{sum(map(_is_bot, waiting))}", self._words[kind])
            case "/play" if len(waiting) < mk.MIN_PLAYERS:
                return self._say("too_few")
            case "/play":
                table.waiting = dict(self._rng.sample([*waiting.items()], len(waiting)))
                return self._start(table)
            case "/leave" | "/stop":
                del waiting[user]
                if command.word == "/stop" or all(map(_is_bot, waiting)):
                    waiting.clear()
                self._store(table)
        return self._lobby(table)

    def _lobby(self, table: Table, *preface: str) -> Status:
        names = ", ".join(table.waiting.values())
        seated = self._words["seated" if names else "empty"].format(names=names)
        words = [command[1:] for command in (LOBBY_BUTTONS if names else LOBBY_BUTTONS[:1])]
        status = Status("\n\n".join([*preface, seated]), tuple(map(self._button, words)))
        status.continues = True
        return status

    def _game_command(self, table: Table, game: mk.Game, command: Command) -> Reply:
        seat, word = _people(game).get(command.user), command.word[1:]
        if word == "table":
            status = Status(self._prompt(game), self._buttons(game))
            status.shown = game
            return status
        if word in ("join", "bot", "play"):
            return self._say("running")
        if seat is None:
            return self._say("stranger")
        if word == "hint":
            return self._out_of_turn(game, seat) or self._hint(game)

        # One tap on a command in the help sends it, so leaving and stopping take a second one.
        if command.rest != command.user:
            if command.rest.isdecimal():
                return self._say("not_yours")
            question = self._words[f"really_{word}"].format(name=self._name(game, seat))
            answers = (self._button(each, command.user, game) for each in (word, "no"))
            return Reply(question, tuple(answers))
        if word == "no":
            return Dismissal(self._words["goes_on"], private=True)
        if word == "leave":
            return self._go_on(table, game, [*game.resign(seat)])
        table.game = None
        self._store(table)
        return self._ending(game, self._words["stopped"])

    def _hint(self, game: mk.Game) -> Reply:
        try:
            return Reply(self._describe(game, analysis.advise(game.state)[0]), private=True)
        except mk.MachiKoroError:  # House rules have no evaluator.
            return self._say("no_hint")

    def _hear(self, table: Table, user: str, text: str, *, quietly: bool) -> Reply | None:
        game = table.game
        if game and user == ANONYMOUS:
            return self._say("anonymous")
        if game is None or (seat := _people(game).get(user)) is None:
            return None if quietly else self._say("stranger" if game else "no_game")
        if refusal := self._out_of_turn(game, seat):
            return None if quietly else refusal
        try:
            action = display.parse(text, game.state, self._lang, names_of(game))
        except mk.IllegalActionError as error:
            if quietly and error.refusal.reason is mk.Reason.NOT_AN_ACTION:
                return None
            buttons, meant = self._buttons(game), error.refusal.candidates
            likely = tuple(button for button in buttons if button.data.partition(":")[2] in meant)
            return Reply(self._describe(game, error.refusal), likely or buttons)
        return self._move(table, user, str(action), serial_of(game) + game.step)

    def _out_of_turn(self, game: mk.Game, seat: int) -> Reply | None:
        if seat == game.state.active:
            return None
        refusal = mk.Refusal(mk.Reason.NOT_YOUR_TURN, "", game.state.active)
        return Reply(self._describe(game, refusal), private=True)

    def _move(self, table: Table, user: str, action: str, ticket: int) -> Reply:
        game, (word, _, rest) = table.game, action.partition(" ")
        if word in _GAME_BUTTONS:
            if game is None or ticket != serial_of(game):
                return self._say("other_game")
            return self._game_command(table, game, Command(user, "", word, rest))
        if game and user in _people(game):
            game.tags.pop(f"timeouts of {user}", None)  # Stored only if the move is played.
        return super()._move(table, user, action, ticket)

    def _time_out(self, table: Table, game: mk.Game) -> Reply:
        seat = game.state.active
        tag = f"timeouts of {users_of(game)[seat]}"
        count = int(game.tags.get(tag, 0)) + 1
        game.tags[tag] = str(count)
        if count < MAX_TIMEOUTS:
            key, log = "late", _stand_in(game)
        else:
            key, log = "removed", [*game.resign(seat)]
        why = self._words[key].format(name=self._name(game, seat), n=count, limit=MAX_TIMEOUTS)
        return self._go_on(table, game, log, why)

    def _go_on(self, table: Table, game: mk.Game, log: Log, *preface: str) -> Reply:
        """Let the bots play until a person is to move, and then store the game."""
        lines, people = [*preface], _people(game).values()
        if is_new := not log and table.deadline is None:
            names = ", ".join(self._name(game, seat) for seat in range(game.state.players))
            lines.append(self._words["order"].format(names=names))
        if log and game.state.phase != "build" and game.legal_actions == (mk.End(),):
            log += game.play("end")  # Asking for it would cost a tap and a message.
        while people and not game.state.is_over and game.state.active not in people:
            log += _play_for_bot(game)
        lines += [self._describe(game, log)] if log else []
        if not people and not game.state.is_over:
            table.game = None
            lines.append(self._words["deserted"])
        self._store(table)

        if not people or game.state.is_over:
            return self._ending(game, "\n".join(lines))
        text = "\n\n".join(filter(None, ["\n".join(lines), self._prompt(game)]))
        status = Status(text, self._buttons(game))
        status.is_news = True
        if is_new:
            status.shown = game
        else:
            status.continues = not any(isinstance(e, mk.TurnStarted | mk.Resigned) for e in log)
        return status

    def _ending(self, game: mk.Game, cause: str) -> Status:
        places = self._describe(game, mk.standings(game.state))
        status = Status(f"{cause}\n\n{self._words['standings']}\n{places}\n{self._words['again']}")
        status.ended = game
        return status

    def _buttons(self, game: mk.Game) -> tuple[Button, ...]:
        moves = [*super()._buttons(game)]
        for n, action in enumerate(game.legal_actions):
            if isinstance(action, mk.Build):  # Without the verb, a phone fits two in a row.
                card = display.card_name(game.rules.cards[action.card], self._lang)
                moves[n] = Button(f"{card} ({mk.price(game.state, action.card)})", moves[n].data)
        words = ("table", "hint") if moves[1:] else ("table",)
        return (*moves, *(self._button(word, game=game) for word in words))

    def _button(self, word: str, rest: str = "", game: mk.Game | None = None) -> Button:
        """Return a command as a button: for `on_button` if tied to a game, or for `on_message`."""
        tie = f"{serial_of(game)}:" if game else ""
        return Button(self._words[f"{word}_button"], f"{tie}/{word} {rest}".strip())

    def _name(self, game: mk.Game, seat: int) -> str:
        return display.player_name(seat, self._lang, names_of(game))


def _is_bot(user: str) -> bool:
    return user.startswith(_BOT)


def _people(game: mk.Game) -> dict[str, int]:
    """Return the seats of the people who are still playing, by user."""
    seats = enumerate(users_of(game))
    return {user: n for n, user in seats if not _is_bot(user) and n not in game.state.resigned}


def excused_in(game: mk.Game) -> list[int]:
    """Return the steps at which a bot chose for a player whose time was up."""
    return [int(step) for step in game.tags.get("excused", "").split()]


def _stand_in(game: mk.Game) -> Log:
    def choose(state: mk.State, rng: random.Random) -> mk.Action:
        game.tags["excused"] = " ".join(map(str, [*excused_in(game), game.step]))
        return bots.get("greedy")(state, rng)

    return play_turn(game, choose)


def _play_for_bot(game: mk.Game) -> Log:
    bot = bots.get(users_of(game)[game.state.active].split(":")[1])

    def choose(state: mk.State, rng: random.Random) -> mk.Action:
        try:
            return bot(state, rng)
        except mk.MachiKoroError:  # The expert does not know house rules.
            return bots.get("greedy")(state, rng)

    return play_turn(game, choose)
