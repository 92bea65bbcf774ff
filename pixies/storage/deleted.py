"""What was deleted, and can still be had back. To every other query these games and seats do not exist."""

import time
from sqlite3 import Connection

from pixies.storage import avatars, unreachable

#: A game or a single board is really gone after this. A removed player's seats stay for as long as their game.
UNDO_SECONDS = 300
IDS = "(SELECT id FROM deleted)"


def add(db: Connection, subject: str, for_a_while: bool = True) -> None:
    db.execute("INSERT OR IGNORE INTO deleted VALUES (?, ?)", (subject, time.time() if for_a_while else None))


def take_back(db: Connection, subject: str) -> bool:
    return bool(db.execute("DELETE FROM deleted WHERE id = ?", (subject,)).rowcount)


def holds(db: Connection, subject: str) -> bool:
    return db.execute("SELECT 1 FROM deleted WHERE id = ?", (subject,)).fetchone() is not None


def lately(db: Connection) -> dict[str, float]:
    """Gives the games and single boards, the latest first, each with the seconds that it has left."""
    rows = db.execute("SELECT id, at FROM deleted WHERE at NOT NULL ORDER BY at DESC")
    return {subject: at + UNDO_SECONDS - time.time() for subject, at in rows}


def for_good(db: Connection, subjects: list[str]) -> None:
    for table in ("games", "seats"):
        db.executemany(f"DELETE FROM {table} WHERE id = ? AND id IN {IDS}", [(subject,) for subject in subjects])
    unreachable.delete_rows(db)
    avatars.forget(db, [key for (key,) in db.execute("SELECT key FROM looks")])
    db.execute("DELETE FROM deleted WHERE id NOT IN (SELECT id FROM games UNION SELECT id FROM seats)")
