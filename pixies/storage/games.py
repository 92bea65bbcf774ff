"""The rows of games."""

from contextlib import suppress
from sqlite3 import Connection

from msgspec import DecodeError, json
from msgspec.structs import replace

from pixies.play.game import Game
from pixies.storage import avatars, deleted, history, seats
from pixies.storage.files import GoneError

_STANDING = f"(SELECT rowid, * FROM games WHERE id NOT IN {deleted.IDS})"


def find(db: Connection, game_id: str | None) -> Game | None:
    row = db.execute(f"SELECT id, game FROM {_STANDING} WHERE id = ?", (game_id,)).fetchone()
    if not row:
        return None
    game = json.decode(row["game"], type=Game)
    return replace(game, seats=tuple(seats.of_game(db, game.id)), avatars=avatars.of(db, game.players))


def get(db: Connection, game_id: str | None) -> Game:
    if game := find(db, game_id):
        return game
    raise GoneError


def all_ids(db: Connection) -> list[str]:
    """Lists the games, oldest first."""
    return [row["id"] for row in db.execute(f"SELECT id FROM {_STANDING} ORDER BY created, rowid")]


def latest(db: Connection, loaded_too: bool) -> Game | None:
    query = f"SELECT id FROM {_STANDING} WHERE loaded <= ? ORDER BY created DESC, rowid DESC LIMIT 1"
    row = db.execute(query, (loaded_too,)).fetchone()
    with suppress(DecodeError):  # opening that game will say so
        return row and get(db, row["id"])
    return None


def rematch_under_way(db: Connection, game_id: str) -> str | None:
    row = db.execute(f"SELECT id FROM {_STANDING} WHERE rematch_of = ? AND NOT finished", (game_id,)).fetchone()
    return row and str(row["id"])


def add(db: Connection, game: Game, loaded: bool = False, rematch_of: str | None = None) -> None:
    values = (game.id, _json(game), game.created, loaded, rematch_of)
    db.execute("INSERT INTO games VALUES (?, ?, julianday(?), 0, 0, ?, ?)", values)


def save(db: Connection, game: Game) -> None:
    """Saves all of a game but its seats."""
    values = (_json(game), not game.current_round, game.provisional, game.id)
    db.execute("UPDATE games SET game = ?, finished = ?, provisional = ? WHERE id = ?", values)
    history.record(db, game.id, game)


def set_players(db: Connection, game: Game, players: tuple[str, ...]) -> None:
    db.execute("UPDATE games SET game = ? WHERE id = ?", (_json(replace(game, players=players)), game.id))


def players_of(db: Connection, game_id: str) -> tuple[str, ...]:
    """Also finds a game that was deleted just now."""
    row = db.execute("SELECT game FROM games WHERE id = ?", (game_id,)).fetchone()
    return json.decode(row[0], type=Game).players if row else ()


def _json(game: Game) -> str:
    return json.encode(replace(game, seats=(), avatars={})).decode()


def was_final(db: Connection, game_id: str) -> bool:
    return bool(
        db.execute("SELECT json_extract(game, '$.was_final') FROM games WHERE id = ?", (game_id,)).fetchone()[0]
    )


def exists(db: Connection, game_id: str | None) -> bool:
    return db.execute(f"SELECT 1 FROM {_STANDING} WHERE id = ?", (game_id,)).fetchone() is not None


def in_progress(db: Connection) -> Game | None:
    """A game that was loaded from a file never displaces the one that was begun here."""
    candidates = (latest(db, loaded_too) for loaded_too in (False, True))
    return next((game for game in candidates if game and game.current_round), None)
