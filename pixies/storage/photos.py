"""The rows of photos: one tableau's evidence and picture."""

from functools import lru_cache
from sqlite3 import Connection
from typing import Any

import numpy as np
from msgspec import DecodeError, json

from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import Picture
from vision.decode.sighting import Sighting


def add(db: Connection, photo: Photographed, teaches: bool, table_id: str | None = None) -> None:
    geometry = {"outlines": photo.picture.outlines_xy.tolist(), "gains": photo.picture.gains.tolist()}
    texts = [json.encode(value, enc_hook=float).decode() for value in (geometry, photo.sighting.to_dict())]
    values = (photo.id, table_id, teaches, *texts, photo.picture.jpeg)
    db.execute("INSERT INTO photos VALUES (?, ?, ?, NULL, ?, ?, ?)", values)


def _value(db: Connection, expression: str, photo_id: str | None) -> Any:
    row = db.execute(f"SELECT {expression} FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return row and row[0]


def sighting(db: Connection, photo_id: str) -> Sighting:
    return _parsed(_value(db, "sighting", photo_id))


@lru_cache(maxsize=64)  # each tap decodes the round's photos again
def _parsed(text: str) -> Sighting:
    try:
        return Sighting.from_dict(json.decode(text))
    except (ValueError, KeyError, TypeError) as error:
        raise DecodeError from error


def has_evidence(db: Connection, photo_id: str | None) -> bool:
    return bool(_value(db, "length(sighting)", photo_id))


def has_picture(db: Connection, photo_id: str | None) -> bool:
    return bool(_value(db, "length(jpeg)", photo_id))


def picture(db: Connection, photo_id: str | None) -> Picture | None:
    if not (jpeg := _value(db, "jpeg", photo_id)):
        return None
    geometry = json.decode(_value(db, "geometry", photo_id))
    return Picture(jpeg, np.array(geometry["outlines"]), np.array(geometry["gains"]))


def teaches(db: Connection, photo_id: str | None) -> bool:
    return bool(_value(db, "teaches", photo_id))


def example(db: Connection, photo_id: str | None) -> str | None:
    return _value(db, "example", photo_id) or None


def set_example(db: Connection, photo_id: str | None, name: str | None) -> None:
    db.execute("UPDATE photos SET example = ? WHERE id = ?", (name, photo_id))


def old_crop_names(db: Connection, photo_id: str | None) -> list[str]:
    """Version 1 kept a JPEG named by each space, and a PNG of each Giant named "face-" and its space."""
    return [row[0] for row in db.execute("SELECT name FROM old_crops WHERE photo_id = ?", (photo_id,))]


def old_crop(db: Connection, photo_id: str | None, name: str) -> bytes | None:
    row = db.execute("SELECT image FROM old_crops WHERE photo_id = ? AND name = ?", (photo_id, name)).fetchone()
    return row and bytes(row[0])
