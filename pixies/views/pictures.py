"""The pictures that the screens show, by their paths."""

import threading
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection

from cachetools import LRUCache

from pixies.pictures.picture import Picture, thumbnail
from pixies.pictures.upright import turned
from pixies.storage import examples, gallery, photos, tables
from pixies.storage.files import GoneError
from pixies.storage.folder import DataFolder
from scoring.spaces import SPACES
from vision.load import load_photo

#: The first part of a picture's path.
KINDS = ("pictures", "tables", "deck", "examples")
#: A board's tiles are asked for together, and should share one decoding of its picture.
_decoded: LRUCache[bytes, Picture] = LRUCache(6)
_cutting = threading.Lock()


def jpeg_at(folder: DataFolder, path: str) -> bytes:
    """Raises `GoneError` if the path names no picture."""
    with folder.database.transaction() as db:
        make = _how_to_make(db, folder.path, path.removesuffix(".jpg").split("/"))
    # Cutting is slow, so it waits until the database is free for others again.
    with _cutting:
        jpeg = make and make()
    if not jpeg:
        raise GoneError
    return jpeg


def _how_to_make(db: Connection, home: Path, path: list[str]) -> Callable[[], bytes | None] | None:
    match path:
        case ["pictures", photo, *part] if picture := photos.picture(db, photo):
            cut = _how_to_cut(db, photo, part, len(picture.outlines_xy))
            return cut and (lambda: cut(_decoded.setdefault(picture.jpeg, picture)))
        case ["tables", table] if jpeg := tables.jpeg(db, table):
            return lambda: jpeg
        case ["deck", card] if jpeg := gallery.load(db, home).jpeg(card):
            return lambda: jpeg
        case ["deck", "small", card] if jpeg := gallery.load(db, home).jpeg(card):
            return lambda: thumbnail(load_photo(jpeg, min_side=1))
        case ["examples", name] if name in examples.names(home):
            return lambda: thumbnail(load_photo(home / examples.FOLDER / f"{name}.jpg", min_side=1))
    return None


def _how_to_cut(db: Connection, photo: str, part: list[str], cards: int) -> Callable[[Picture], bytes] | None:
    match part:
        case ["whole"]:
            return lambda picture: picture.jpeg
        case ["thumbnail"]:
            return lambda picture: thumbnail(picture.pixels)
        case ["turned", "0" | "1" | "2" | "3" as turns]:
            return lambda picture: turned(picture, int(turns))
        case ["card", card] if card in map(str, range(cards)):
            return lambda picture: picture.tile(int(card))
        case ["space", space] if space in SPACES and photos.has_evidence(db, photo):
            sighting = photos.sighting(db, photo)
            return lambda picture: picture.tile_of_space(sighting, space)
    return None
