"""The one camera button: where a photo belongs, as far as the photo and the game can tell."""

from functools import partial
from sqlite3 import Connection

from pixies.play.facts import Photo, Seated, TakenFor
from pixies.play.game import Game, Seat
from pixies.play.journal import NOBODY, Journal
from pixies.play.turns import Sitter, as_they_sat
from pixies.service import boards, my_deck
from pixies.service.actions import Actions, Reply, Seen, new_id
from pixies.service.reading_process import Read
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.tables import is_retake, seat_players, waiting_table
from pixies.service.uploads import Storing, Target, Upload, read_file, store_photo
from pixies.storage import games, photos, seats, tables
from pixies.storage.tables import NEXT_ROUND, TablePhoto
from scoring.checks import same_tableau
from scoring.errors import PixiesError
from scoring.text import Text
from vision.errors import NoTableauError

actions = Actions()
#: These take a file.
upload_actions = Actions()
#: So many of the latest single boards may still be waiting for their player.
_MAY_WAIT = 20
_MIDDLE = 0.5 + 0.5j


@upload_actions.add
def photograph(upload: Upload, name: str, game: str | None = None, turn: str | None = None, seen: Seen = 0) -> Storing:
    """Of one tableau, of the table, or of the Giants laid out. `turn` is the seat that the button named."""
    try:
        return read_file(upload, name, Target(turn, seen), "either", partial(store_any_photo, game, turn))
    except PixiesError as error:
        if isinstance(error.__cause__, NoTableauError) and (storing := my_deck.if_giants_laid_out(upload, game)):
            return storing
        raise


def store_any_photo(game_id: str | None, turn: str | None, read: Read, teaches: bool, keeper: Scorekeeper) -> Reply:
    game = games.find(keeper.db, game_id)
    table = read.table if read.table and read.table.is_whole else None
    if game and not game.current_round:  # a phone with no connection may not have heard that it ended
        is_again = any(same_tableau(read.central.tableau.board, seat.result.board) for seat in game.seats)
        game = game if is_again else None
    if game and table:
        tables.add(keeper.db, table, teaches, game.id, NEXT_ROUND)
        return _seated_as_before(keeper, tables.get(keeper.db, table.id), game) or Reply({"table": table.id})
    if table:
        tables.add(keeper.db, table, teaches, None, NEXT_ROUND)
        return Reply({"table": table.id})
    if not game:
        return store_photo(read, teaches, Target(), keeper)
    photos.add(keeper.db, read.central, teaches)
    photo = Photo(read.central.id, read.warnings)
    known = holder_of(keeper.db, game, photo.id)
    if known and known.round_number == game.current_round:
        return added_to(keeper, known, photo)
    seat = next((seat for seat in game.seats if seat.id == turn and seat.result.total is None), None)
    if seat and not known:
        boards.start_afresh(keeper, seat, seat.revision, photo.id, [(photo.id, photo)])
        return Reply({"board": seat.id})
    single = new_id()
    boards.new_single(keeper, single, photo.id, [(photo.id, photo), (single, TakenFor(game.id))])
    return Reply({"board": single})


def _seated_as_before(keeper: Scorekeeper, table: TablePhoto, game: Game) -> Reply | None:
    """Proposes the seats of a round that has no score yet, if the photo shows new cards for every player."""
    db, number = keeper.db, game.current_round
    free = {seat.player: seat.id for seat in game.unscored(number)} if number else {}
    holders = [holder_of(db, game, photo) for photo in table.photo_ids]
    is_again = sum(map(bool, holders)) > 1  # one may be alike by chance
    if (
        is_again
        or not len(free) == len(game.players) == len(holders)
        or waiting_table(db, keeper.journal, game) != table
    ):
        return None
    earlier = {own.id: own for own in tables.of_game(db, game.id)}
    for seated in (own for own in game.tables[::-1] if own.table in earlier):
        places = zip(map(game.seat_of, seated.tableaux), _sitters(db, earlier[seated.table]), strict=True)
        if (before := {seat.player: own for seat, own in places if seat}).keys() == free.keys():
            order = [free[player] for player in as_they_sat(before, _sitters(db, table))]
            return seat_players(keeper, table, game, order, game.revisions, is_proposed=True)
    return None


def _sitters(db: Connection, table: TablePhoto) -> list[Sitter]:
    habits = (complex(*photos.sighting(db, photo).habit) for photo in table.photo_ids)
    return [*map(Sitter, table.middles, habits)]


@actions.add
def add_table_to_game(keeper: Scorekeeper, table: str, game: str) -> Reply:
    """A table that waits for its players goes where it would have gone if it had been taken for that game."""
    photo, playing = tables.get(keeper.db, table), games.get(keeper.db, game)
    if photo.game_id or photo.seat_id:
        return Reply({"game": photo.game_id, "board": photo.seat_id})
    tables.give_to(keeper.db, table, game)
    return _seated_as_before(keeper, tables.get(keeper.db, table), playing) or Reply({"table": table})


@actions.add
def score_the_middle(keeper: Scorekeeper, table: str) -> Reply:
    """Of a table that waits for its players, as a single board."""
    photo, single = tables.get(keeper.db, table), new_id()
    if photo.game_id or photo.seat_id:
        return Reply({"game": photo.game_id, "board": photo.seat_id})
    _, central = min(zip((abs(middle - _MIDDLE) for middle in photo.middles), photo.photo_ids, strict=True))
    boards.new_single(keeper, single, central, [(central, Photo(central, ("several_tableaux",)))])
    tables.give_to(keeper.db, table, None, single)
    return Reply({"board": single})


def holder_of(db: Connection, game: Game, photo: str) -> Seat | None:
    """The seat whose cards a photo shows again, in the latest round that has one."""
    latest_first = sorted(game.seats, key=lambda seat: -seat.round_number)
    return next(
        (seat for seat in latest_first if seat.result.photos and is_retake(db, photo, seat.result.photos)), None
    )


def added_to(keeper: Scorekeeper, seat: Seat, photo: Photo) -> Reply:
    """Its cards say which tableau it is, whatever else is in the photo."""
    warnings = tuple(code for code in photo.warnings if code != "several_tableaux")
    keeper.record([(seat.result.tableau, Photo(photo.id, warnings))], seat.revision)
    said = Text("Those are {player}'s cards again, so the photo was added to their board.", player=seat.player)
    return Reply({"board": seat.id}, said)


def waits_for(db: Connection, journal: Journal, seat: Seat) -> Game | None:
    """The game for which a single board was photographed, until a player has said whose it is."""
    taken = [] if seat.game_id or not seat.result.contents else journal.facts(seat.id, TakenFor)
    is_that_board = taken and seat.result.tableau == journal.facts(seat.id, Seated)[0].tableau
    return games.find(db, taken[-1].game) if is_that_board else None


def waiting_singles(db: Connection, journal: Journal, game: Game) -> list[Seat]:
    """Oldest first."""
    marked = (
        seat for seat in seats.singles(db, _MAY_WAIT)[::-1] if TakenFor(game.id) in journal.facts(seat.id, TakenFor)
    )
    return [seat for seat in marked if waits_for(db, journal, seat)]


@actions.add
def give_to_player(keeper: Scorekeeper, board: str, seen: Seen, other: str, other_seen: Seen) -> Reply:
    """A single board goes to a seat. If that has the same cards already, it only gains the photo."""
    single, seat = seats.get(keeper.db, board), seats.get(keeper.db, other)
    if not single.result.contents:
        return Reply({"game": seat.game_id}, Text("Those cards have been given to a player already."))
    taken = keeper.journal.facts(single.result.tableau, Photo)
    if taken and is_retake(keeper.db, taken[-1].id, seat.result.photos):
        keeper.record([*((seat.result.tableau, photo) for photo in taken), (board, Seated(new_id()))], other_seen)
        return Reply({"board": other})
    return Reply({"board": other}, boards.swap_boards(keeper, board, seen, other, other_seen).say)


@actions.add
def keep_apart(keeper: Scorekeeper, board: str) -> Reply:
    """A single board is of no game after all."""
    keeper.note([(seats.get(keeper.db, board).id, TakenFor(None))], author=NOBODY)
    return Reply({"board": board})
