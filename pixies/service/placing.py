"""Decides where a photo or a board file belongs, from the button that took it and the cards that it shows."""

from dataclasses import dataclass
from typing import get_args

from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.play.conflicts import ConflictError
from pixies.play.facts import Fact, Photo, Rule, Setting, Statements, TakenFor, Written
from pixies.play.game import Game, Seat
from pixies.play.retakes import is_retake
from pixies.service.actions import Reply, new_id
from pixies.service.boards import as_seen, new_single
from pixies.service.holders import holder_of
from pixies.service.proposed_seats import propose_seats
from pixies.service.reading_process import Read
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import games, photos, seats, tables
from pixies.storage.tables import NEXT_ROUND
from scoring.board_file import ScoredAs
from scoring.errors import PixiesError
from scoring.text import Text

_KEPT_ALONE = Text("Its game or board is no longer here, so this is kept as a single board.")
_CLOSER_READ = Text("The closer photo has been read.")


@dataclass(frozen=True)
class Target:
    """What the button said that a photo is for."""

    game: str | None = None
    #: The photo is of this round's table, however few tableaux it shows.
    round_number: int | None = None
    #: The seat whose player the game's camera button named. The photo goes there only while the seat is free.
    turn: str | None = None
    #: The seat whose board the photo is to replace or improve, and the revision that the player saw.
    board: str | None = None
    seen: int = 0
    #: The photo answers a question about the board. It may show a single card if the question is about a `space`.
    is_closer: bool = False
    space: str | None = None


def place_photo(read: Read, teaches: bool, to: Target, keeper: Scorekeeper) -> Reply:
    """A table waits for its players, a retake joins the cards that it shows, and any other photo begins a board."""
    seat, game = seats.find(keeper.db, to.board), _game_for(keeper, read, to)
    if read.table and not to.board and (read.table.is_whole or (game and to.round_number)):
        return _place_table(keeper, read.table, teaches, game, to.round_number)
    if seat:
        return _place_on_a_board(keeper, read, teaches, seat, to)
    photos.add(keeper.db, read.central, teaches)
    photo = Photo(read.central.id, read.warnings)
    if not game:
        return _begin_board(keeper, photo.id, photo, [], to)
    holder = holder_of(keeper.db, read.central.tableau.board, game.seats)
    if holder and holder.round_number == game.current_round:
        return Reply({"board": holder.id}, _add_retake(keeper, holder, photo))
    next_up = next((seat for seat in game.seats if seat.id == to.turn and seat.result.total is None), None)
    if next_up and not holder:
        return _begin_board(keeper, photo.id, photo, [], Target(board=next_up.id, seen=next_up.revision))
    return _begin_board(keeper, photo.id, photo, [TakenFor(game.id)], Target())


def place_close_up(photo: Photographed, to: Target, keeper: Scorekeeper) -> Reply:
    """Adds the photo of a single card to the board that asked about it."""
    seat = as_seen(keeper, to.board or "", to.seen)
    if not any(photos.has_evidence(keeper.db, earlier) for earlier in seat.result.photos):
        raise PixiesError(Text("This board has no photo to add one card to; photograph all its cards."))
    photos.add(keeper.db, photo, teaches=False)
    keeper.record([(seat.result.tableau, Photo(photo.id))], to.seen)
    return Reply(say=_CLOSER_READ)


def place_board_file(written: Written, scored_as: ScoredAs, to: Target, keeper: Scorekeeper) -> Reply:
    settings = [Setting(rule, value) for rule in get_args(Rule) if (value := getattr(scored_as, rule)) is not None]
    return _begin_board(keeper, new_id(), written, [*settings], to)


def _game_for(keeper: Scorekeeper, read: Read, to: Target) -> Game | None:
    """A phone with no connection may not know that its game has ended. New cards then belong to no game."""
    game = games.find(keeper.db, to.game)
    if game and not (game.current_round or to.round_number):
        return game if is_retake(read.central.tableau.board, (seat.result.board for seat in game.seats)) else None
    return game


def _place_table(
    keeper: Scorekeeper, table: PhotographedTable, teaches: bool, game: Game | None, round_number: int | None
) -> Reply:
    tables.add(keeper.db, table, teaches, game.id if game else None, (game and round_number) or NEXT_ROUND)
    proposed = propose_seats(keeper, tables.get(keeper.db, table.id), game) if game and not round_number else None
    return proposed or Reply({"table": table.id})


def _place_on_a_board(keeper: Scorekeeper, read: Read, teaches: bool, seat: Seat, to: Target) -> Reply:
    """After a closer photo the player stays with the questions. It may also turn out to show a neighbour's cards."""
    game = games.find(keeper.db, seat.game_id) if to.is_closer else None
    for holder in (seat, *(game.round(seat.round_number).values() if game else ())):
        for photo in read.table.tableaux if read.table else [read.central]:
            if holder_of(keeper.db, photo.tableau.board, [holder]):
                photos.add(keeper.db, photo, teaches)
                whose = _add_retake(keeper, holder, Photo(photo.id, read.warnings))
                return (
                    Reply(say=_CLOSER_READ if holder is seat else whose) if to.is_closer else Reply({"board": seat.id})
                )
    shows_other_cards = seat.result.contents and not is_retake(read.central.tableau.board, [seat.result.board])
    if to.is_closer and shows_other_cards and not keeper.overrule:
        message = Text("This photo shows other cards than the board. It would replace the board and its answers.")
        raise ConflictError(message, Text("Keep the board"), Text("Use the photo"))
    photos.add(keeper.db, read.central, teaches)
    reply = _begin_board(keeper, read.central.id, Photo(read.central.id, read.warnings), [], to)
    return Reply() if to.is_closer else reply


def _add_retake(keeper: Scorekeeper, seat: Seat, photo: Photo) -> Text:
    """Other tableaux in the photo need no warning, as the cards have shown which one is meant."""
    warnings = tuple(code for code in photo.warnings if code != "several_tableaux")
    keeper.record([(seat.result.tableau, Photo(photo.id, warnings))], seat.revision)
    return Text("Those are {player}'s cards again, so the photo was added to their board.", player=seat.player)


def _begin_board(keeper: Scorekeeper, tableau: str, source: Fact, of_a_single: list[Fact], to: Target) -> Reply:
    """Seats a new tableau at the target's board, or else as a single board. Only a single board has settings."""
    seat = seats.find(keeper.db, to.board)
    seat_id = seat.id if seat else new_id()
    said: Statements = [(tableau, source), *((seat_id, fact) for fact in of_a_single if not (seat and seat.game_id))]
    if seat:
        keeper.start_afresh(seat, to.seen, tableau, said)
    else:
        new_single(keeper, seat_id, tableau, said)
    return Reply({"board": seat_id}, _KEPT_ALONE if not seat and (to.board or to.round_number) else None)
