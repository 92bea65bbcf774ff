"""Deletes what nothing leads to any more."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import json

from pixies.play.facts import GALLERY

_REFERRED_TO = "SELECT refers_to FROM journal WHERE refers_to NOT NULL"
_SEATS = "SELECT id FROM seats"


def delete_rows(db: Connection) -> None:
    """Call this after deleting anything.

    An empty single board is kept only while an Undo could move cards back to it.
    """
    elsewhere = "SELECT 1 FROM journal JOIN seats AS other ON other.tableau = refers_to AND other.id != subject"
    db.execute(
        f"DELETE FROM seats WHERE game_id IS NULL AND NOT scored AND NOT EXISTS ({elsewhere} WHERE subject = seats.id)"
    )
    tableaux = f"{_REFERRED_TO} AND subject IN ({_SEATS})"
    kept = f"{_SEATS} UNION SELECT id FROM games UNION {tableaux} UNION {_REFERRED_TO} AND subject IN ({tableaux})"
    db.execute(f"DELETE FROM journal WHERE subject != ? AND subject NOT IN ({kept})", (GALLERY,))
    db.execute(f"DELETE FROM photos WHERE table_id IS NULL AND id NOT IN ({_REFERRED_TO})")


def delete_pictures(db: Connection, seat_ids: Iterable[str], spared: Iterable[str | None]) -> None:
    """Deletes the pictures that these seats once had, and no board shows. Their evidence and answers stay."""
    tableaux = f"{_REFERRED_TO} AND subject IN (SELECT value FROM json_each(:seats))"
    unseen = f"""SELECT id FROM photos WHERE id IN ({_REFERRED_TO} AND subject IN ({tableaux})) AND example IS NULL
        AND id NOT IN (SELECT value FROM json_each(:spared))
        AND NOT EXISTS (SELECT 1 FROM seats WHERE photo = photos.id)"""
    values = {"seats": json.encode([*seat_ids]).decode(), "spared": json.encode([*filter(None, spared)]).decode()}
    db.execute(f"UPDATE photos SET jpeg = NULL WHERE id IN ({unseen}) AND length(jpeg)", values)
