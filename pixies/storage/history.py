"""Keeps what the lists of games and players show up to date, so that a long history makes them no slower."""

from dataclasses import dataclass
from sqlite3 import Connection

from pixies.play.game import Game
from pixies.play.records import Bests
from pixies.storage import avatars
from pixies.storage.deleted import IDS


@dataclass(frozen=True)
class Placing:
    name: str
    total: int
    place: int


@dataclass(frozen=True)
class Summary:
    """One game. Its `results` go best first."""

    id: str
    date: str
    finished: bool
    provisional: bool
    results: list[Placing]


@dataclass(frozen=True)
class Career:
    """One player, over the games whose result is final."""

    name: str
    games: int
    wins: int
    average: float | None
    best: int | None


def record(db: Connection, game_id: str, game: Game | None) -> None:
    """Updates a game's results and its players' careers. `game` is None for one that is being deleted."""
    keys = {row["key"] for row in db.execute("SELECT key FROM results WHERE game_id = ?", (game_id,))}
    db.execute("DELETE FROM results WHERE game_id = ?", (game_id,))
    final = game is not None and game.is_final
    for row in game.standings if game else ():
        best = max((points for points in row.rounds if points is not None), default=None)
        keys.add(key := row.player.casefold())
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
            (game_id, row.player, key, row.total, best, row.place, final),
        )
    for key in keys:
        db.execute("DELETE FROM players WHERE key = ?", (key,))
        db.execute(
            """INSERT INTO players
            SELECT key, (SELECT name FROM results WHERE key = :key ORDER BY rowid DESC), max(rowid), sum(final),
                sum(final AND place = 1), avg(iif(final, total, NULL)), max(iif(final, best, NULL))
            FROM results WHERE key = :key GROUP BY key""",
            {"key": key},
        )
    if game:  # a deleted game keeps its avatars for as long as it can be had back
        avatars.forget(db, keys)
        avatars.give(db, game.players)


def bests_before(db: Connection, game_id: str) -> dict[str, Bests]:
    """Gives each person's bests in the earlier final games, by their name in lower case."""
    query = """SELECT key, max(total), max(best) FROM results JOIN games ON games.id = game_id
        WHERE final AND (created, games.rowid) < (SELECT created, rowid FROM games WHERE id = ?) GROUP BY key"""
    return {key: Bests(*points) for key, *points in db.execute(query, (game_id,))}


def summaries(db: Connection, limit: int, offset: int = 0) -> list[Summary]:
    """Lists the games, newest first."""
    query = "SELECT name, total, place FROM results WHERE game_id = ? ORDER BY rowid"
    ended = "coalesce(json_extract(game, '$.ended'), json_extract(game, '$.created'))"
    games = f"SELECT id, {ended}, finished, provisional FROM games WHERE id NOT IN {IDS}"
    return [
        Summary(
            game_id,
            date,
            bool(finished),
            bool(provisional),
            [Placing(*row) for row in db.execute(query, (game_id,))],
        )
        for game_id, date, finished, provisional in db.execute(
            f"{games} ORDER BY created DESC, rowid DESC LIMIT ? OFFSET ?", (limit, offset)
        )
    ]


def careers(db: Connection, limit: int) -> list[Career]:
    """Lists the players, beginning with those who played last."""
    query = "SELECT name, games, wins, average, best FROM players ORDER BY latest DESC LIMIT ?"
    return [Career(*row) for row in db.execute(query, (limit,))]
