"""Seats a new photo of the table as the players sat in an earlier one."""

from sqlite3 import Connection

from pixies.play.game import Game
from pixies.play.turns import Sitter, as_they_sat
from pixies.service.actions import Reply
from pixies.service.holders import board_in, holder_of
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.tables import seat_players, waiting_table
from pixies.storage import photos, tables
from pixies.storage.tables import TablePhoto


def propose_seats(keeper: Scorekeeper, table: TablePhoto, game: Game) -> Reply | None:
    """Proposes the seats of a round that has no score yet, if the photo shows new cards for every player."""
    db, number = keeper.db, game.current_round
    free = {seat.player: seat.id for seat in game.unscored(number)} if number else {}
    holders = [holder_of(db, board_in(db, photo), game.seats) for photo in table.photo_ids]
    is_again = sum(map(bool, holders)) > 1  # one tableau may be alike by chance
    if (
        is_again
        or not len(free) == len(game.players) == len(holders)
        or waiting_table(db, keeper.journal, game) != table
    ):
        return None
    earlier = {photo.id: photo for photo in tables.of_game(db, game.id)}
    for seated in (fact for fact in game.tables[::-1] if fact.table in earlier):
        places = zip(map(game.seat_of, seated.tableaux), _sitters(db, earlier[seated.table]), strict=True)
        if (before := {seat.player: sitter for seat, sitter in places if seat}).keys() == free.keys():
            order = [free[player] for player in as_they_sat(before, _sitters(db, table))]
            return seat_players(keeper, table, game, order, game.revisions, is_proposed=True)
    return None


def _sitters(db: Connection, table: TablePhoto) -> list[Sitter]:
    habits = (complex(*photos.sighting(db, photo).habit) for photo in table.photo_ids)
    return [*map(Sitter, table.middles, habits)]
