"""The rows that keep each person's avatar from game to game, in the table `looks`. Names count in any case."""

from collections.abc import Iterable
from sqlite3 import Connection

from pixies.play.avatars import new_avatar


def of(db: Connection, names: Iterable[str]) -> dict[str, int]:
    """Gives the avatar of each of these people who has one."""
    rows = {name: db.execute("SELECT look FROM looks WHERE key = ?", (name.casefold(),)).fetchone() for name in names}
    return {name: row[0] for name, row in rows.items() if row}


def give(db: Connection, players: Iterable[str]) -> None:
    """Gives an avatar to each player of one game who has none."""
    known = of(db, players := [*players])
    for name in (name for name in players if name not in known):
        worn = dict(db.execute("SELECT look, count(*) FROM looks GROUP BY look").fetchall())
        known[name] = new_avatar(worn, known.values())
        db.execute("INSERT INTO looks VALUES (?, ?)", (name.casefold(), known[name]))


def give_to_all(db: Connection) -> None:
    for (game_id,) in db.execute("SELECT id FROM games ORDER BY rowid").fetchall():
        give(db, (name for (name,) in db.execute("SELECT name FROM results WHERE game_id = ?", (game_id,))))


def forget(db: Connection, keys: Iterable[str]) -> None:
    """Deletes the avatars of those of these people who have no game left."""
    query = "DELETE FROM looks WHERE key = ? AND NOT EXISTS (SELECT 1 FROM players WHERE players.key = looks.key)"
    db.executemany(query, [(key,) for key in keys])
