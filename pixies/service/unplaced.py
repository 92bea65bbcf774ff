"""Photos that wait for a player to say whose they are, and the taps that say so."""

from sqlite3 import Connection

from pixies.play.facts import Photo, Seated, TakenFor
from pixies.play.game import Game, Seat
from pixies.play.journal import NOBODY, Journal
from pixies.service import boards
from pixies.service.actions import Actions, Reply, Seen, new_id
from pixies.service.holders import board_in, holder_of
from pixies.service.proposed_seats import propose_seats
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, seats, tables
from scoring.text import Text

actions = Actions()
#: So many of the latest single boards may still be waiting for their player.
_MAY_WAIT = 20
_MIDDLE = 0.5 + 0.5j


@actions.add
def add_table_to_game(keeper: Scorekeeper, table: str, game: str) -> Reply:
    """Treats a table that waits for its players as if it had been photographed for that game."""
    photo, playing = tables.get(keeper.db, table), games.get(keeper.db, game)
    if photo.game_id or photo.seat_id:
        return Reply({"game": photo.game_id, "board": photo.seat_id})
    tables.give_to(keeper.db, table, game)
    return propose_seats(keeper, tables.get(keeper.db, table), playing) or Reply({"table": table})


@actions.add
def score_the_middle(keeper: Scorekeeper, table: str) -> Reply:
    """Makes a single board of the middle tableau of a table that waits for its players."""
    photo, single = tables.get(keeper.db, table), new_id()
    if photo.game_id or photo.seat_id:
        return Reply({"game": photo.game_id, "board": photo.seat_id})
    _, central = min(zip((abs(middle - _MIDDLE) for middle in photo.middles), photo.photo_ids, strict=True))
    boards.new_single(keeper, single, central, [(central, Photo(central, ("several_tableaux",)))])
    tables.give_to(keeper.db, table, None, single)
    return Reply({"board": single})


def waits_for(db: Connection, journal: Journal, seat: Seat) -> Game | None:
    """Gives the game for which a single board was photographed, until a player has said whose it is."""
    taken = [] if seat.game_id or not seat.result.contents else journal.facts(seat.id, TakenFor)
    is_that_board = taken and seat.result.tableau == journal.facts(seat.id, Seated)[0].tableau
    return games.find(db, taken[-1].game) if is_that_board else None


def waiting_singles(db: Connection, journal: Journal, game: Game) -> list[Seat]:
    """Gives the single boards that wait for a player of this game, the oldest first."""
    marked = (
        seat for seat in seats.singles(db, _MAY_WAIT)[::-1] if TakenFor(game.id) in journal.facts(seat.id, TakenFor)
    )
    return [seat for seat in marked if waits_for(db, journal, seat)]


@actions.add
def give_to_player(keeper: Scorekeeper, board: str, seen: Seen, other: str, other_seen: Seen) -> Reply:
    """Moves a single board to a seat. If the seat has the same cards already, it only gains the photo."""
    single, seat = seats.get(keeper.db, board), seats.get(keeper.db, other)
    if not single.result.contents:
        return Reply({"game": seat.game_id}, Text("Those cards have been given to a player already."))
    taken = keeper.journal.facts(single.result.tableau, Photo)
    if taken and holder_of(keeper.db, board_in(keeper.db, taken[-1].id), [seat]):
        keeper.record([*((seat.result.tableau, photo) for photo in taken), (board, Seated(new_id()))], other_seen)
        return Reply({"board": other})
    return Reply({"board": other}, boards.swap_boards(keeper, board, seen, other, other_seen).say)


@actions.add
def keep_apart(keeper: Scorekeeper, board: str) -> Reply:
    """Says that a single board belongs to no game after all."""
    keeper.note([(seats.get(keeper.db, board).id, TakenFor(None))], author=NOBODY)
    return Reply({"board": board})
