"""The rows of entries: each one's place, and its sheet as it stands."""

import json
import secrets
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection, Row

from pixies.play.game import EXPANSION_REMEDIES, Entry
from pixies.play.sheet import Sheet
from pixies.storage.files import GoneError
from pixies.storage.sheet_json import sheet_from_json, sheet_to_json

_ENTRIES = "SELECT entries.*, flower_power, little_giants, dismissed FROM entries LEFT JOIN games ON games.id = game_id"


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def find(db: Connection, entry_id: str) -> Entry | None:
    row = db.execute(f"{_ENTRIES} WHERE entries.id = ?", (entry_id,)).fetchone()
    return row and _entry(row)


def get(db: Connection, entry_id: str) -> Entry:
    if entry := find(db, entry_id):
        return entry
    raise GoneError


def of_game(db: Connection, game_id: str) -> tuple[Entry, ...]:
    return tuple(map(_entry, db.execute(f"{_ENTRIES} WHERE game_id = ? ORDER BY entries.rowid", (game_id,))))


def singles(db: Connection, limit: int = -1, offset: int = 0) -> list[Entry]:
    """The scored boards outside any game, newest first."""
    query = f"{_ENTRIES} WHERE game_id IS NULL AND scored ORDER BY entries.rowid DESC LIMIT ? OFFSET ?"
    return list(map(_entry, db.execute(query, (limit, offset))))


def create(
    db: Connection, sheet: Sheet, game_id: str | None = None, player: str | None = None, entry_id: str | None = None
) -> str:
    """Its first sheet is a step that nobody can undo."""
    entry_id, text = entry_id or new_id(), sheet_to_json(sheet)
    values = (entry_id, now(), game_id, player, text, sheet.total is not None)
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, 0, ?, ?)", values)
    query = "INSERT INTO steps (entry_id, revision, author, photo_id, sheet) VALUES (?, 0, '', ?, ?)"
    db.execute(query, (entry_id, sheet.photo_id, text))
    return entry_id


def write(db: Connection, entry_id: str, sheet: Sheet) -> None:
    query = "UPDATE entries SET revision = revision + 1, sheet = ?, scored = ? WHERE id = ?"
    db.execute(query, (sheet_to_json(sheet), sheet.total is not None, entry_id))


def delete_single(db: Connection, entry_id: str) -> None:
    db.execute("DELETE FROM entries WHERE id = ? AND game_id IS NULL", (entry_id,))


def _entry(row: Row) -> Entry:
    sheet = sheet_from_json(row["sheet"])
    if row["game_id"]:
        of_the_game = EXPANSION_REMEDIES.keys() & json.loads(row["dismissed"])
        sheet = replace(
            sheet,
            flower_power=bool(row["flower_power"]),
            little_giants=bool(row["little_giants"]),
            dismissed=tuple(sorted({*sheet.dismissed, *of_the_game})),
        )
    return Entry(row["id"], row["created"], row["game_id"], row["player"], row["revision"], sheet)
