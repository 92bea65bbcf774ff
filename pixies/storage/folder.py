"""One data folder: this computer's, or one group's on a public server."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from pixies.storage import files_due
from pixies.storage.database import Database
from pixies.storage.files import StorageError
from pixies.storage.spare_room import SpareRoom

DATABASE = "games.sqlite3"


class DataFolder:
    """Nothing is made on disk until something is stored."""

    def __init__(self, path: Path, spare_room: SpareRoom | None = None) -> None:
        """A server's groups share one `spare_room`."""
        self.path, self._spare_room = path, spare_room or SpareRoom(path)
        self.database = Database(path / DATABASE)

    @contextmanager
    def change(self, adds: bool = True) -> Iterator[Connection]:
        """The one way in for writing. A change that only deletes works on a full disk too."""
        if adds:
            self._spare_room.keep_for(self.database.path)
        with nullcontext() if adds else self._spare_room.given_up():
            with self.database.transaction(write=True) as db:
                yield db
                are_due = files_due.any_waiting(db)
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
