"""Writes ZIP archives of what a data folder holds."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import DecodeError, Struct, json

from pixies.play.game_export import game_to_json
from pixies.storage import examples, games
from pixies.storage.files import StorageError
from pixies.storage.files_due import files_in
from pixies.storage.folder import DATABASE, DataFolder

FORMAT, MANIFEST = 1, "archive.json"


class Manifest(Struct, frozen=True):
    """`name` is the group's. The archives of release 0.2 have none of this."""

    format: int = FORMAT
    name: str = ""


def write_examples(folder: DataFolder, target: IO[bytes]) -> None:
    with ZipFile(target, "w", strict_timestamps=False) as archive:
        for path in files_in(folder.path, [examples.FOLDER]):
            archive.write(folder.path / path, path)


@contextmanager
def new_archive(target: IO[bytes], name: str = "") -> Iterator[ZipFile]:
    with ZipFile(target, "w", strict_timestamps=False) as archive:
        archive.writestr(MANIFEST, json.encode(Manifest(FORMAT, name)))
        yield archive


def add_folder(archive: ZipFile, folder: DataFolder, prefix: str = "") -> None:
    """As it was at one moment. Unpacked, it is a data folder. Each game is also there as its JSON export."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = DataFolder(Path(scratch))
        with folder.database.transaction() as db, closing(sqlite3.connect(copy.database.path)) as other:
            db.execute("SELECT count FROM changes").fetchall()  # from here on, no change can be committed
            db.backup(other)
            for path in files_in(folder.path):
                (copy.path / path).parent.mkdir(exist_ok=True)
                with suppress(FileNotFoundError):  # it was due to go
                    shutil.copyfile(folder.path / path, copy.path / path)
        copy.write_files_due()
        with copy.database.transaction() as db:
            for game_id in games.all_ids(db):
                with suppress(DecodeError):  # one damaged game must not keep the others in
                    game = games.get(db, game_id)
                    name = f"{prefix}games/{game.created[:10]}-{game.id}.json"
                    archive.writestr(name, game_to_json(game), ZIP_DEFLATED)
        _add_files(archive, copy, prefix)


def add_even_if_damaged(archive: ZipFile, folder: DataFolder, prefix: str = "") -> str | None:
    """Gives what is wrong with a folder that could only be copied as it is."""
    try:
        folder.database.check()
    except StorageError as error:
        _add_files(archive, folder, prefix)
        return str(error)
    add_folder(archive, folder, prefix)
    return None


def _add_files(archive: ZipFile, folder: DataFolder, prefix: str) -> None:
    for path in (DATABASE, *files_in(folder.path)):
        archive.write(folder.path / path, prefix + path)
