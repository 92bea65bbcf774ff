"""The rows of games, and their players."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from pixies.play.game import Game
from pixies.play.sheet import Sheet
from pixies.storage import entries, results
from pixies.storage.files import DamagedRowError, GoneError
from scoring.errors import GameError
from scoring.game import check_players, tidy_name
from scoring.round_score import ROUNDS
from scoring.text import Text


def get(db: Connection, game_id: str) -> Game:
    row = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise GoneError
    try:
        players, seats, dismissed = (tuple(json.loads(row[name])) for name in ("players", "seats", "dismissed"))
    except (ValueError, TypeError) as error:
        raise DamagedRowError from error
    expansions, own = (bool(row["flower_power"]), bool(row["little_giants"])), entries.of_game(db, game_id)
    return Game(row["id"], row["created"], players, *expansions, own, seats, dismissed, row["ended"])


def exists(db: Connection, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def all_ids(db: Connection) -> list[str]:
    """Oldest first."""
    return [row["id"] for row in db.execute("SELECT id FROM games ORDER BY rowid")]


def create(db: Connection, names: Sequence[str], flower_power: bool, little_giants: bool) -> str:
    game = Game(entries.new_id(), entries.now(), check_players(names), flower_power, little_giants, ())
    _insert(db, game)
    _add_rounds(db, game, game.players)
    return game.id


def add_copy(db: Connection, game: Game) -> str:
    """A game from elsewhere keeps its id, unless a game here has it."""
    if exists(db, game.id) or not re.fullmatch("[0-9a-f]{12}", game.id):
        game = replace(game, id=entries.new_id())
    _insert(db, game)
    for entry in game.entries:
        entries.create(db, entry.sheet, game.id, entry.player)
    update(db, replace(game, ended=game.ended or game.created))
    return game.id


def update(db: Connection, game: Game) -> None:
    """All but its entries."""
    names = [json.dumps(names) for names in (game.players, game.seats, game.dismissed)]
    db.execute(
        "UPDATE games SET players = ?, seats = ?, dismissed = ?, flower_power = ?, little_giants = ?, ended = ? "
        "WHERE id = ?",
        (*names, game.flower_power, game.little_giants, game.ended, game.id),
    )
    sum_up(db, game.id)


def rename_players(db: Connection, game: Game, names: dict[str, str]) -> None:
    """`names` maps old ones to new ones."""
    if not all(map(tidy_name, names.values())):
        raise GameError(Text("A player needs a name."))
    renamed = dict(zip(game.players, check_players([names.get(old, old) for old in game.players]), strict=True))
    db.executemany("UPDATE entries SET player = ? WHERE id = ?", [(renamed[str(e.player)], e.id) for e in game.entries])
    update(db, replace(game, players=tuple(renamed.values()), seats=tuple(renamed[old] for old in game.seats)))


def add_player(db: Connection, game: Game, name: str) -> None:
    added = check_players([*game.players, name])[-1]
    _add_rounds(db, replace(game, players=(*game.players, added)), [added])


def remove_player(db: Connection, game: Game, name: str) -> None:
    check_players(players := tuple(player for player in game.players if player != name))
    db.execute("DELETE FROM entries WHERE game_id = ? AND player = ?", (game.id, name))
    update(db, replace(game, players=players, seats=tuple(player for player in game.seats if player != name)))


def delete(db: Connection, game_id: str) -> None:
    results.record(db, game_id, None)
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def sum_up(db: Connection, game_id: str) -> None:
    """Call after any change to a game."""
    game = get(db, game_id)
    ended = None if game.current_round else game.ended or entries.now()
    db.execute("UPDATE games SET ended = ?, provisional = ? WHERE id = ?", (ended, game.provisional, game_id))
    results.record(db, game_id, game)


def sum_up_all(db: Connection) -> None:
    """For a database of version 1. A damaged row is reported when its game or board is opened."""
    db.execute("UPDATE games SET ended = created")
    for game_id in all_ids(db):
        with suppress(DamagedRowError):
            sum_up(db, game_id)
    for row in db.execute("SELECT id FROM entries WHERE game_id IS NULL").fetchall():
        with suppress(DamagedRowError):
            scored = entries.get(db, row["id"]).sheet.total is not None
            db.execute("UPDATE entries SET scored = ? WHERE id = ?", (scored, row["id"]))


def _insert(db: Connection, game: Game) -> None:
    query = "INSERT INTO games (id, created, players, flower_power, little_giants) VALUES (?, ?, ?, ?, ?)"
    db.execute(query, (game.id, game.created, json.dumps(game.players), game.flower_power, game.little_giants))


def _add_rounds(db: Connection, game: Game, players: Sequence[str]) -> None:
    for round_number in ROUNDS:
        for player in players:
            entries.create(db, Sheet(round_number=round_number), game.id, player)
    update(db, game)
