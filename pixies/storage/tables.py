"""The rows of whole-table photos, from when one is read until, and after, its players are seated."""

import json
from dataclasses import dataclass
from sqlite3 import Connection, Row

from pixies.pictures.photographed import PhotographedTable
from pixies.storage import entries, photos
from pixies.storage.files import GoneError

_TABLES = "SELECT id, game_id, round, entry_id, seated, layout FROM tables"


@dataclass(frozen=True)
class TablePhoto:
    """Its tableaux go clockwise, each with a photo of its own and an outline. `seated` gives each one's entry."""

    id: str
    game_id: str | None
    round_number: int
    entry_id: str | None
    seated: list[str | None] | None
    size_wh: list[int]
    photo_ids: list[str]
    outlines: list[list[list[float]]]
    left_over: int


def add(
    db: Connection,
    table: PhotographedTable,
    teaches: bool,
    game_id: str | None,
    round_number: int,
    entry_id: str | None = None,
) -> str:
    table_id = entries.new_id()
    layout = {
        "size_wh": table.size_wh,
        "photo_ids": [own.id for own in table.tableaux],
        "outlines": [own.outline for own in table.tableaux],
        "left_over": table.left_over,
    }
    values = (table_id, game_id, round_number, entry_id, json.dumps(layout), table.jpeg)
    db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, NULL, ?, ?)", values)
    for own in table.tableaux:
        photos.add(db, own, teaches, table_id)
    return table_id


def get(db: Connection, table_id: str) -> TablePhoto:
    row = db.execute(f"{_TABLES} WHERE id = ?", (table_id,)).fetchone()
    if row is None:
        raise GoneError
    return _table(row)


def of_game(db: Connection, game_id: str) -> list[TablePhoto]:
    """Newest first."""
    return list(map(_table, db.execute(f"{_TABLES} WHERE game_id = ? ORDER BY rowid DESC", (game_id,))))


def behind(db: Connection, entry_id: str) -> TablePhoto | None:
    row = db.execute(f"{_TABLES} WHERE entry_id = ? ORDER BY rowid DESC", (entry_id,)).fetchone()
    return row and _table(row)


def jpeg(db: Connection, table_id: str) -> bytes | None:
    row = db.execute("SELECT jpeg FROM tables WHERE id = ?", (table_id,)).fetchone()
    return row and bytes(row[0])


def mark_seated(db: Connection, table: TablePhoto, game_id: str, seated: list[str | None]) -> None:
    """It takes the place of the photo that the round had."""
    query = "UPDATE tables SET game_id = ?, entry_id = NULL, seated = ? WHERE id = ?"
    db.execute(query, (game_id, json.dumps(seated), table.id))
    query = "DELETE FROM tables WHERE game_id = ? AND round = ? AND seated NOT NULL AND id != ?"
    db.execute(query, (game_id, table.round_number, table.id))


def delete(db: Connection, table_id: str) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def _table(row: Row) -> TablePhoto:
    seated = row["seated"] and json.loads(row["seated"])
    return TablePhoto(row["id"], row["game_id"], row["round"], row["entry_id"], seated, **json.loads(row["layout"]))
