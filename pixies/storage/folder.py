"""One data folder: this computer's, or one group's on a public server."""

from contextlib import suppress
from pathlib import Path

from pixies.storage.database import Database
from pixies.storage.examples import Examples
from pixies.storage.taught import Taught


class DataFolder:
    """Nothing is made on disk until something is stored."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path / "games.sqlite3")
        self.taught = Taught(path)
        self.examples = Examples(path)

    def size(self) -> int:
        size = 0
        for path in self.path.rglob("*"):
            with suppress(OSError):  # a journal comes and goes
                size += path.stat().st_size
        return size
