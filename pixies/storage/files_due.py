"""Files that follow from a change. They wait in the database, and are written only once it is committed."""

import re
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection

from pixies.storage.files import DamageError, delete_file, write_safely
from scoring.text import Text

FOLDERS = ("examples", "taught", "deck")
_OWN = re.compile(rf"({'|'.join(FOLDERS)})/[^./\\:\0][^/\\:\0]{{0,200}}")


def is_own(path: object) -> bool:
    """A database may have come from anyone's archive, and must not lead out of its folder."""
    return isinstance(path, str) and bool(_OWN.fullmatch(path))


def files_in(home: Path, folders: Iterable[str] = FOLDERS) -> list[str]:
    paths = (f"{folder}/{path.name}" for folder in folders for path in (home / folder).glob("*") if path.is_file())
    return sorted(filter(is_own, paths))


def put(db: Connection, path: str, content: bytes | None) -> None:
    """`path` is within the data folder. With no content, the file is to be deleted."""
    if not is_own(path):
        raise DamageError(Text("That board is damaged; delete it, and take its photo again."))
    db.execute("REPLACE INTO files_due VALUES (?, ?)", (path, content))


def any_waiting(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM files_due").fetchone())


def waiting(db: Connection) -> dict[str, bytes | None]:
    return dict(db.execute("SELECT path, content FROM files_due ORDER BY rowid").fetchall())


def write_out(db: Connection, home: Path) -> None:
    for path, content in db.execute("SELECT path, CAST(content AS BLOB) FROM files_due ORDER BY rowid"):
        if is_own(path):
            delete_file(home / path) if content is None else write_safely(home / path, content)
    db.execute("DELETE FROM files_due")
