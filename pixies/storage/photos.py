"""The rows of photos: one tableau's evidence and picture."""

from functools import lru_cache, partial
from sqlite3 import Connection
from typing import Any

import numpy as np
from msgspec import json

from pixies.pictures.photographed import Photographed
from pixies.pictures.picture import Picture
from vision.decode.sighting import Sighting
from vision.decode.sightings import Sightings


def add(db: Connection, photo: Photographed, teaches: bool, table_id: str | None = None) -> None:
    db.execute("INSERT INTO photos (id, table_id, teaches) VALUES (?, ?, ?)", (photo.id, table_id, teaches))
    set_picture(db, photo.id, photo.picture)
    set_sighting(db, photo.id, photo.sighting)


def set_picture(db: Connection, photo_id: str, picture: Picture) -> None:
    geometry = _json({"outlines": picture.outlines_xy, "gains": picture.gains})
    db.execute("UPDATE photos SET geometry = ?, jpeg = ? WHERE id = ?", (geometry, picture.jpeg, photo_id))


def set_sighting(db: Connection, photo_id: str, sighting: Sighting) -> None:
    db.execute("UPDATE photos SET sighting = ? WHERE id = ?", (_json(sighting), photo_id))


def _json(value: object) -> str:
    return json.encode(value, enc_hook=_from_numpy).decode()


def _from_numpy(value: Any) -> Any:
    """Complex numbers become their text."""
    array = np.asarray(value)
    return (array.astype(str) if np.iscomplexobj(array) else array).tolist()


def _to_numpy(kind: Any, value: Any) -> Any:
    array = np.array(value)
    return complex(value) if kind is complex else array.astype(complex) if array.dtype.kind == "U" else array


def _value(db: Connection, expression: str, photo_id: str | None) -> Any:
    row = db.execute(f"SELECT {expression} FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return row and row[0]


def sighting(db: Connection, photo_id: str) -> Sighting:
    return _parsed(_value(db, "sighting", photo_id))


@lru_cache(maxsize=64)  # each tap decodes the round's photos again
def _parsed(text: str | None) -> Sighting:
    return json.decode(text or "", type=Sighting, dec_hook=_to_numpy)


def sightings(db: Connection) -> Sightings:
    return Sightings(partial(sighting, db), partial(has_picture, db))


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


def can_be_an_example(db: Connection, photo_id: str | None) -> bool:
    return bool(_value(db, "teaches AND length(jpeg) AND length(sighting)", photo_id))


def example(db: Connection, photo_id: str | None) -> str | None:
    return _value(db, "example", photo_id) or None


def set_example(db: Connection, photo_id: str | None, name: str | None) -> None:
    db.execute("UPDATE photos SET example = ? WHERE id = ?", (name, photo_id))
