"""Puts what an archive holds in the place of what a data folder holds."""

from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from math import inf
from pathlib import Path

from pixies.service.worker import Worker
from pixies.storage import archive, files_due
from pixies.storage.files import REPLACED, DamageError, StorageError, delete_file, writing_safely
from pixies.storage.folder import DataFolder
from pixies.storage.unpacking import Archive, ArchiveError, replace_contents
from scoring.text import Text

_UNPACKING_SECONDS = 90


def unpack_apart(file: Path, target: Path, max_bytes: int | None) -> str:
    """Unpacks in a process of its own, since the database may be anyone's. Gives the group's name."""
    with closing(Worker()) as worker:
        return worker.run(partial(_unpack, file, target, max_bytes), _UNPACKING_SECONDS if max_bytes else inf)


def _unpack(file: Path, target: Path, max_bytes: int | None) -> str:
    with closing(Archive(file, max_bytes)) as given:
        if given.groups:
            raise ArchiveError(Text("This is the backup of a whole server; load it there, with pixies restore."))
        given.unpack(DataFolder(target))
        return given.manifest.name


def holds_anything(folder: DataFolder) -> bool:
    with suppress(StorageError), folder.database.transaction() as db:
        has_rows = db.execute("SELECT 1 FROM seats UNION ALL SELECT 1 FROM tables").fetchone()
        return bool(has_rows or files_due.files_in(folder.path))
    return True


def place_for_replaced(home: Path) -> Path:
    return home / REPLACED / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}.zip"


def set_aside(folder: DataFolder) -> Path:
    """Keeps an archive of what is about to be replaced."""
    with writing_safely(path := place_for_replaced(folder.path)) as file, archive.new_archive(file) as kept:
        archive.add_even_if_damaged(kept, folder)
    return path


def drop_if_damaged(folder: DataFolder) -> None:
    """Deletes a damaged database. Call this only once it has been set aside."""
    try:
        folder.database.check()
    except DamageError:
        for suffix in ("-journal", ""):
            delete_file(Path(f"{folder.database.path}{suffix}"))


def restore(folder: DataFolder, unpacked: DataFolder) -> None:
    drop_if_damaged(folder)
    with folder.change() as db:
        replace_contents(db, folder.path, unpacked)
