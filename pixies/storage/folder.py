"""One data folder: this computer's, or one group's on a public server."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from pixies.storage import deleted, files_due
from pixies.storage.database import Database
from pixies.storage.files import REPLACED, StorageError
from pixies.storage.leftovers import clear_leftovers
from pixies.storage.spare_room import SpareRoom

DATABASE = "games.sqlite3"
#: A public server has a data folder for each group, with one more file.
GROUPS, GROUP_ID, ACCESS = "groups", "[0-9a-f]{24}", "group.json"
SERVER = "server.json"


class DataFolder:
    """Nothing is made on disk until something is stored."""

    def __init__(self, path: Path, spare_room: SpareRoom | None = None) -> None:
        """A server's groups share one `spare_room`."""
        self.path, self._spare_room = path, spare_room or SpareRoom(path)
        self.database = Database(path / DATABASE)
        self._timer: threading.Timer | None = None

    @contextmanager
    def change(self, adds: bool = True) -> Iterator[Connection]:
        """The one way in for writing. A change that only deletes works on a full disk too."""
        if adds:
            self._keep_room()
        with nullcontext() if adds else self._spare_room.given_up():
            with self.database.transaction(write=True) as db:
                earlier = files_due.last_put(db)
                yield db
                own, seconds_left = files_due.folders_waiting(db, earlier), deleted.lately(db).values()
            self._finish_deleting_in(seconds_left)
            if not adds:
                clear_leftovers(self.path)
            self.write_files_due(own)

    def _keep_room(self) -> None:
        try:
            self._spare_room.keep_for(self.database.path)
        except StorageError:
            self.finish_deleting(at_once=True)
            self._spare_room.keep_for(self.database.path)

    def finish_deleting(self, at_once: bool = False) -> None:
        """What can no longer be undone, or all that was deleted where its room is needed `at_once`."""
        with self.database.transaction() as db:
            lately = deleted.lately(db)
        if due := [subject for subject, seconds in lately.items() if at_once or seconds <= 0]:
            with self.change(adds=False) as db:
                deleted.for_good(db, due)
        else:
            self._finish_deleting_in(lately.values())

    def _finish_deleting_in(self, seconds: Collection[float]) -> None:
        def finish() -> None:
            self._timer = None
            with suppress(StorageError):
                self.finish_deleting()

        if seconds and not self._timer:
            self._timer = timer = threading.Timer(min(seconds), finish)
            timer.daemon = True
            timer.start()

    def write_files_due(self, needed: Collection[str] = files_due.FOLDERS) -> None:
        """Those that cannot be written wait for the next try, and raise `StorageError` in a `needed` folder."""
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
            with suppress(OSError):  # a journal comes and goes
                size += path.stat().st_size * (path.parent.name != REPLACED)
        return size


@cache
def data_folder(path: Path) -> DataFolder:
    """One for each path, so that its writers queue up, and its database is checked once."""
    return DataFolder(path)
