"""Reads an archive back into a data folder. Nothing in one is trusted: only its rows and plain files are taken."""

import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from math import prod
from pathlib import Path
from sqlite3 import Connection
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import json

from pixies.storage import files_due, schema
from pixies.storage.archive import FORMAT, MANIFEST, Manifest
from pixies.storage.files import DamageError
from pixies.storage.folder import DATABASE, DataFolder
from scoring.errors import PixiesError
from scoring.text import Text
from vision.errors import PhotoError
from vision.load import photo_size

_Value = TypeVar("_Value")
_DAMAGED = Text("The archive is damaged or cut off; download or copy it again.")
_NO_ARCHIVE = Text("This file is not from Download everything, as it holds no games.sqlite3.")
_NEWER = Text("The archive is from a newer version; update Pixies Scorer to load it.")
_FAULTS = (DamageError, BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, sqlite3.Error)
#: Far above anything that the scorer stores.
_MOST_VALUE_BYTES, _MOST_PIXELS = 20_000_000, 30_000_000
#: What a file takes on disk at least.
_BLOCK_BYTES = 4096
#: These belong to the folder that is restored into, and not to the archive.
_OWN_TABLES = ("changes", "files_due")


class ArchiveError(PixiesError):
    """An archive that cannot be used."""


class Archive:
    def __init__(self, file: Path | IO[bytes]) -> None:
        with file.open("rb") if isinstance(file, Path) else nullcontext(file) as opened:
            opened.seek(0)
            if opened.read(2) != b"PK":
                raise ArchiveError(_NO_ARCHIVE)
        with _damage_explained():
            self._zip = ZipFile(file)
            databases = [name for name in self._zip.namelist() if name.rpartition("/")[2] == DATABASE]
            if not databases:
                raise ArchiveError(_NO_ARCHIVE)
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in self._zip.infolist()):
                raise ArchiveError(_DAMAGED)  # the others unpack without limit
            self._top = min(databases, key=len).removesuffix(DATABASE)  # it may have been unpacked, and zipped again
            self.manifest = json.decode(self.read(MANIFEST) or b"{}", type=Manifest)
        self.paths = [name.removeprefix(self._top) for name in self._zip.namelist() if name.startswith(self._top)]
        if self.manifest.format > FORMAT:
            raise ArchiveError(_NEWER)

    def close(self) -> None:
        self._zip.close()

    def check(self) -> None:
        with _damage_explained():
            if self._zip.testzip():
                raise ArchiveError(_DAMAGED)

    def read(self, path: str) -> bytes | None:
        with _damage_explained():
            if self._top + path not in self._zip.NameToInfo:
                return None
            with self._zip.open(self._top + path) as file:
                return _bounded(file.read(_MOST_VALUE_BYTES + 1))

    def unpack(self, target: DataFolder, max_bytes: int, prefix: str = "") -> None:
        """Into a new folder, whose database is of today's version."""
        within = (path.removeprefix(prefix) for path in self.paths if path.startswith(prefix))
        paths = [path for path in within if path == DATABASE or files_due.is_own(path)]
        size = sum(max(_BLOCK_BYTES, self._zip.getinfo(self._top + prefix + path).file_size) for path in paths)
        if size > max_bytes:
            raise ArchiveError(Text("The archive holds over {limit} MB, the limit here.", limit=max_bytes // 10**6))
        with tempfile.TemporaryDirectory() as scratch:
            given = DataFolder(Path(scratch))
            for path in paths:
                (given.path / path).parent.mkdir(exist_ok=True)
                with _damage_explained(), (given.path / path).open("wb") as file:
                    shutil.copyfileobj(self._zip.open(self._top + prefix + path), file)
            _bring_up_to_date(given, max_bytes)
            with _damage_explained(), target.database.transaction(write=True) as db:
                db.execute(f"PRAGMA max_page_count = {2 * max_bytes // _BLOCK_BYTES}")
                replace_contents(db, target.path, given)
        target.write_files_due()


def _bring_up_to_date(given: DataFolder, max_bytes: int) -> None:
    with _damage_explained(), closing(sqlite3.connect(given.database.path)) as db:
        if db.execute("PRAGMA user_version").fetchone()[0] > schema.VERSION:
            raise ArchiveError(_NEWER)
        statements = [sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")]
    if not statements or not all(re.match("CREATE (TABLE|INDEX|UNIQUE INDEX) ", sql) for sql in statements):
        raise ArchiveError(_DAMAGED)  # a trigger or a view is a program
    with _damage_explained(), given.database.transaction(write=True) as db:
        if db.execute("SELECT total(length(content)) FROM files_due").fetchone()[0] > max_bytes:
            raise ArchiveError(_DAMAGED)  # a computed column can hold more than its file
        files_due.write_out(db, given.path)


def replace_contents(db: Connection, home: Path, source: DataFolder) -> None:
    """Within one change, so that the folder holds either all that it had, or all that `source` has."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    tables = [name for (name,) in db.execute(query).fetchall() if name not in _OWN_TABLES]
    for table in tables[::-1]:
        if table != "replies":
            db.execute(f"DELETE FROM {table}")
    with source.database.transaction() as given:
        given.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_VALUE_BYTES)
        for table in tables:
            names = ["rowid"] * (table != "replies") + [
                row["name"] for row in db.execute(f"PRAGMA table_info({table})")
            ]
            rows = given.execute(f"SELECT {', '.join(names)} FROM {table}")
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
            db.executemany(insert, ([*map(_bounded, row)] for row in rows))
    db.execute("DELETE FROM files_due")
    for path in files_due.files_in(home):
        files_due.put(db, path, None)
    for path in files_due.files_in(source.path):
        with (source.path / path).open("rb") as file:
            files_due.put(db, path, _bounded(file.read(_MOST_VALUE_BYTES + 1)))


def _bounded(value: _Value) -> _Value:
    """A picture is decoded whenever it is shown, so one must not claim a vast size."""
    if isinstance(value, bytes) and (len(value) > _MOST_VALUE_BYTES or _pixels(value) > _MOST_PIXELS):
        raise ArchiveError(_DAMAGED)
    return value


def _pixels(content: bytes) -> int:
    """What cannot be opened as a picture here will not be decoded later."""
    with suppress(PhotoError):
        return 0 if content[:1] in (b"", b"{") else prod(photo_size(content))
    return 0


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except _FAULTS:
        raise ArchiveError(_DAMAGED) from None
