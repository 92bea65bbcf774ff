"""The SQLite file: its schema, its version, and what its faults mean to a player."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pixies.storage.files import StorageError, not_saved

#: Version 2 has the tables of version 1, and its sheets may hold the evidence of their photo.
SCHEMA_VERSION = 2
_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, players TEXT NOT NULL,
        flower_power INTEGER NOT NULL, little_giants INTEGER NOT NULL)""",
    """CREATE TABLE entries (
        id TEXT PRIMARY KEY, created TEXT NOT NULL, game_id TEXT REFERENCES games ON DELETE CASCADE,
        player TEXT, revision INTEGER NOT NULL, sheet TEXT NOT NULL)""",
    "CREATE INDEX entries_by_game ON entries (game_id)",
    """CREATE TABLE earlier_sheets (
        entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE, revision INTEGER NOT NULL,
        sheet TEXT NOT NULL, PRIMARY KEY (entry_id, revision))""",
    """CREATE TABLE crops (
        entry_id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE, photo_id TEXT NOT NULL,
        name TEXT NOT NULL, image BLOB NOT NULL, PRIMARY KEY (entry_id, photo_id, name))""",
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Database:
    """Each transaction has its own connection, so threads and processes can share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.transaction() as connection:
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self.damaged()
            is_current = _version(connection) == SCHEMA_VERSION
        if not is_current:
            with self.transaction(write=True) as connection:
                if _version(connection) == 0:  # another phone may have been first
                    for statement in _SCHEMA:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def damaged(self) -> StorageError:
        return StorageError(
            f"The database {self.path} is damaged and was left as it is; "
            "restore a backup, or move it away to start afresh."
        )

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=15, isolation_level=None)) as connection:
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                self._check_version(connection)
                yield connection
                connection.execute("COMMIT")  # on any error, closing rolls back instead
        except OSError as error:
            raise not_saved(self.path, error.strerror) from None
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise self.damaged() from error
            raise not_saved(self.path, error) from None

    def _check_version(self, connection: sqlite3.Connection) -> None:
        version = _version(connection)
        if version > SCHEMA_VERSION:
            raise StorageError(
                f"The database {self.path} is from a newer version and was left as it is; update Pixies Scorer."
            )
        if version < 0 or (version == 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise self.damaged()


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])
