"""The rows of photos: one tableau's picture and evidence. A photo lasts while any step could bring it back."""

import json
from functools import lru_cache
from sqlite3 import Connection

import numpy as np

from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import Picture
from pixies.storage.files import DamagedRowError
from vision.decode.sighting import Sighting


def add(db: Connection, photo: Photographed, teaches: bool, table_id: str | None = None) -> None:
    geometry = {"outlines": photo.picture.outlines_xy.tolist(), "gains": photo.picture.gains.tolist()}
    texts = [json.dumps(value, separators=(",", ":")) for value in (geometry, photo.sighting.to_dict())]
    db.execute(
        "INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?)", (photo.id, table_id, teaches, *texts, photo.picture.jpeg)
    )


def sighting(db: Connection, photo_id: str | None) -> Sighting | None:
    row = db.execute("SELECT sighting FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return _parsed(row[0]) if row and row[0] else None


@lru_cache(maxsize=64)  # each tap decodes the round's photos again
def _parsed(text: str) -> Sighting:
    try:
        return Sighting.from_dict(json.loads(text))
    except (ValueError, KeyError, TypeError) as error:
        raise DamagedRowError from error


def picture(db: Connection, photo_id: str | None) -> Picture | None:
    row = db.execute("SELECT geometry, jpeg FROM photos WHERE id = ? AND geometry NOT NULL", (photo_id,)).fetchone()
    if row is None:
        return None
    geometry = json.loads(row["geometry"])
    return Picture(row["jpeg"], np.array(geometry["outlines"]), np.array(geometry["gains"]))


def teaches(db: Connection, photo_id: str | None) -> bool:
    return db.execute("SELECT 1 FROM photos WHERE id = ? AND teaches", (photo_id,)).fetchone() is not None


def old_crop_names(db: Connection, photo_id: str | None) -> list[str]:
    """Version 1 kept a JPEG named by each space, and a PNG of each Giant named "face-" and its space."""
    return [row[0] for row in db.execute("SELECT name FROM old_crops WHERE photo_id = ?", (photo_id,))]


def old_crop(db: Connection, photo_id: str | None, name: str) -> bytes | None:
    row = db.execute("SELECT image FROM old_crops WHERE photo_id = ? AND name = ?", (photo_id, name)).fetchone()
    return row and bytes(row[0])


def delete_unused(db: Connection) -> None:
    """Call after deleting anything. A single board with no score only lives on for its Undo."""
    db.execute("DELETE FROM entries WHERE game_id IS NULL AND NOT scored")
    db.execute(
        "DELETE FROM photos WHERE table_id IS NULL AND NOT EXISTS (SELECT 1 FROM steps WHERE photo_id = photos.id)"
    )
