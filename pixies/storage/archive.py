"""ZIP archives of what a data folder holds."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from pixies.play.game_export import game_to_json
from pixies.storage import deck, examples, games, taught
from pixies.storage.folder import DataFolder


def write_examples(folder: DataFolder, target: IO[bytes]) -> None:
    with ZipFile(target, "w") as archive:
        _add_files(archive, folder.path / examples.FOLDER)


def write_everything(folder: DataFolder, target: IO[bytes]) -> None:
    """Unpacked, it is a data folder. Each game is also there as its JSON export."""
    with ZipFile(target, "w") as archive, tempfile.TemporaryDirectory() as scratch:
        copy = DataFolder(Path(scratch)).database
        with folder.database.transaction() as db, closing(sqlite3.connect(copy.path)) as other:
            db.backup(other)
        with copy.transaction() as db:
            for game in (games.get(db, game_id) for game_id in games.all_ids(db)):
                archive.writestr(f"games/{game.created[:10]}-{game.id}.json", game_to_json(game), ZIP_DEFLATED)
        archive.write(copy.path, copy.path.name)
        _add_files(archive, folder.path / examples.FOLDER)
        _add_files(archive, folder.path / taught.FOLDER)
        _add_files(archive, folder.path / deck.FOLDER)


def _add_files(archive: ZipFile, subfolder: Path) -> None:
    for path in sorted(subfolder.glob("[!.]*.*")):
        archive.write(path, f"{subfolder.name}/{path.name}")
