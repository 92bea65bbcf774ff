"""Saves a board as a labelled example, corrects one, and deletes one."""

from collections.abc import Sequence

from pixies.service import examples
from pixies.service.actions import Actions, Reply
from pixies.service.boards import set_board
from pixies.service.scorekeeper import Scorekeeper
from pixies.service.stand_ins import NO_REAL_CARDS
from pixies.storage import photos, seats
from pixies.storage.examples import names, photo_of
from scoring.board import Board
from scoring.errors import PixiesError
from scoring.text import Text

actions = Actions()


@actions.add
def save_example(keeper: Scorekeeper, board: str) -> Reply:
    """A label must be true, so any undecided twin is asked about first."""
    seat = seats.get(keeper.db, board)
    photo = seat.result.photo
    is_photographed = photos.has_picture(keeper.db, photo) and photos.has_evidence(keeper.db, photo)
    if not is_photographed or seat.result.cards_in_doubt or not seat.result.contents:
        raise PixiesError(Text("Only a photographed board with no open question can be saved as an example."))
    if not photos.teaches(keeper.db, photo):
        raise PixiesError(NO_REAL_CARDS)
    if seat.result.moot:
        return Reply({"board": board, "show": "example"})
    photos.set_example(keeper.db, photo, photos.example(keeper.db, photo) or f"{seat.created[:10]}-{photo}")
    examples.follow(keeper.db, keeper.home, seat.result)
    return Reply({"board": board}, Text("Saved as a labelled example. It follows later corrections."))


def correct_example(keeper: Scorekeeper, name: str, boards: Sequence[Board]) -> bool:
    """Corrects the board that an example follows. If there is no such board, it unlinks the example and gives False."""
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
    """Deletes a board's example, or the example of that name."""
    of_the_board = (
        [photos.example(keeper.db, photo) for photo in seats.get(keeper.db, board).result.photos] if board else []
    )
    for known in filter(None, of_the_board or {name} & {*names(keeper.home)}):
        photos.set_example(keeper.db, photo_of(known), None)
        examples.withdraw(keeper.db, known)
    return Reply({"board": board} if board else None, Text("The example was deleted."))
