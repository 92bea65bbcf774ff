"""One data folder: this computer's, or one group's on a public server."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from pixies.storage import files_due
from pixies.storage.database import Database
from pixies.storage.files import StorageError


class DataFolder:
    """Nothing is made on disk until something is stored."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path / "games.sqlite3")

    @contextmanager
    def change(self) -> Iterator[Connection]:
        """The one way in for writing."""
        with self.database.transaction(write=True) as db:
            yield db
            are_due = files_due.waiting(db)
        if are_due:
            self.write_files_due()

    def write_files_due(self) -> None:
        """Those that cannot be written stay in the database, and the next change tries again."""
        with suppress(StorageError), self.database.transaction(write=True) as db:
            files_due.write_out(db, self.path)

    def size(self) -> int:
        size = 0
        for path in self.path.rglob("*"):
            with suppress(OSError):  # a journal comes and goes
                size += path.stat().st_size
        return size


@cache
def data_folder(path: Path) -> DataFolder:
    """One for each path, so that its writers queue up, and its database is checked once."""
    return DataFolder(path)
