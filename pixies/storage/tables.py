"""The rows of whole-table photos. Who sits where in one is in its game's journal."""

from sqlite3 import Connection

from msgspec import Struct, convert, json

from pixies.pictures.photographed import PhotographedTable
from pixies.storage import deleted, photos
from pixies.storage.files import GoneError

#: This stands for the round of a photo that was taken for no round in particular.
NEXT_ROUND = 0


class TablePhoto(Struct, frozen=True):
    """Its tableaux go clockwise, each with a photo of its own and an outline. It was taken for `round`."""

    id: str
    game_id: str | None
    round: int
    seat_id: str | None
    size_wh: list[int]
    photo_ids: list[str]
    outlines: list[list[list[float]]]
    left_over: int

    @property
    def middles(self) -> list[complex]:
        """The middles of its tableaux, in shares of the photo's width and height."""
        return [sum(complex(*point) for point in outline) / len(outline) for outline in self.outlines]


def add(db: Connection, table: PhotographedTable, teaches: bool, game_id: str | None, round_number: int) -> None:
    layout = {
        "size_wh": table.size_wh,
        "photo_ids": [photo.id for photo in table.tableaux],
        "outlines": [photo.outline for photo in table.tableaux],
        "left_over": table.left_over,
    }
    values = (table.id, game_id, round_number, json.encode(layout).decode(), table.jpeg)
    db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL, ?, ?)", values)
    for photo in table.tableaux:
        photos.add(db, photo, teaches, table.id)


def get(db: Connection, table_id: str) -> TablePhoto:
    for table in _select(db, "id", table_id):
        return table
    raise GoneError


def of_game(db: Connection, game_id: str) -> list[TablePhoto]:
    """Lists a game's photos, newest first."""
    return _select(db, "game_id", game_id)


def without_players(db: Connection) -> list[TablePhoto]:
    """Lists the photos that wait for a game to be started with them, newest first."""
    return _select(db, "coalesce(game_id, seat_id, '')", "")


def behind(db: Connection, seat_id: str) -> TablePhoto | None:
    return next(iter(_select(db, "seat_id", seat_id)), None)


def with_photo(db: Connection, photo_id: str | None) -> TablePhoto | None:
    row = db.execute("SELECT table_id FROM photos WHERE id = ?", (photo_id,)).fetchone()
    return get(db, row[0]) if row and row[0] else None


def jpeg(db: Connection, table_id: str) -> bytes | None:
    row = db.execute("SELECT jpeg FROM tables WHERE id = ?", (table_id,)).fetchone()
    return row and bytes(row[0])


def give_to(db: Connection, table_id: str, game_id: str | None, seat_id: str | None = None) -> None:
    db.execute("UPDATE tables SET game_id = ?, seat_id = ? WHERE id = ?", (game_id, seat_id, table_id))


def delete(db: Connection, table_id: str) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def _select(db: Connection, column: str, value: str) -> list[TablePhoto]:
    query = f"""SELECT id, game_id, round, seat_id, layout FROM tables
        WHERE {column} = ? AND coalesce(game_id, seat_id, '') NOT IN {deleted.IDS} ORDER BY rowid DESC"""
    return [convert({**row, **json.decode(row["layout"])}, TablePhoto) for row in db.execute(query, (value,))]
