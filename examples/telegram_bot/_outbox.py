"""What a chat has yet to be told. It is in the database, so an outage or a restart loses none."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from chat_bot import Button

from telegram_bot.host import EXPIRY_SECONDS

FIRST_WAIT = 60

_SCHEMA = "CREATE TABLE IF NOT EXISTS outbox (chat TEXT, letter TEXT, since REAL, due REAL)"


class QueuedMessage(NamedTuple):
    """A message, or a picture with the `text` to send if it cannot be shown."""

    text: str
    svg: str = ""
    buttons: tuple[Button, ...] = ()
    is_status: bool = False
    continues: bool = False
    is_news: bool = False

    @property
    def is_table(self) -> bool:
        """Whether it only shows how things stand: a table's picture, its buttons, or a lobby."""
        return bool(self.text and (self.svg or (self.buttons and not self.is_news)))


class Outbox:
    """A queue of messages for each chat."""

    def __init__(self, database: Path, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock
        self._sql(_SCHEMA)

    def add(self, chat: str, queued: QueuedMessage) -> int:
        """Put a message behind the chat's others, and return its number.

        A table replaces any like it that is still waiting.
        """
        row = chat, json.dumps(queued), self._clock()
        self._sql("INSERT INTO outbox VALUES (?, ?, ?, 0)", *row)
        *older, (number, _) = self.waiting(chat).items()
        for old_number, old in older:  # After the insert, so that SQLite reuses no number.
            if queued.is_table and old.is_table and old.is_status == queued.is_status:
                self.remove(old_number)
        return number

    def waiting(self, chat: str) -> dict[int, QueuedMessage]:
        """Return a chat's messages in order, by number."""
        rows = self._sql("SELECT rowid, letter FROM outbox WHERE chat = ? ORDER BY rowid", chat)
        waiting = {number: QueuedMessage(*json.loads(data)) for number, data in rows}
        return {
            number: queued._replace(buttons=tuple(map(Button._make, queued.buttons)))
            for number, queued in waiting.items()
        }

    def remove(self, number: int) -> None:
        """Forget a message that has been delivered."""
        self._sql("DELETE FROM outbox WHERE rowid = ?", number)

    def postpone(self, chat: str) -> bool:
        """Double the wait for a chat that refuses messages. Once they expire, delete them instead.

        Return whether they are kept.
        """
        now = self._clock()
        ((since,),) = self._sql(
            "SELECT ifnull(min(since), ?) FROM outbox WHERE chat = ?", now, chat
        )
        if now >= since + EXPIRY_SECONDS:
            self._sql("DELETE FROM outbox WHERE chat = ?", chat)
            return False
        due = min(now + (now - since) + FIRST_WAIT, since + EXPIRY_SECONDS)
        self._sql("UPDATE outbox SET due = ? WHERE chat = ?", due, chat)
        return True

    def chats(self) -> dict[str, bool]:
        """Return the chats that have messages, and whether it is time to try each again."""
        return dict(self._sql("SELECT chat, max(due) <= ? FROM outbox GROUP BY 1", self._clock()))

    def rename_chat(self, old: str, new: str) -> None:
        """Follow a chat to its new id."""
        self._sql("UPDATE outbox SET chat = ?, due = 0 WHERE chat = ?", new, old)

    def _sql(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self._database, timeout=30)) as db, db:
            return db.execute(statement, values).fetchall()
