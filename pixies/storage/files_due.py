"""Files that follow from a change. They wait in the database, and are written only once it is committed."""

from pathlib import Path
from sqlite3 import Connection

from pixies.storage.files import delete_file, write_safely


def put(db: Connection, path: str, content: bytes | None) -> None:
    """`path` is within the data folder. With no content, the file is to be deleted."""
    db.execute("REPLACE INTO files_due VALUES (?, ?)", (path, content))


def waiting(db: Connection) -> dict[str, bytes | None]:
    return dict(db.execute("SELECT path, content FROM files_due ORDER BY rowid").fetchall())


def write_out(db: Connection, home: Path) -> None:
    for path, content in waiting(db).items():
        delete_file(home / path) if content is None else write_safely(home / path, content)
    db.execute("DELETE FROM files_due")
