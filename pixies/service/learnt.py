"""What outlives its board: labelled examples and taught Giants."""

from collections.abc import Sequence

from pixies.play.facts import Forgotten
from pixies.play.journal import NOBODY
from pixies.play.lessons import standing_ids
from pixies.service import examples, teaching
from pixies.service.actions import Actions, Reply
from pixies.service.boards import set_board
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import files_due, photos, seats, taught
from pixies.storage.examples import names, photo_of
from scoring.board import Board
from scoring.errors import PixiesError
from scoring.text import Text

actions = Actions()


@actions.add
def save_example(keeper: Scorekeeper, board: str) -> Reply:
    seat = seats.get(keeper.db, board)
    photo = seat.result.photo
    if not photos.has_picture(keeper.db, photo) or seat.result.cards_in_doubt or not seat.result.contents:
        raise PixiesError(Text("Only a photographed board with no open question can be saved as an example."))
    if not photos.teaches(keeper.db, photo):
        raise PixiesError(Text("The sample is no photo of real cards, so it cannot be an example."))
    photos.set_example(keeper.db, photo, photos.example(keeper.db, photo) or f"{seat.created[:10]}-{photo}")
    examples.follow(keeper.db, keeper.home, seat.result)
    return Reply({"board": board}, Text("Saved as a labelled example. It follows later corrections."))


def correct_example(keeper: Scorekeeper, name: str, boards: Sequence[Board]) -> bool:
    """Corrects the board that an example follows, and so its label. Says False, and cuts it loose, if there is none."""
    photo = photo_of(name)
    if photos.example(keeper.db, photo) != name:
        return False
    if len(boards) == 1 and (seat := seats.showing(keeper.db, photo)):
        set_board(keeper, seat, boards[0])
        return True
    photos.set_example(keeper.db, photo, None)
    return False


@actions.add
def delete_example(keeper: Scorekeeper, board: str | None = None, name: str | None = None) -> Reply:
    """A board's, or one by its name."""
    own = [photos.example(keeper.db, photo) for photo in seats.get(keeper.db, board).result.photos] if board else []
    for known in filter(None, own or {name} & {*names(keeper.home)}):
        photos.set_example(keeper.db, photo_of(known), None)
        examples.withdraw(keeper.db, known)
    return Reply({"board": board} if board else None, Text("The example was deleted."))


@actions.add
def forget_giant(keeper: Scorekeeper, giant: str) -> None:
    """A file from a newer version is left untouched, and reported."""
    sound, problems = taught.views(keeper.home, files_due.waiting(keeper.db))
    forgotten = [own for own in sound if own.giant == giant]
    for name in [own.card.name for own in forgotten] + [name for name in problems if taught.giant_of(name) == giant]:
        if isinstance(problems.get(name), taught.NewerLessonError):
            raise problems[name]
        teaching.delete(keeper.db, name)
    revision = keeper.note([(own.origin.photo, Forgotten(own.origin.card)) for own in forgotten], author=NOBODY)
    keeper.lessons_changed(standing_ids(sound) ^ standing_ids(teaching.views(keeper.db, keeper.home)), revision)
