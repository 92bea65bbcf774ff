"""Finds the seat that already holds the cards of a photo."""

from collections.abc import Iterable
from sqlite3 import Connection

from pixies.play.game import Seat
from pixies.play.retakes import is_retake
from pixies.storage import photos
from scoring.board import Board
from vision.decode.sightings import unanswered


def board_in(db: Connection, photo: str) -> Board:
    """Gives the board that a stored photo shows, without any player's answers."""
    return unanswered(photos.sighting(db, photo)).board


def holder_of(db: Connection, photographed: Board, seats: Iterable[Seat]) -> Seat | None:
    """Later rounds come first. Only a seat with a photo counts, as a new photo is weighed with the earlier ones."""
    for seat in sorted(seats, key=lambda seat: -seat.round_number):
        earlier = [board_in(db, photo) for photo in seat.result.photos if photos.has_evidence(db, photo)]
        if earlier and is_retake(photographed, [seat.result.board, *earlier]):
            return seat
    return None
