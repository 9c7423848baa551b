"""The skeleton of a chat bot: a message or a button comes in, and text and buttons go out.

To put it on a chat service, call `ChatBot.on_message` and `ChatBot.on_button` from the service's
handlers and `ChatBot.on_timer` every few seconds, and send the replies as plain text, with no
markup mode. Everything is kept in SQLite, so the program may restart between any two calls.

Run this file to see a short conversation.
"""

import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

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
    },
}

SCHEMA = """
CREATE TABLE IF NOT EXISTS waiting (chat TEXT, user TEXT, name TEXT, PRIMARY KEY (chat, user));
CREATE TABLE IF NOT EXISTS games (chat TEXT PRIMARY KEY, save TEXT, deadline REAL);
"""


class Button(NamedTuple):
    """A button. Its `data`, at most 64 bytes, comes back to `ChatBot.on_button`."""

    label: str
    data: str


class Reply(NamedTuple):
    """A message to send. A `private` one is only for whoever pressed the button."""

    text: str
    buttons: tuple[Button, ...] = ()
    private: bool = False


class ChatBot:
    """Runs one game in each chat.

    Args:
        database: The SQLite file. Its saves hold the seeds, so keep it from the players.
        lang: ``"ru"`` or ``"en"``.
        clock: Returns the time in seconds, and must keep counting across restarts.
        new_game: Makes a game for so many players.
    """

    def __init__(
        self,
        database: Path,
        lang: str = "ru",
        clock: Callable[[], float] = time.time,
        new_game: Callable[[int], mk.Game] = mk.Game,
    ) -> None:
        self._database, self._clock, self._new_game = database, clock, new_game
        self._lang, self._words = lang, WORDS[lang]
        with self._transaction() as db:
            db.executescript(SCHEMA)

    def on_message(self, chat: str, user: str, name: str, text: str) -> Reply | None:
        """Answer a command. Other talk in the chat gets no reply."""
        if not text.startswith("/"):
            return None
        with self._transaction() as db:
            game = _load(db, chat)
            match text.split()[0], game:
                case "/join", None:
                    return self._join(db, chat, user, name)
                case "/play", None:
                    return self._start(db, chat)
                case "/table" | "/stop", None:
                    return Reply(self._words["no_game"])
                case "/join" | "/play", _:
                    return Reply(self._words["running"])
                case "/table", mk.Game() as game:
                    table = display.describe(game.state, lang=self._lang, names=_names(game))
                    return Reply(table, self._buttons(game))
                case "/stop", mk.Game() as game:
                    if user not in _users(game):
                        return Reply(self._words["stranger"])
                    db.execute("DELETE FROM games WHERE chat = ?", (chat,))
                    return Reply(self._words["stopped"])
            return Reply(self._words["help"])

    def on_button(self, chat: str, user: str, data: str) -> Reply:
        """Play a button's action, unless it is stale, pressed twice or someone else's."""
        step, _, action = data.partition(":")
        if len(data) > 64 or not step.isdecimal():
            return Reply(self._words["bad_button"], private=True)
        with self._transaction() as db:
            game = _load(db, chat)
            if game is None or user not in _users(game):
                return Reply(self._words["stranger" if game else "no_game"], private=True)
            try:
                events = game.play(action, seat=_users(game).index(user), step=int(step))
            except mk.IllegalActionError as error:
                why = display.describe(error.refusal, game.rules, self._lang, _names(game))
                return Reply(why, private=True)
            self._store(db, chat, game)
            return self._report(game, events)

    def on_timer(self) -> dict[str, Reply]:
        """Have a bot finish the turn of everyone whose time is up. Return the replies by chat."""
        stand_in = bots.get("greedy")
        replies = {}
        with self._transaction() as db:
            late = db.execute("SELECT chat, save FROM games WHERE deadline <= ?", (self._clock(),))
            for chat, save in late.fetchall():
                game = mk.loads(save)
                turn, rng = game.turns, random.Random()
                events: list[mk.Event] = []
                while game.turns == turn and not game.state.is_over:
                    events += game.play(stand_in(game.state, rng))
                self._store(db, chat, game)
                replies[chat] = self._report(game, events, self._words["late"])
        return replies

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        """Lock before reading, so that two workers given the same click cannot both play it."""
        with closing(sqlite3.connect(self._database, timeout=30)) as db, db:
            db.execute("BEGIN IMMEDIATE")
            yield db

    def _join(self, db: sqlite3.Connection, chat: str, user: str, name: str) -> Reply:
        waiting = _waiting(db, chat)
        if user not in waiting:
            if len(waiting) == mk.MAX_PLAYERS:
                return Reply(self._words["full"])
            waiting[user] = display.player_name(0, names=[name[:MAX_NAME]])
            db.execute("INSERT INTO waiting VALUES (?, ?, ?)", (chat, user, waiting[user]))
        return Reply(self._words["seated"].format(names=", ".join(waiting.values())))

    def _start(self, db: sqlite3.Connection, chat: str) -> Reply:
        waiting = _waiting(db, chat)
        if len(waiting) < mk.MIN_PLAYERS:
            return Reply(self._words["too_few"])
        game = self._new_game(len(waiting))
        game.tags.update(users=json.dumps([*waiting]), names=json.dumps([*waiting.values()]))
        db.execute("DELETE FROM waiting WHERE chat = ?", (chat,))
        self._store(db, chat, game)
        return self._report(game, ())

    def _store(self, db: sqlite3.Connection, chat: str, game: mk.Game) -> None:
        if game.state.is_over:
            db.execute("DELETE FROM games WHERE chat = ?", (chat,))
        else:
            deadline = self._clock() + TURN_SECONDS
            db.execute("REPLACE INTO games VALUES (?, ?, ?)", (chat, mk.dumps(game), deadline))

    def _report(self, game: mk.Game, events: Iterable[mk.Event], *preface: str) -> Reply:
        state, names = game.state, _names(game)
        lines = [*preface, *(display.describe(e, game.rules, self._lang, names) for e in events)]
        if not state.is_over:
            purses = (f"{name}: {coins}" for name, coins in zip(names, state.coins, strict=True))
            lines += [f"💰 {', '.join(purses)}", display.prompt(state, self._lang, names)]
        return Reply("\n".join(lines), self._buttons(game))

    def _buttons(self, game: mk.Game) -> tuple[Button, ...]:
        buttons = []
        for action in game.legal_actions:
            label = display.label(action, game.rules, self._lang, _names(game))
            if isinstance(action, mk.Build):
                label += f" ({mk.price(game.state, action.card)})"
            buttons.append(Button(label, f"{game.step}:{action}"))
        return tuple(buttons)


def _waiting(db: sqlite3.Connection, chat: str) -> dict[str, str]:
    return dict(db.execute("SELECT user, name FROM waiting WHERE chat = ? ORDER BY rowid", (chat,)))


def _load(db: sqlite3.Connection, chat: str) -> mk.Game | None:
    row = db.execute("SELECT save FROM games WHERE chat = ?", (chat,)).fetchone()
    return mk.loads(row[0]) if row else None


def _users(game: mk.Game) -> list[str]:
    return list(json.loads(game.tags["users"]))


def _names(game: mk.Game) -> list[str]:
    return list(json.loads(game.tags["names"]))


def main() -> None:
    """Print a short conversation, with a new `ChatBot` for every line as if after a restart."""
    now = 0.0

    def bot() -> ChatBot:
        database = Path(folder) / "games.sqlite"
        return ChatBot(database, clock=lambda: now, new_game=lambda n: mk.Game(n, seed=7))

    def show(cause: str, reply: Reply | None) -> tuple[Button, ...]:
        assert reply is not None
        print(f"> {cause}", reply.text, *(f"  [{b.label}]" for b in reply.buttons), "", sep="\n")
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
