"""One data folder: this computer's, or one group's on a public server."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from pixies.storage import deleted, files_due
from pixies.storage.database import Database, size_of
from pixies.storage.files import DATABASE, REPLACED, GoneError, StorageError
from pixies.storage.leftovers import clear_leftovers
from pixies.storage.spare_room import SpareRoom

#: A public server has a data folder for each group, with one more file.
GROUPS, GROUP_ID, ACCESS = "groups", "[0-9a-f]{24}", "group.json"
SERVER = "server.json"
_RETRY_SECONDS = 60


class DataFolder:
    """Nothing is made on disk until something is stored."""

    def __init__(self, path: Path, spare_room: SpareRoom | None = None) -> None:
        """A server's groups share one `spare_room`."""
        self.path, self._spare_room = path, spare_room or SpareRoom(path, DATABASE)
        self.database = Database(path / DATABASE)
        self._timer: threading.Timer | None = None

    @contextmanager
    def change(self, adds: bool = True) -> Iterator[Connection]:
        """Every write goes through this transaction. A change that only deletes works on a full disk too."""
        existed = self.path.is_dir()
        if adds:
            self._keep_room()
        with self._spare_room.kept() if adds else self._spare_room.lent():
            if existed and not self.path.is_dir():  # its group was deleted while this change waited
                raise GoneError
            with self.database.transaction(write=True) as db:
                earlier = files_due.last_put(db)
                yield db
                if adds:
                    self._spare_room.keep_for(self.database.path, size_of(db))
                waiting, seconds_left = files_due.folders_waiting(db, earlier), deleted.lately(db).values()
            self.set_timer_for_deleting(seconds_left)
            if not adds:
                clear_leftovers(self.path)
            self.write_files_due(waiting)

    def _keep_room(self) -> None:
        try:
            with self._spare_room.kept():
                self._spare_room.keep_for(self.database.path)
        except StorageError:
            if not self.finish_deleting(at_once=True):
                raise

    def finish_deleting(self, at_once: bool = False) -> bool:
        """Deletes for good what can no longer be undone, or everything deleted if `at_once`.

        Says whether anything went.
        """
        with self.database.transaction() as db:
            lately = deleted.lately(db)
        due = [subject for subject, seconds in lately.items() if at_once or seconds <= 0]
        for subject in due:  # one by one, as the spare room may not suffice for all
            with self.change(adds=False) as db:
                deleted.for_good(db, [subject])
        if not due:
            self.set_timer_for_deleting(lately.values())
        return bool(due)

    def set_timer_for_deleting(self, seconds: Collection[float]) -> None:
        """Calls `finish_deleting` once the shortest of these times is up."""

        def finish() -> None:
            self._timer = None
            try:
                self.finish_deleting()
            except (StorageError, GoneError):
                self.set_timer_for_deleting([_RETRY_SECONDS])

        if seconds and not self._timer:
            self._timer = timer = threading.Timer(min(seconds), finish)
            timer.daemon = True
            timer.start()

    def write_files_due(self, needed: Collection[str] = files_due.FOLDERS) -> None:
        """Writes the waiting files.

        One that fails waits for the next try, and raises `StorageError` if it is `needed`.
        """
        with self.database.transaction() as db:
            folders, problems = files_due.folders_waiting(db), []
        for folder in folders:
            try:
                with self.database.transaction(write=True) as db:
                    files_due.write_out(db, self.path, folder)
            except StorageError as error:
                problems += [error] * (folder in needed)
        if problems:
            raise problems[0]

    def size(self) -> int:
        size = 0
        for path in self.path.rglob("*"):
            with suppress(OSError):  # SQLite's journal file may vanish meanwhile
                size += path.stat().st_size * (path.parent.name != REPLACED)
        return size


@cache
def data_folder(path: Path) -> DataFolder:
    """Gives one object for each path, so that its writers queue up and its database is checked once."""
    return DataFolder(path)
