"""A photo of the whole table as a screen shows it: cut down to its tableaux, with a mark on each."""

from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection
from statistics import fmean

from pixies.play.asks import Ask, WhichCard
from pixies.play.game import Game
from pixies.storage import photos, tables
from pixies.storage.tables import TablePhoto
from scoring.spaces import SPACES

#: The view reaches this share of the photo beyond the outlines.
_MARGIN = 0.03
#: A mark stays this many percent from the edge, so that its label fits.
_FROM_THE_EDGE = 13


@dataclass(frozen=True)
class Mark:
    """One tableau on the photo. A tap on it leads to `address`, or else seats the table as in `seats`."""

    outline: list[list[float]]
    total: int | None
    provisional: bool
    player: str | None = None
    address: dict[str, object] | None = None
    seats: dict[str, str | None] | None = None


@dataclass(frozen=True)
class ShownTable:
    photo: TablePhoto
    marks: list[Mark]

    @property
    def address(self) -> str:
        return f"tables/{self.photo.id}.jpg"

    @cached_property
    def view(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height, in shares of the photo."""
        axes = [*zip(*(point for outline in self.photo.outlines for point in outline), strict=True)]
        left, top = (min(max(0, min(axis) - _MARGIN), 1 - _MARGIN) for axis in axes)
        right, bottom = (min(1, max(axis) + _MARGIN) for axis in axes)
        return left, top, right - left, bottom - top

    @property
    def shape(self) -> float:
        return self.view[2] * self.photo.size_wh[0] / (self.view[3] * self.photo.size_wh[1])

    def middle(self, mark: Mark) -> list[int]:
        """Gives a mark's middle, in percent of the view."""
        middles = (fmean((min(axis), max(axis))) for axis in zip(*mark.outline, strict=True))
        shares = ((middle - self.view[n]) / self.view[n + 2] for n, middle in enumerate(middles))
        return [min(100 - _FROM_THE_EDGE, max(_FROM_THE_EDGE, round(100 * share))) for share in shares]


def place_on_the_table(db: Connection, table: TablePhoto, ask: Ask) -> list[list[float]] | None:
    """Gives the outline of the space that a question is about, in shares of the photo."""
    photo = next((taken for taken in ask.seat.result.photos if taken in table.photo_ids), None)
    if not (photo and isinstance(ask, WhichCard)):
        return None
    sighting = photos.sighting(db, photo)
    outline_xy = sighting.places_xy[SPACES.index(ask.question.space)] / sighting.evidence.size_wh
    return [[round(x, 4), round(y, 4)] for x, y in outline_xy.tolist()]


def shown_table(db: Connection, game: Game, number: int) -> ShownTable | None:
    """Gives a round's photo of the table. An outline shows the player who holds its board now."""
    seated = game.table_of(number)
    photo = next((table for table in tables.of_game(db, game.id) if seated and table.id == seated.table), None)
    if not (seated and photo):
        return None
    marks = [
        Mark(outline, seat.result.total, game.is_in_doubt(seat), seat.player, {"board": seat.id})
        for outline, seat in zip(photo.outlines, map(game.seat_of, seated.tableaux), strict=True)
        if seat and seat.round_number == number
    ]
    return ShownTable(photo, marks) if any(mark.total is not None for mark in marks) else None
