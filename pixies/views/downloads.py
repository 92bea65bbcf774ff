"""Files to download, by their paths: a board, a game, the deck, the examples, everything, and the program's source."""

import io
import re
import unicodedata
from datetime import datetime
from functools import cache
from importlib.metadata import files
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from pixies.play.board_files import board_file
from pixies.play.game_export import game_to_csv, game_to_json
from pixies.storage import archive, gallery, games, seats
from pixies.storage.files import GoneError
from pixies.storage.folder import DataFolder
from pixies.views.viewer import Viewer

_ROOT = Path(__file__).parent.parent.parent
_MEDIA_TYPES = {".json": "application/json", ".csv": "text/csv", ".zip": "application/zip"}


def headers_for(name: str) -> dict[str, str]:
    """Gives the headers that make a browser save a file under this name."""
    return {"Content-Disposition": f'attachment; filename="{name}"', "Content-Type": _MEDIA_TYPES[Path(name).suffix]}


def write_download(path: str, file: IO[bytes], folder: DataFolder, viewer: Viewer, group_name: str = "") -> str:
    """Writes what the path names, and gives the name to save it under. Raises `GoneError`."""
    if path == "examples.zip":
        archive.write_examples(folder, file)
        return "pixies-examples.zip"
    if path == "everything.zip":
        with archive.new_archive(file, group_name) as everything:
            archive.add_folder(everything, folder)
        plain = unicodedata.normalize("NFKD", group_name).encode("ascii", "ignore").decode().lower()
        words = re.findall("[a-z0-9]+", plain) or ["everything"]
        return "-".join(("pixies", *words, f"{datetime.now(viewer.zone).date()}.zip"))
    name, content = _small_file(PurePosixPath(path), folder, viewer)
    file.write(content)
    return name


def _small_file(path: PurePosixPath, folder: DataFolder, viewer: Viewer) -> tuple[str, bytes]:
    with folder.database.transaction() as db:
        match str(path.parent), path.stem, path.suffix:
            case "board", board, ".json" if (result := seats.get(db, board).result).score:
                return "pixies-board.json", board_file(result).encode()
            case "game", game_id, ".json" | ".csv":
                game = games.get(db, game_id)
                day = datetime.fromisoformat(game.created).astimezone(viewer.zone).date()
                content = game_to_csv(game, viewer.say) if path.suffix == ".csv" else game_to_json(game)
                return f"pixies-{day}{path.suffix}", content
            case ".", "deck", ".zip":
                return "pixies-deck.zip", gallery.load(db, folder.path).as_file()
    raise GoneError


@cache
def source_code() -> bytes:
    """Gives the code that is running, with its licence and its list of dependencies."""
    paths = [path for package in ("pixies", "scoring", "vision") for path in sorted((_ROOT / package).rglob("*.*"))]
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as source:
        for path in paths:
            if path.suffix != ".pyc":
                source.write(path, path.relative_to(_ROOT))
        for file in files("pixies-scorer") or ():
            if file.name in ("LICENSE", "METADATA"):
                source.writestr(file.name, file.read_binary())
    return content.getvalue()
