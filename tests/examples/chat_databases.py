"""Making and looking into the chat bots' databases."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path


def sql(database, statement, *values):
    with closing(sqlite3.connect(database, timeout=0)) as db, db:
        return db.execute(statement, values).fetchall()


def released_database(database, file="40db992/chat_database.json"):
    """Restore a database that a release wrote, and return what that release showed for it."""
    path = Path(__file__).parents[1] / "data" / "release" / file
    recorded = json.loads(path.read_text("utf-8"))
    with closing(sqlite3.connect(database)) as db:
        db.executescript("\n".join(recorded["sql"]))
    return recorded
