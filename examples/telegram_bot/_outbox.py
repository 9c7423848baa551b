"""What a chat has yet to be told. It is in the database, so an outage or a restart loses none."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from chat_bot import Button

FIRST_WAIT = 60

_SCHEMA = "CREATE TABLE IF NOT EXISTS outbox (chat TEXT, letter TEXT, since REAL, due REAL)"


class Letter(NamedTuple):
    """A message, or a picture with the `text` to send if it cannot be shown."""

    text: str
    svg: str = ""
    buttons: tuple[Button, ...] = ()
    is_status: bool = False
    continues: bool = False
    is_news: bool = False


class Outbox:
    """A queue of letters for each chat."""

    def __init__(self, database: Path, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._sql(_SCHEMA)

    def add(self, chat: str, letter: Letter) -> None:
        """Put a letter behind the chat's others."""
        self._sql("INSERT INTO outbox VALUES (?, ?, ?, 0)", chat, json.dumps(letter), self._clock())

    def letters(self, chat: str) -> dict[int, Letter]:
        """Return a chat's letters in order, by number."""
        rows = self._sql("SELECT rowid, letter FROM outbox WHERE chat = ? ORDER BY rowid", chat)
        letters = {number: Letter(*json.loads(data)) for number, data in rows}
        return {
            number: letter._replace(buttons=tuple(map(Button._make, letter.buttons)))
            for number, letter in letters.items()
        }

    def remove(self, number: int) -> None:
        """Forget a letter that has been delivered."""
        self._sql("DELETE FROM outbox WHERE rowid = ?", number)

    def postpone(self, chat: str) -> None:
        """Leave a chat that refuses letters alone, for longer each time."""
        now = self._clock()
        self._sql("UPDATE outbox SET due = ? - since WHERE chat = ?", 2 * now + FIRST_WAIT, chat)

    def chats(self) -> dict[str, bool]:
        """Return the chats that have letters, and whether it is time to try each again."""
        return dict(self._sql("SELECT chat, max(due) <= ? FROM outbox GROUP BY 1", self._clock()))

    def rename_chat(self, old: str, new: str) -> None:
        """Follow a chat to its new id."""
        self._sql("UPDATE outbox SET chat = ?, due = 0 WHERE chat = ?", new, old)

    def _sql(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self._database, timeout=30)) as db, db:
            return db.execute(statement, values).fetchall()
