"""Files that follow from a change. They wait in the database, and are written only once it is committed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from stat import S_ISREG

from pixies.storage.files import DamageError, delete_file, write_safely
from pixies.storage.upgrades import old_files
from pixies.storage.zipped import is_the_systems
from scoring.text import Text

FOLDERS = ("examples", old_files.TAUGHT_FOLDER, "deck")
_STORABLE = re.compile(rf"({'|'.join(FOLDERS)})/[^./\\:\0\ud800-\udfff][^/\\:\0\ud800-\udfff]{{0,200}}")
#: This is half of what a row of the database can hold.
_MOST_BYTES = 500_000_000


def is_storable(path: object) -> bool:
    """Says whether a path stays in the folders of files. A database from someone's archive may hold any path."""
    return isinstance(path, str) and bool(_STORABLE.fullmatch(path)) and not is_the_systems(path)


def files_in(home: Path, folders: Iterable[str] = FOLDERS) -> list[str]:
    return [path for path, is_taken in _entries(home, folders) if is_taken]


def strays_in(home: Path) -> list[str]:
    """Lists what cannot be stored: a folder, a vast file, or a name that some system refuses."""
    return [path for path, is_taken in _entries(home, FOLDERS) if not (is_taken or is_the_systems(path))]


def _entries(home: Path, folders: Iterable[str]) -> Iterator[tuple[str, bool]]:
    for folder in sorted(folders):
        for entry in sorted((home / folder).glob("*")):
            with suppress(FileNotFoundError):
                path, status = f"{folder}/{entry.name}", entry.stat()
                yield path, is_storable(path) and S_ISREG(status.st_mode) and status.st_size <= _MOST_BYTES


def put(db: Connection, path: str, content: bytes | None) -> None:
    """`path` is within the data folder. With no content, the file is to be deleted."""
    if not is_storable(path):
        raise DamageError(Text("That board is damaged; delete it, and take its photo again."))
    db.execute("REPLACE INTO files_due VALUES (?, ?)", (path, content))


def last_put(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(rowid), 0) FROM files_due").fetchone()[0])


def folders_waiting(db: Connection, put_after: int = 0) -> list[str]:
    paths = db.execute("SELECT path FROM files_due WHERE rowid > ?", (put_after,))
    return sorted({path.partition("/")[0] for (path,) in paths})


def waiting(db: Connection) -> dict[str, bytes | None]:
    return dict(db.execute("SELECT path, content FROM files_due ORDER BY rowid").fetchall())


def write_out(db: Connection, home: Path, folder: str = "") -> None:
    within = "FROM files_due WHERE path LIKE ? || '%'"
    for path, content in db.execute(f"SELECT path, CAST(content AS BLOB) {within} ORDER BY rowid", (folder,)):
        if is_storable(path):
            delete_file(home / path) if content is None else write_safely(home / path, content)
    db.execute(f"DELETE {within}", (folder,))
