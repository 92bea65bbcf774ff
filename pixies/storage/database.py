"""The SQLite file: opening it, bringing it up to date, and what its faults mean to a player."""

import errno
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

from msgspec import DecodeError

from pixies.storage import news, schema
from pixies.storage.files import REPLACED, DamageError, NewerError, make_private_folder, not_saved, writing_safely
from pixies.storage.upgrades import to_the_gallery
from pixies.storage.upgrades.versions import bring_up_to_date
from scoring.text import Text

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_GIVES_SPACE_BACK = 1  # auto_vacuum = FULL


class Database:
    """Each transaction has its own connection, so threads and processes can share the file.

    The file is made by the first write. Until then, reading sees an empty database.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._checked = False
        self._writer = threading.Lock()  # SQLite's own waiting is by polling

    def exists(self) -> bool:
        with suppress(OSError):
            return self.path.exists()
        return True  # opening it will say what is wrong

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        if not (write or self.exists() or to_the_gallery.has_files(self.path.parent)):
            with blank_database() as connection:
                yield connection
            return
        with self._faults_explained(), self._writer if write else nullcontext(), self._connection() as connection:
            if not self._checked:
                self._check_pages(connection)
            if self._version(connection) != schema.VERSION:
                self._migrate(connection)
            self._checked = True
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            if write:
                connection.execute("UPDATE changes SET count = count + 1")
            connection.execute("COMMIT")  # on any error, closing rolls back instead
        if write:
            news.announce(self.path)

    @contextmanager
    def copied_to(self, target: Path) -> Iterator[None]:
        """Copies the database in the version that it has. No change can be committed inside the `with` block."""
        with self._faults_explained(), _connect(self.path) if self.exists() else blank_database() as connection:
            connection.execute("BEGIN")
            self._check_pages(connection)
            self._version(connection)
            _copy(connection, target)
            yield

    def check(self) -> None:
        """Raises `DamageError`, also for damage that came after it was first opened."""
        self._checked = False
        self.change_count()

    def change_count(self) -> int:
        """Gives a number that changes with every commit, by any process."""
        if not self.exists():
            return 0
        with self.transaction() as connection:
            return int(connection.execute("SELECT count FROM changes").fetchone()[0])

    def _connection(self) -> closing[sqlite3.Connection]:
        if not self.exists():
            make_private_folder(self.path.parent)
            self.path.touch(0o600)
        return _connect(self.path)

    def _check_pages(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self._damaged()

    def _damaged(self) -> DamageError:
        return DamageError(
            Text(
                "The database {path} is damaged and was left as it is; "
                "restore a backup, or move it away to start afresh.",
                path=self.path,
            )
        )

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except DecodeError as error:
            raise self._damaged() from error
        except OSError as error:
            raise not_saved(self.path, error.strerror) from None
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGE:
                raise self._damaged() from error
            raise not_saved(self.path, _reason(error)) from None

    def _version(self, connection: sqlite3.Connection) -> int:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = connection.execute(query).fetchone()
        if version > schema.VERSION:
            raise NewerError(
                Text(
                    "The database {path} is from a newer version and was left as it is; update Pixies Scorer.",
                    path=self.path,
                )
            )
        if version < 0 or (version == 0 and tables):
            raise self._damaged()
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        if (version := self._version(connection)) != schema.VERSION:  # another process may have been first
            if version:
                kept = self.path.parent / REPLACED / f"{self.path.stem}-version-{version}{self.path.suffix}"
                with writing_safely(kept) as file, _connect(self.path) as reader:
                    _copy(reader, Path(file.name))
            bring_up_to_date(connection, version, self.path.parent)
        connection.execute("COMMIT")
        connection.execute(f"PRAGMA auto_vacuum = {_GIVES_SPACE_BACK}")
        connection.execute("VACUUM")


@contextmanager
def blank_database() -> Iterator[sqlite3.Connection]:
    """Gives an empty database in memory."""
    with _connect(":memory:") as connection:
        connection.executescript(schema.TABLES)
        yield connection


def size_of(connection: sqlite3.Connection) -> int:
    """Gives the size in bytes, with the changes that are not committed yet."""
    return int(
        connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    )


def _copy(connection: sqlite3.Connection, target: Path) -> None:
    """Copies through SQLite, since closing the file in any other way would drop this process's locks on it."""
    try:
        with _connect(target) as copy:
            connection.backup(copy)
    except sqlite3.OperationalError as error:
        raise not_saved(target.parent, _reason(error)) from None


def _reason(error: sqlite3.Error) -> str:
    """Words a full disk as the system does, so that `not_saved` knows it."""
    return os.strerror(errno.ENOSPC) if error.sqlite_errorcode == sqlite3.SQLITE_FULL else str(error)


def _connect(path: Path | str) -> closing[sqlite3.Connection]:
    connection = sqlite3.connect(path, timeout=15, isolation_level=None)
    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    return closing(connection)
