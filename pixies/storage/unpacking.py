"""Reads an archive back into a data folder. Nothing in one is trusted: only its rows and plain files are taken."""

import re
import shutil
import sqlite3
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from math import inf, prod
from mmap import ACCESS_READ, mmap
from pathlib import Path
from sqlite3 import Connection
from typing import IO, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from msgspec import json

from pixies.storage import files_due, schema
from pixies.storage.archive import FORMAT, MANIFEST, Manifest
from pixies.storage.archive_paths import by_path
from pixies.storage.files import DATABASE, DamageError, scratch_folder, temporary_space
from pixies.storage.folder import GROUPS, DataFolder
from pixies.storage.row_limits import is_over_a_limit
from pixies.storage.upgrades import old_files
from pixies.storage.zipped import count_entries
from scoring.errors import PixiesError
from scoring.text import Text
from vision.errors import PhotoError
from vision.load import photo_size

_Value = TypeVar("_Value")
_DAMAGED = Text("The archive is damaged or cut off; download or copy it again.")
_NO_ARCHIVE = Text("This file is not from Download everything, as it holds no games.sqlite3.")
_NEWER = Text("The archive is from a newer version; update Pixies Scorer to load it.")
_FAULTS = (DamageError, BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError, sqlite3.Error)
#: These limit a stranger's archive. They fit a phone's largest everyday photo, far above what the scorer stores.
_MOST_VALUE_BYTES, _MOST_PIXELS = 25_000_000, 52_000_000
_TOO_LARGE = Text("The archive holds a picture or file that is too large for this server; take it out, and try again.")
#: A message names at most this many entries.
_NAMED = 5
#: A file takes at least this much on disk.
_BLOCK_BYTES = 4096
#: These belong to the folder that is restored into, and not to the archive.
_TABLES_THAT_STAY = ("changes", "files_due")


class ArchiveError(PixiesError):
    """An archive that cannot be used."""


class Archive:
    def __init__(self, file: Path | IO[bytes], max_bytes: int | None = None) -> None:
        """An archive that is given `max_bytes` counts as a stranger's, and is held to more limits."""
        self._max_bytes = max_bytes
        with file.open("rb") if isinstance(file, Path) else nullcontext(file) as opened:
            opened.seek(0)
            if opened.read(2) != b"PK":
                raise ArchiveError(_NO_ARCHIVE)
            if max_bytes:
                with mmap(opened.fileno(), 0, access=ACCESS_READ) as content:
                    self._check_size(count_entries(content, max_bytes // _BLOCK_BYTES) * _BLOCK_BYTES)
        with _damage_explained():
            self._zip = ZipFile(file)
            self._entries, not_understood = by_path(self._zip)
            if not any(path.endswith(DATABASE) for path in self._entries):
                raise ArchiveError(_NO_ARCHIVE)
            if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in self._zip.infolist()):
                raise ArchiveError(_DAMAGED)  # the others unpack without limit
            self.manifest = json.decode(self.read(MANIFEST) or old_files.MANIFEST, type=Manifest)
        if self.manifest.format > FORMAT:
            raise ArchiveError(_NEWER)
        if not_understood:
            message = Text(
                "Nothing was restored, as the archive holds what the scorer does not know: {names}. "
                "Take that out of it, and try again.",
                names=", ".join(name[-80:] for name in not_understood[:_NAMED]) + ", …" * bool(not_understood[_NAMED:]),
            )
            raise ArchiveError(message)
        self.groups = sorted({path.split("/")[1] for path in self._entries if path.startswith(f"{GROUPS}/")})

    def _check_size(self, size: int) -> None:
        if self._max_bytes and size > self._max_bytes:
            limit = self._max_bytes // 10**6
            raise ArchiveError(Text("The archive holds over {limit} MB, the limit here.", limit=limit))

    def close(self) -> None:
        self._zip.close()

    def check(self) -> None:
        with _damage_explained():
            if self._zip.testzip():
                raise ArchiveError(_DAMAGED)

    def read(self, path: str) -> bytes | None:
        """Reads a small JSON file of the archive."""
        if path not in self._entries:
            return None
        with _damage_explained(), self._zip.open(self._entries[path]) as file:
            return _bounded(file.read(_MOST_VALUE_BYTES + 1)).removeprefix(BOM_UTF8)

    def unpack(self, target: DataFolder, prefix: str = "") -> None:
        """Unpacks into a new folder, and brings its database up to today's version."""
        max_bytes = self._max_bytes
        within = {path.removeprefix(prefix): entry for path, entry in self._entries.items() if path.startswith(prefix)}
        entries = {path: entry for path, entry in within.items() if path == DATABASE or files_due.is_storable(path)}
        self._check_size(sum(max(_BLOCK_BYTES, entry.file_size) for entry in entries.values()))
        with scratch_folder() as scratch:
            given = DataFolder(scratch)
            for path, entry in entries.items():
                with _damage_explained(), temporary_space():
                    (given.path / path).parent.mkdir(exist_ok=True)
                    with (given.path / path).open("wb") as file:
                        shutil.copyfileobj(self._zip.open(entry), file)
            if DATABASE in entries:
                _bring_up_to_date(given, max_bytes or inf)
            with _damage_explained(), target.database.transaction(write=True) as db:
                if max_bytes:
                    db.execute(f"PRAGMA max_page_count = {2 * max_bytes // _BLOCK_BYTES}")
                replace_contents(db, target.path, given, is_strangers=bool(max_bytes))
        target.write_files_due()


def _bring_up_to_date(given: DataFolder, max_bytes: float) -> None:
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


def replace_contents(db: Connection, home: Path, source: DataFolder, is_strangers: bool = False) -> None:
    """Replaces all within one change, so that the folder holds either all that it had, or all that `source` has."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
    tables = [name for (name,) in db.execute(query).fetchall() if name not in _TABLES_THAT_STAY]
    for table in tables[::-1]:
        if table != "replies":
            db.execute(f"DELETE FROM {table}")

    def checked(value: _Value) -> _Value:
        return _bounded(value) if is_strangers else value

    with source.database.transaction() as given:
        if is_strangers:
            given.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _MOST_VALUE_BYTES)
            if is_over_a_limit(given):
                raise ArchiveError(Text("The archive holds a game with far more in it than any game of Pixies has."))
        for table in tables:
            names = ["rowid"] * (table != "replies") + [
                row["name"] for row in db.execute(f"PRAGMA table_info({table})")
            ]
            rows = given.execute(f"SELECT {', '.join(names)} FROM {table}")
            insert = f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
            db.executemany(insert, ([*map(checked, row)] for row in rows))
    for path in (*files_due.waiting(db), *files_due.files_in(home)):
        files_due.put(db, path, None)
    for path in files_due.files_in(source.path):
        files_due.put(db, path, checked((source.path / path).read_bytes()))


def _bounded(value: _Value) -> _Value:
    """A picture is decoded whenever it is shown, so one must not claim a vast size."""
    if isinstance(value, bytes) and (len(value) > _MOST_VALUE_BYTES or _is_vast_picture(value)):
        raise ArchiveError(_TOO_LARGE)
    return value


def _is_vast_picture(content: bytes) -> bool:
    """What cannot be opened as a picture here will not be decoded later."""
    with suppress(PhotoError):
        return content[:1] not in (b"", b"{") and prod(photo_size(content)) > _MOST_PIXELS
    return False


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except _FAULTS:
        raise ArchiveError(_DAMAGED) from None
