"""The rows of photos: one tableau's picture and evidence. A photo lasts while any step could bring it back."""

import json
from functools import lru_cache
from sqlite3 import Connection

import numpy as np

from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import Picture
from pixies.play.sheet import Sheet
from pixies.storage.files import DamagedRowError, GoneError
from vision.decode.retakes import joined, same_tableau
from vision.decode.sighting import Sighting
from vision.decode.tableaux import decode


def add(db: Connection, photo: Photographed, teaches: bool, table_id: str | None = None) -> None:
    geometry = {"outlines": photo.picture.outlines_xy.tolist(), "gains": photo.picture.gains.tolist()}
    texts = [_compact(value) for value in (geometry, photo.sighting.to_dict())]
    db.execute(
        "INSERT INTO photos VALUES (?, ?, ?, ?, ?, ?)", (photo.id, table_id, teaches, *texts, photo.picture.jpeg)
    )


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def sheet_with(db: Connection, sheet: Sheet, photo_id: str) -> Sheet:
    """What a sheet becomes with a stored photo. Another one of the same tableau adds to the evidence and answers."""
    new, earlier = sighting(db, photo_id), sighting(db, sheet.photo_id)
    if new is None:
        raise GoneError
    (tableau,) = decode([new])
    if earlier is None or not same_tableau(tableau.board, decode([earlier])[0].board):
        return sheet.with_photo(photo_id, tableau)
    if photo_id != sheet.photo_id:
        new = joined(new, earlier)
        db.execute("UPDATE photos SET sighting = ? WHERE id = ?", (_compact(new.to_dict()), photo_id))
    return sheet.retaken(photo_id, new)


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
