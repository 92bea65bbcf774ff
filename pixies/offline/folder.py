"""The data folder of a phone alone. It lies in memory, and `stored.js` makes each change to it last."""

from collections.abc import Collection
from pathlib import Path

from pixies.storage.files import DATABASE, REPLACED
from pixies.storage.folder import DataFolder
from pixies.storage.spare_room import SpareRoom


class _KeptByTheBrowser(SpareRoom):
    def keep_for(self, database: Path, size: int = 0) -> None:
        """It is the browser's storage that fills up, so `stored.js` keeps the spare room there."""


class PhoneFolder(DataFolder):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _KeptByTheBrowser(path, DATABASE))

    def set_timer_for_deleting(self, seconds: Collection[float]) -> None:
        """A timer needs a thread. The first screen after that time finishes the deleting."""

    def replaced_archives(self) -> list[Path]:
        """Lists what was here before each restore, oldest first."""
        return sorted((self.path / REPLACED).glob("*.zip"))

    def delete_replaced(self, but: Path | None = None) -> None:
        """A player cannot reach this folder as on a computer, and a phone has less room."""
        for path in (self.path / REPLACED).rglob("*.*"):
            if path != but:
                path.unlink()
