"""Deleting from a database takes disk space first, for its rollback journal. A file keeps that space free."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pixies.storage.files import StorageError, make_private_folder, not_saved

#: The journal holds at most the whole database, or twice what goes, such as one game.
_MOST_BYTES, _STEP_BYTES = 32_000_000, 1_000_000


class SpareRoom:
    """A server's groups share one, so it is kept large enough for the largest of their databases.

    `databases` is the pattern of their paths in the `home` folder.
    """

    def __init__(self, home: Path, databases: str) -> None:
        self._home, self._databases, self._path = home, databases, home / "spare-room"
        self._largest_database: int | None = None
        self._turns = threading.Condition()
        self._filling = threading.Lock()
        self._adding = self._waiting_to_delete = 0

    def keep_for(self, database: Path, size: int = 0) -> None:
        """`size` is what the database is about to have. Raises `StorageError` if it could not be deleted from again."""
        with self._filling:
            if self._largest_database is None:
                self._largest_database = _size_of_the_largest(self._home.glob(self._databases))
            try:
                self._fill(max(self._largest_database, size))
            except OSError as error:
                raise not_saved(database, error.strerror) from None
            self._largest_database = max(self._largest_database, size)

    def _fill(self, database_size: int) -> None:
        wanted = min(_MOST_BYTES, database_size + _STEP_BYTES // 2)
        if _size_of_the_largest([self._path]) < wanted:
            make_private_folder(self._home)
            self._path.touch(0o600)
            with self._path.open("ab") as file:
                while file.tell() < wanted:
                    file.write(os.urandom(_STEP_BYTES))  # some disks store zeros in no space

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Wraps a change that adds. Any number may run at once, but none while the room is lent."""
        with self._turns:
            self._turns.wait_for(lambda: not self._waiting_to_delete)
            self._adding += 1
        try:
            yield
        finally:
            with self._turns:
                self._adding -= 1
                self._turns.notify_all()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Wraps a change that deletes. It runs alone, and the room is taken back before another can use it up."""
        with self._turns:
            self._waiting_to_delete += 1
            self._turns.wait_for(lambda: not self._adding)
            try:
                with suppress(OSError):
                    self._path.unlink()
                yield
            finally:
                self._largest_database = None
                with suppress(StorageError):
                    self.keep_for(self._path)
                self._waiting_to_delete -= 1
                self._turns.notify_all()


def _size_of_the_largest(files: Iterable[Path]) -> int:
    largest = 0
    for file in files:
        with suppress(OSError):
            largest = max(largest, file.stat().st_size)
    return largest
