"""A closer photo that answers a question: of a tableau, of some of its cards, or of just one."""

from dataclasses import replace
from functools import partial

from pixies.pictures.photographed import Photographed
from pixies.play.conflicts import ConflictError
from pixies.play.facts import Photo
from pixies.play.game import Seat
from pixies.service import boards
from pixies.service.actions import Actions, Key, Reply, Seen
from pixies.service.camera import added_to
from pixies.service.reading_process import Job, Read, reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.uploads import Storing, Target, Upload, naming_the_file, read_file, store_photo
from pixies.storage import games, photos, seats
from scoring.board import Board
from scoring.checks import same_tableau
from scoring.errors import PixiesError
from scoring.spaces import SPACES
from scoring.text import Text
from vision.errors import NoTableauError
from vision.photo_files import photo_bytes

upload_actions = Actions()
_CLOSER_READ = Text("The closer photo has been read.")


@upload_actions.add
def photograph_closer(upload: Upload, name: str, board: str, seen: Seen, space: Key | None = None) -> Storing:
    """It may show just one card, if it answers a question about that `space`."""
    to = Target(board, seen)
    try:
        return read_file(upload, name, to, "either", partial(store_closer_photo, to))
    except PixiesError as error:
        if not isinstance(error.__cause__, NoTableauError):
            raise
    if space not in SPACES:
        raise PixiesError(Text("This photo shows too little of the board. Take all its cards, from above."))
    upload.body.seek(0)
    with naming_the_file(name):
        job = Job(photo_bytes(upload.body.read()), upload.max_memory, upload.home)
        return partial(_store_close_up, to, reading_process(upload.models).read_one_card(job, space))


def _store_close_up(to: Target, photo: Photographed, keeper: Scorekeeper) -> Reply:
    seat = boards.as_seen(keeper, to.board or "", to.seen)
    if not any(photos.has_evidence(keeper.db, earlier) for earlier in seat.result.photos):
        raise PixiesError(Text("This board has no photo to add one card to; photograph all its cards."))
    photos.add(keeper.db, photo, teaches=False)
    keeper.record([(seat.result.tableau, Photo(photo.id))], to.seen)
    return Reply(say=_CLOSER_READ)


def store_closer_photo(to: Target, read: Read, teaches: bool, keeper: Scorekeeper) -> Reply:
    """The player stays with the questions. Other cards replace the board only on their word."""
    seat, alone = seats.find(keeper.db, to.board or ""), replace(read, table=None)
    if not seat:
        return store_photo(alone, teaches, to, keeper)
    game = games.find(keeper.db, seat.game_id)
    for holder in (seat, *(game.round(seat.round_number).values() if game else ())):
        for photo in read.table.tableaux if read.table else [read.central]:
            if holder.result.photos and _shows_part_of(photo.tableau.board, holder):
                photos.add(keeper.db, photo, teaches)
                reply = added_to(keeper, holder, Photo(photo.id, read.warnings))
                return Reply(say=_CLOSER_READ if holder is seat else reply.say)
    is_other = seat.result.contents and not _shows_part_of(read.central.tableau.board, seat)
    if is_other and not keeper.overrule:
        message = Text("This photo shows other cards than the board. It would replace the board and its answers.")
        raise ConflictError(message, Text("Keep the board"), Text("Use the photo"))
    store_photo(alone, teaches, to, keeper)
    return Reply()


def _shows_part_of(closer: Board, seat: Seat) -> bool:
    """A closer photo is taken when a card of the board is wrong, so the one that differs is not held against it."""
    differing = [space for space in closer.faceup if closer[space] != seat.result.board[space]]
    return same_tableau(closer, seat.result.board) or len(differing) == 1 < len(closer.faceup)
