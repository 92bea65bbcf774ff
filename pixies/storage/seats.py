"""The rows of seats, each with its result."""

from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection

from msgspec import json

from pixies.play.game import Seat
from pixies.storage import deleted
from pixies.storage.files import GoneError
from scoring.cards import GIANTS

_STANDS = f"id NOT IN {deleted.IDS} AND coalesce(game_id, '') NOT IN {deleted.IDS}"
_AMONG = "(SELECT value FROM json_each(?))"


def find(db: Connection, seat_id: str | None) -> Seat | None:
    return next(iter(_select(db, "id = ?", seat_id)), None)


def get(db: Connection, seat_id: str) -> Seat:
    if seat := find(db, seat_id):
        return seat
    raise GoneError


def of_game(db: Connection, game_id: str) -> list[Seat]:
    return _select(db, "game_id = ? ORDER BY rowid", game_id)


def singles(db: Connection, limit: int = -1, offset: int = 0) -> list[Seat]:
    """Gives the scored boards outside any game, newest first."""
    return _select(db, "game_id IS NULL AND scored ORDER BY rowid DESC LIMIT ? OFFSET ?", limit, offset)


def count_singles(db: Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM seats WHERE {_STANDS} AND game_id IS NULL AND scored").fetchone()[0])


def concerned(db: Connection, subjects: Iterable[str]) -> list[Seat]:
    """Gives the seats that are among the subjects, or hold a tableau that is."""
    listed = json.encode([*subjects]).decode()
    return _select(db, f"(id IN {_AMONG} OR tableau IN {_AMONG})", listed, listed)


def showing(db: Connection, photo_id: str) -> Seat | None:
    """Gives the seat whose tableau has this photo."""
    holding = _select(db, "tableau IN (SELECT subject FROM journal WHERE refers_to = ?)", photo_id)
    return next((seat for seat in holding if photo_id in seat.result.photos), None)


def relying_on(db: Connection, pictures_or_giants: Iterable[str]) -> list[Seat]:
    """Gives the seats whose photos are like these pictures, or whose questions offer these Giants."""
    listed = json.encode([*pictures_or_giants]).decode()
    return _select(db, f"id IN (SELECT seat_id FROM relied_on WHERE subject IN {_AMONG})", listed)


def photographed_in_open_games(db: Connection) -> list[Seat]:
    """Gives the photographed seats of the games that have never been final."""
    never_final = "SELECT id FROM games WHERE json_valid(game) AND NOT ifnull(json_extract(game, '$.was_final'), 0)"
    return _select(db, f"photo NOT NULL AND game_id IN ({never_final})")


def save(db: Connection, seat: Seat) -> None:
    result = seat.result
    db.execute(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET (seat, tableau, photo, scored) = "
        "(excluded.seat, excluded.tableau, excluded.photo, excluded.scored)",
        (seat.id, seat.game_id, json.encode(seat).decode(), result.tableau, result.photo, result.total is not None),
    )
    db.execute("DELETE FROM relied_on WHERE seat_id = ?", (seat.id,))
    offered = GIANTS.keys() & {
        option for question in (*result.card_questions, *result.moot) for option in question.options
    }
    db.executemany("INSERT INTO relied_on VALUES (?, ?)", [(seat.id, key) for key in (*result.relies_on, *offered)])


def _select(db: Connection, condition: str, *values: object) -> list[Seat]:
    return [_seat(text) for (text,) in db.execute(f"SELECT seat FROM seats WHERE {_STANDS} AND {condition}", values)]


@lru_cache(maxsize=512)  # a cached result need not be scored again
def _seat(text: str) -> Seat:
    return json.decode(text, type=Seat)
