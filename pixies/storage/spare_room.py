"""Deleting from a database takes disk space first, for its rollback journal. A file keeps that space free."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pixies.storage.files import make_private_folder, not_saved

#: The journal holds at most the whole database, or twice what goes, such as one game.
_MOST_BYTES, _STEP_BYTES = 32_000_000, 1_000_000
_lock = threading.RLock()


class SpareRoom:
    def __init__(self, home: Path) -> None:
        self._path = home / "spare-room"

    def keep_for(self, database: Path) -> None:
        """Raises `StorageError`, so that nothing is added which could not be deleted again."""
        wanted = min(_MOST_BYTES, _size(database) + _STEP_BYTES // 2)
        if _size(self._path) >= wanted:
            return
        try:
            make_private_folder(self._path.parent)
            self._path.touch(0o600)
            with _lock, self._path.open("ab") as file:
                while file.tell() < wanted:
                    file.write(os.urandom(_STEP_BYTES))  # some disks store zeros in no space
        except OSError as error:
            raise not_saved(database, error.strerror) from None

    @contextmanager
    def given_up(self) -> Iterator[None]:
        with _lock:
            with suppress(OSError):
                self._path.unlink()
            yield


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0
