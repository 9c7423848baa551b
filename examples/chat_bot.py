"""The skeleton of a chat bot: a message or a button comes in, and text and buttons go out.

To put it on a chat service, call `ChatBot.on_message` and `ChatBot.on_button` from the service's
handlers and `ChatBot.on_timer` every few seconds, and send the replies as plain text, with no
markup mode. `pages` cuts a reply to the service's limits. Everything is kept in SQLite, so the
program may restart between any two calls, and any thread may make them.

Run this file to see a short conversation.
"""

import io
import json
import logging
import random
import secrets
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import machikoro as mk
from machikoro import bots, display

TURN_SECONDS = 120
MAX_NAME = 32

WORDS = {
    "ru": {
        "help": "/join — сесть за стол, /play — начать, /table — показать стол, /stop — закончить",
        "seated": "За столом: {names}. Начать игру: /play",
        "full": "Все места заняты.",
        "too_few": "Нужны хотя бы два игрока. Сесть за стол: /join",
        "running": "Игра уже идёт. Показать стол: /table",
        "no_game": "Сейчас игры нет. Сесть за стол: /join",
        "stranger": "Вы не участвуете в этой игре.",
        "bad_button": "Эта кнопка не работает.",
        "stopped": "Игра остановлена.",
        "late": "Время вышло: ход доигрывает бот.",
        "damaged": "Сохранённая игра повреждена. Убрать её: /stop",
    },
    "en": {
        "help": "/join takes a seat, /play starts, /table shows the table, /stop ends the game",
        "seated": "At the table: {names}. To start: /play",
        "full": "Every seat is taken.",
        "too_few": "It takes at least two players. To take a seat: /join",
        "running": "A game is under way. To see it: /table",
        "no_game": "There is no game now. To take a seat: /join",
        "stranger": "You are not in this game.",
        "bad_button": "That button does not work.",
        "stopped": "The game has been stopped.",
        "late": "Time is up: a bot finishes the turn.",
        "damaged": "The saved game is damaged. To clear it: /stop",
    },
}

SCHEMA = """
CREATE TABLE IF NOT EXISTS waiting (chat TEXT, user TEXT, name TEXT, PRIMARY KEY (chat, user));
CREATE TABLE IF NOT EXISTS games (chat TEXT PRIMARY KEY, save TEXT, deadline REAL);
CREATE TABLE IF NOT EXISTS damaged (chat TEXT, save TEXT);
"""

Log = list[mk.Event | mk.Action]
_Answer = TypeVar("_Answer", bound="Reply | None")
_logger = logging.getLogger(__name__)


class Button(NamedTuple):
    """A button. Its `data`, at most 64 bytes, comes back to `ChatBot.on_button`."""

    label: str
    data: str


class Reply(NamedTuple):
    """A message to send. A `private` one is only for whoever pressed the button."""

    text: str
    buttons: tuple[Button, ...] = ()
    private: bool = False


class Command(NamedTuple):
    """What a user has said, such as ``/join``, in lower case, and the `rest` of the message."""

    user: str
    name: str
    word: str
    rest: str


@dataclass
class Table:
    """One chat: the names of those who wait for a game, by user, or else the game."""

    chat: str
    waiting: dict[str, str]
    game: mk.Game | None
    deadline: float | None
    as_read: object
    """The rows that this was made from, to notice if another call changes them."""


class ChatBot:
    """Runs one game in each chat. To add to it, override `_command` and the methods after it.

    Args:
        database: The SQLite file. Its saves hold the seeds, so keep it from the players.
        lang: ``"ru"`` or ``"en"``.
        clock: Returns the time in seconds, and must keep counting across restarts.
        new_game: Makes a game, given the number of players.
        username: If given, a command such as ``/join@OtherBot`` is left to that other bot.
    """

    def __init__(
        self,
        database: Path,
        lang: str = "ru",
        clock: Callable[[], float] = time.time,
        new_game: Callable[[int], mk.Game] = mk.Game,
        *,
        username: str | None = None,
    ) -> None:
        self._database, self._clock, self._new_game = database, clock, new_game
        self._lang, self._words, self._username = lang, WORDS[lang], username
        with self._transaction() as db:
            db.executescript(SCHEMA)

    def on_message(self, chat: str, user: str, name: str, text: str) -> Reply | None:
        """Answer a command. Other talk in the chat gets no reply."""
        if not text.startswith("/"):
            return None
        first, *rest = text.split(maxsplit=1)
        word, _, addressee = first.lower().partition("@")
        if addressee and self._username and addressee != self._username.lower():
            return None
        command = Command(user, name, word, "".join(rest).strip())
        try:
            return self._at_table(chat, lambda table: self._command(table, command))
        except mk.SaveError:
            if word != "/stop":
                return Reply(self._words["damaged"])
        # The save no longer tells who was playing, so anyone may clear it. A copy is kept.
        with self._transaction() as db:
            db.execute("INSERT INTO damaged SELECT chat, save FROM games WHERE chat = ?", (chat,))
            db.execute("DELETE FROM games WHERE chat = ?", (chat,))
        return Reply(self._words["stopped"])

    def on_button(self, chat: str, user: str, data: str) -> Reply:
        """Play a button's action, unless it is stale, pressed twice or someone else's."""
        ticket, _, action = data.partition(":")
        if len(data) > 64 or not ticket.isdecimal():
            return Reply(self._words["bad_button"], private=True)
        try:
            return self._at_table(chat, lambda table: self._move(table, user, action, int(ticket)))
        except mk.SaveError:
            return Reply(self._words["damaged"], private=True)

    def on_timer(self) -> dict[str, Reply]:
        """Have a bot finish the turn of everyone whose time is up. Return the replies by chat."""
        return {chat: reply for chat in self.late_chats() if (reply := self.on_timeout(chat))}

    def late_chats(self) -> list[str]:
        """Return the chats in which a player's time is up."""
        with self._transaction("DEFERRED") as db:
            late = db.execute("SELECT chat FROM games WHERE deadline <= ?", (self._clock(),))
            return [chat for (chat,) in late]

    def on_timeout(self, chat: str) -> Reply | None:
        """Do the work of `on_timer` for one chat. A game that fails is left off the timer."""

        def if_still_late(table: Table) -> Reply | None:
            if table.game and table.deadline is not None and table.deadline <= self._clock():
                return self._time_out(table, table.game)
            return None

        try:
            return self._at_table(chat, if_still_late)
        except mk.MachiKoroError as error:
            # The error's own message may quote the save, seed and all.
            _logger.error("The game in chat %s cannot go on: %s", chat, type(error).__name__)
            with self._transaction() as db:
                db.execute("UPDATE games SET deadline = NULL WHERE chat = ?", (chat,))
            return Reply(self._words["damaged"])

    def _command(self, table: Table, command: Command) -> Reply | None:
        match command.word, table.game:
            case "/join", None:
                return self._join(table, command.user, command.name)
            case "/play", None:
                return self._start(table)
            case "/table" | "/stop", None:
                return Reply(self._words["no_game"])
            case "/join" | "/play", _:
                return Reply(self._words["running"])
            case "/table", mk.Game() as game:
                text = display.describe(game.state, lang=self._lang, names=names_of(game))
                return Reply(text, self._buttons(game))
            case "/stop", mk.Game() as game:
                if command.user not in users_of(game):
                    return Reply(self._words["stranger"])
                table.game = None
                self._store(table)
                return Reply(self._words["stopped"])
        return Reply(self._words["help"])

    def _join(self, table: Table, user: str, name: str) -> Reply:
        if user not in table.waiting:
            if len(table.waiting) == mk.MAX_PLAYERS:
                return Reply(self._words["full"])
            table.waiting[user] = display.player_name(0, names=[name[:MAX_NAME]])
            self._store(table)
        return Reply(self._words["seated"].format(names=", ".join(table.waiting.values())))

    def _start(self, table: Table) -> Reply:
        waiting = table.waiting
        if len(waiting) < mk.MIN_PLAYERS:
            return Reply(self._words["too_few"])
        game = self._new_game(len(waiting))
        game.tags.update(users=json.dumps([*waiting]), names=json.dumps([*waiting.values()]))
        game.tags["serial"] = str(secrets.randbelow(10**18))
        table.waiting, table.game = {}, game
        return self._go_on(table, game, [])

    def _move(self, table: Table, user: str, action: str, ticket: int) -> Reply:
        game = table.game
        if game is None or user not in users_of(game):
            return Reply(self._words["stranger" if game else "no_game"], private=True)
        try:
            log = play(game, action, seat=users_of(game).index(user), step=ticket - serial_of(game))
        except mk.IllegalActionError as error:
            return Reply(self._describe(game, error.refusal), private=True)
        return self._go_on(table, game, log)

    def _time_out(self, table: Table, game: mk.Game) -> Reply:
        return self._go_on(table, game, play_turn(game, bots.get("greedy")), self._words["late"])

    def _go_on(self, table: Table, game: mk.Game, log: Log, *preface: str) -> Reply:
        """Store a game that has changed, and say what happened and what comes next."""
        self._store(table)
        parts = [*preface, self._describe(game, log), self._prompt(game)]
        return Reply("\n".join(filter(None, parts)), self._buttons(game))

    def _describe(self, game: mk.Game, thing: Any) -> str:
        return display.describe(thing, game.rules, self._lang, names_of(game))

    def _prompt(self, game: mk.Game) -> str:
        state, names = game.state, names_of(game)
        if state.is_over:
            return ""
        purses = (
            f"{display.player_name(seat, self._lang, names)}: {coins}"
            for seat, coins in enumerate(state.coins)
            if seat not in state.resigned
        )
        return f"💰 {', '.join(purses)}\n{display.prompt(state, self._lang, names)}"

    def _buttons(self, game: mk.Game) -> tuple[Button, ...]:
        buttons = []
        for action in game.legal_actions:
            label = display.label(action, game.rules, self._lang, names_of(game))
            if isinstance(action, mk.Build):
                label += f" ({mk.price(game.state, action.card)})"
            buttons.append(Button(label, f"{serial_of(game) + game.step}:{action}"))
        return tuple(buttons)

    def _at_table(self, chat: str, act: Callable[[Table], _Answer]) -> _Answer:
        """Load a chat and act on it, with no lock held. If another call stores first, start over.

        So two workers given the same click cannot both play it, and a slow bot delays nobody.
        """
        while True:
            with self._transaction("DEFERRED") as db:
                waiting, row = rows = _read(db, chat)
            game, deadline = (_open(row[0]), row[1]) if row else (None, None)
            with suppress(_OvertakenError):
                return act(Table(chat, dict(waiting), game, deadline, rows))

    def _store(self, table: Table) -> None:
        """Write a table back, once, and start the clock again."""
        chat, game = table.chat, table.game
        save = mk.dumps(game) if game and not game.state.is_over else None
        with self._transaction() as db:
            if _read(db, chat) != table.as_read:
                raise _OvertakenError
            db.execute("DELETE FROM waiting WHERE chat = ?", (chat,))
            db.execute("DELETE FROM games WHERE chat = ?", (chat,))
            for user, name in table.waiting.items():
                db.execute("INSERT INTO waiting VALUES (?, ?, ?)", (chat, user, name))
            if save:
                deadline = self._clock() + TURN_SECONDS
                db.execute("INSERT INTO games VALUES (?, ?, ?)", (chat, save, deadline))

    @contextmanager
    def _transaction(self, mode: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._database, timeout=30)) as db, db:
            db.execute(f"BEGIN {mode}")
            yield db


class _OvertakenError(Exception):
    """Another call has changed the chat since it was read."""


def _read(db: sqlite3.Connection, chat: str) -> tuple[list[Any], Any]:
    waiting = db.execute("SELECT user, name FROM waiting WHERE chat = ? ORDER BY rowid", (chat,))
    # As bytes, because a damaged save need not be text.
    game = db.execute("SELECT CAST(save AS BLOB), deadline FROM games WHERE chat = ?", (chat,))
    return waiting.fetchall(), game.fetchone()


def _open(save: bytes) -> mk.Game:
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        game = mk.loads(save.decode())
        if len(users_of(game)) == len(names_of(game)) == game.state.players:
            return game
    raise mk.SaveError("the save is not text, or does not say who is playing")


def users_of(game: mk.Game) -> list[str]:
    """Return the users who play a game, by seat."""
    return [str(user) for user in json.loads(game.tags["users"])]


def names_of(game: mk.Game) -> list[str]:
    """Return the players' names, by seat."""
    return list(json.loads(game.tags["names"]))


def serial_of(game: mk.Game) -> int:
    """Return what a game adds to the step in its buttons, as all games begin at the same step."""
    return int(game.tags.get("serial", 0))


def play(game: mk.Game, action: mk.Action | str, **checks: int) -> Log:
    """Play an action and return its events, after a reroll itself, which none of them tells of."""
    events = game.play(action, **checks)
    action = mk.parse_action(str(action))
    return [action, *events] if isinstance(action, mk.Reroll) else [*events]


def play_turn(game: mk.Game, bot: bots.Bot) -> Log:
    """Have a bot play what is left of this turn."""
    turn, rng = game.turns, random.Random()
    log: Log = []
    while game.turns == turn and not game.state.is_over:
        log += play(game, bot(game.state, rng))
    return log


def pages(reply: Reply, max_text: int, max_buttons: int) -> list[Reply]:
    """Cut a reply into messages that fit a service's limits, such as Discord's 2,000 and 25.

    Text is cut between lines where it can be, and counted in UTF-16 units, of which an emoji takes
    two. The buttons begin under the last of the text.
    """
    if max_text < 2 or max_buttons < 1:
        raise ValueError("a page must hold at least two characters and one button")
    texts, rest = [], reply.text
    while (head := rest.encode("utf-16-le")[: 2 * max_text].decode("utf-16-le", "ignore")) != rest:
        cut = next((n for gap in "\n " if (n := rest.rfind(gap, 0, len(head) + 1)) > 0), len(head))
        texts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip("\n")
    *texts, last = [text for text in (*texts, rest) if text.strip()] or ["…"]
    return [Reply(text, (), reply.private) for text in texts] + [
        Reply("…" if n else last, reply.buttons[n : n + max_buttons], reply.private)
        for n in range(0, len(reply.buttons) or 1, max_buttons)
    ]


def main() -> None:
    """Print a short conversation, with a new `ChatBot` for every line as if after a restart."""
    now = 0.0
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows redirects output in a code page.

    def bot() -> ChatBot:
        database = Path(folder) / "games.sqlite"
        return ChatBot(database, clock=lambda: now, new_game=lambda n: mk.Game(n, seed=7))

    def show(cause: str, reply: Reply | None) -> tuple[Button, ...]:
        assert reply is not None
        lines = [f"> {cause}", reply.text, *(f"  [{b.label}]" for b in reply.buttons), ""]
        print("\n".join(lines))
        return reply.buttons

    def say(name: str, text: str) -> tuple[Button, ...]:
        return show(f"{name}: {text}", bot().on_message("chat", name, name, text))

    def press(name: str, button: Button) -> tuple[Button, ...]:
        return show(f"{name}: [{button.label}]", bot().on_button("chat", name, button.data))

    with tempfile.TemporaryDirectory() as folder:
        say("Аня", "/join")
        say("Боря", "/join")
        (roll,) = say("Аня", "/play")
        press("Боря", roll)  # It is not his turn.
        builds = press("Аня", roll)
        press("Аня", roll)  # A double click.
        (end,) = press("Аня", builds[1])
        press("Аня", end)
        now += TURN_SECONDS
        show("Боря молчит две минуты", bot().on_timer()["chat"])
        say("Аня", "/table")


if __name__ == "__main__":
    main()
