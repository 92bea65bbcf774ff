"""Writes ZIP archives of what a data folder holds."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import DecodeError, Struct, json

from pixies.play.game_export import game_to_json
from pixies.storage import examples, games
from pixies.storage.files import DATABASE, DamageError, NewerError, StorageError, scratch_folder, temporary_space
from pixies.storage.files_due import files_in, strays_in, write_out
from pixies.storage.folder import DataFolder

FORMAT, MANIFEST, EXPORTS = 1, "archive.json", "games"


class Manifest(Struct, frozen=True):
    """`name` is the group's."""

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
    """Adds a snapshot of a folder, in the version that it has. Each game is also there as its JSON export."""
    with scratch_folder() as scratch:
        copy = DataFolder(scratch)
        with folder.database.copied_to(copy.database.path):
            for path in files_in(folder.path):
                with suppress(FileNotFoundError), _opened(folder.path / path) as file, temporary_space():
                    (copy.path / path).parent.mkdir(exist_ok=True)
                    (copy.path / path).write_bytes(file.read())
        archive.write(copy.database.path, prefix + DATABASE)
        # The files come before the exports, which bring the copy and its files up to today's version.
        with closing(sqlite3.connect(copy.database.path)) as db, suppress(sqlite3.Error):
            write_out(db, copy.path)
        for path in files_in(copy.path):
            archive.write(copy.path / path, prefix + path)
        with suppress(DamageError):
            for name, export in _exports(copy).items():
                archive.writestr(prefix + name, export, ZIP_DEFLATED)


def _opened(path: Path) -> IO[bytes]:
    """Explains a lack of permission. A missing file is left to the caller, since it may just have been deleted."""
    try:
        return path.open("rb")
    except PermissionError as error:
        raise StorageError(f"{path} cannot be read ({error.strerror}).") from None


def _exports(folder: DataFolder) -> dict[str, bytes]:
    exports = {}
    with folder.database.transaction() as db:
        for game_id in games.all_ids(db):
            with suppress(DecodeError):  # one damaged game must not stop the others from being exported
                game = games.get(db, game_id)
                exports[f"{EXPORTS}/{game.created[:10]}-{game.id}.json"] = game_to_json(game)
    return exports


def add_even_if_damaged(archive: ZipFile, folder: DataFolder, prefix: str = "") -> list[str]:
    """Gives what is wrong with a folder that could only be copied as it is, and what was left out."""
    problems = [f"Left out, as it could not be restored: {folder.path / stray}" for stray in strays_in(folder.path)]
    try:
        add_folder(archive, folder, prefix)
    except (DamageError, NewerError) as error:
        for path in (DATABASE, *files_in(folder.path)):
            archive.write(folder.path / path, prefix + path)
        problems.append(f"Copied as it is: {error}")
    return problems
