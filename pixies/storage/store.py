"""Games and boards. Every change is saved as it is made, and can be undone."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from pixies.records import Entry, Game
from pixies.sheet import Sheet
from pixies.storage.database import Database
from pixies.storage.files import StorageError, home
from pixies.storage.sheet_json import sheet_from_json, sheet_to_json
from scoring.game import check_players
from scoring.round_score import ROUNDS

_ENTRIES = """
    SELECT entries.*, flower_power, little_giants,
        EXISTS (SELECT 1 FROM earlier_sheets WHERE entry_id = entries.id) AS can_undo
    FROM entries LEFT JOIN games ON games.id = game_id
"""


class StaleError(StorageError):
    def __init__(self) -> None:
        super().__init__("This board changed on another phone, so that change was not made; here is the newer board.")


class GoneError(StorageError):
    def __init__(self) -> None:
        super().__init__("That game or board is not here; it may have been deleted.")


class Store:
    def __init__(self) -> None:
        self._database = Database(home() / "games.sqlite3")

    def fingerprint(self) -> tuple[object, ...]:
        """Differs after a change by anyone."""
        with self._database.transaction() as connection:
            entries = connection.execute("SELECT count(*), total(revision), max(created) FROM entries").fetchone()
            games = connection.execute("SELECT group_concat(flower_power || little_giants) FROM games").fetchone()
            return (*entries, *games)

    def create_game(self, names: Sequence[str], flower_power: bool, little_giants: bool) -> str:
        players, game_id = check_players(names), secrets.token_hex(6)
        with self._database.transaction(write=True) as connection:
            values = (game_id, _now(), json.dumps(players), flower_power, little_giants)
            connection.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", values)
            for round_number in ROUNDS:
                for player in players:
                    _insert_entry(connection, Sheet(round_number=round_number), game_id, player)
        return game_id

    def set_expansions(self, game_id: str, flower_power: bool, little_giants: bool) -> None:
        with self._database.transaction(write=True) as connection:
            values = (flower_power, little_giants, game_id)
            connection.execute("UPDATE games SET flower_power = ?, little_giants = ? WHERE id = ?", values)

    def game(self, game_id: str) -> Game:
        with self._database.transaction() as connection:
            return self._game(connection, connection.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone())

    def games(self, limit: int = -1) -> list[Game]:
        """Newest first."""
        with self._database.transaction() as connection:
            rows = connection.execute("SELECT * FROM games ORDER BY rowid DESC LIMIT ?", (limit,)).fetchall()
            return [self._game(connection, row) for row in rows]

    def delete_game(self, game_id: str) -> None:
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def create_entry(self, sheet: Sheet, crops: Mapping[str, bytes] | None = None) -> str:
        """A board outside any game."""
        with self._database.transaction(write=True) as connection:
            entry_id = _insert_entry(connection, sheet, None, None)
            _insert_crops(connection, entry_id, sheet, crops)
        return entry_id

    def entry(self, entry_id: str) -> Entry:
        with self._database.transaction() as connection:
            return self._entry(connection.execute(f"{_ENTRIES} WHERE entries.id = ?", (entry_id,)).fetchone())

    def single_entries(self, limit: int = -1) -> list[Entry]:
        """The boards outside any game, newest first."""
        with self._database.transaction() as connection:
            rows = connection.execute(f"{_ENTRIES} WHERE game_id IS NULL ORDER BY entries.rowid DESC LIMIT ?", (limit,))
            return [self._entry(row) for row in rows]

    def delete_entry(self, entry_id: str) -> None:
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM entries WHERE id = ? AND game_id IS NULL", (entry_id,))

    def crops(self, entry: Entry) -> dict[str, bytes]:
        with self._database.transaction() as connection:
            query = "SELECT name, image FROM crops WHERE entry_id = ? AND photo_id = ?"
            return dict(connection.execute(query, (entry.id, entry.sheet.photo_id)).fetchall())

    def save(self, entry_id: str, revision: int, sheet: Sheet, crops: Mapping[str, bytes] | None = None) -> None:
        """`revision` is the one that the player was looking at. Raises `StaleError` if there is a newer one."""
        with self._database.transaction(write=True) as connection:
            earlier = _replace_sheet(connection, entry_id, revision, sheet_to_json(sheet))
            connection.execute("INSERT INTO earlier_sheets VALUES (?, ?, ?)", (entry_id, revision, earlier))
            _insert_crops(connection, entry_id, sheet, crops)

    def undo(self, entry_id: str, revision: int) -> None:
        with self._database.transaction(write=True) as connection:
            query = "SELECT rowid, sheet FROM earlier_sheets WHERE entry_id = ? ORDER BY revision DESC"
            if earlier := connection.execute(query, (entry_id,)).fetchone():
                _replace_sheet(connection, entry_id, revision, earlier["sheet"])
                connection.execute("DELETE FROM earlier_sheets WHERE rowid = ?", (earlier["rowid"],))

    def _game(self, connection: sqlite3.Connection, row: sqlite3.Row | None) -> Game:
        if row is None:
            raise GoneError
        rows = connection.execute(f"{_ENTRIES} WHERE game_id = ? ORDER BY entries.rowid", (row["id"],))
        try:
            players = tuple(json.loads(row["players"]))
        except (ValueError, TypeError) as error:
            raise self._database.damaged() from error
        entries = tuple(self._entry(entry) for entry in rows)
        return Game(row["id"], row["created"], players, bool(row["flower_power"]), bool(row["little_giants"]), entries)

    def _entry(self, row: sqlite3.Row | None) -> Entry:
        if row is None:
            raise GoneError
        try:
            sheet = sheet_from_json(row["sheet"])
        except (ValueError, KeyError, TypeError) as error:
            raise self._database.damaged() from error
        if row["game_id"]:
            sheet = replace(sheet, flower_power=bool(row["flower_power"]), little_giants=bool(row["little_giants"]))
        return Entry(
            row["id"], row["created"], row["game_id"], row["player"], row["revision"], bool(row["can_undo"]), sheet
        )


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _insert_entry(connection: sqlite3.Connection, sheet: Sheet, game_id: str | None, player: str | None) -> str:
    entry_id = secrets.token_hex(6)
    values = (entry_id, _now(), game_id, player, sheet_to_json(sheet))
    connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, 0, ?)", values)
    return entry_id


def _insert_crops(
    connection: sqlite3.Connection, entry_id: str, sheet: Sheet, crops: Mapping[str, bytes] | None
) -> None:
    rows = [(entry_id, sheet.photo_id, name, image) for name, image in (crops or {}).items()]
    connection.executemany("INSERT INTO crops VALUES (?, ?, ?, ?)", rows)


def _replace_sheet(connection: sqlite3.Connection, entry_id: str, revision: int, sheet: str) -> str:
    """Returns the sheet that was there."""
    row = connection.execute("SELECT revision, sheet FROM entries WHERE id = ?", (entry_id,)).fetchone()
    if row is None:
        raise GoneError
    if row["revision"] != revision:
        raise StaleError
    connection.execute("UPDATE entries SET revision = revision + 1, sheet = ? WHERE id = ?", (sheet, entry_id))
    return str(row["sheet"])
