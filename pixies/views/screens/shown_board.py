"""A seat as the templates show it."""

from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection
from typing import Any

from pixies.pictures.picture import Picture
from pixies.pictures.upright import quarter_turns, turned_points
from pixies.play.game import Seat
from pixies.play.result import Result
from pixies.play.warnings import ADVICE
from pixies.storage import photos
from scoring.board import Board
from scoring.breakdown import Line, breakdown
from scoring.checks import Notice
from scoring.spaces import POSITION
from vision.load import photo_size

#: With more ticks in doubt than this, marking each would only hide the cards.
_FEW = 3
_SIDES = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


@dataclass(frozen=True)
class ShownPhoto:
    """A board's picture, lying like the board. The `outlines` go by space, in shares of its width and height."""

    address: str
    shape: float
    outlines: dict[str, list[list[float]]]


@dataclass(frozen=True)
class ShownBoard:
    db: Connection
    seat: Seat

    @property
    def result(self) -> Result:
        return self.seat.result

    @property
    def board(self) -> Board:
        return self.result.board

    @property
    def target(self) -> dict[str, Any]:
        """What each tap on this board must say."""
        return {"board": self.seat.id, "seen": self.seat.revision}

    @property
    def has_picture(self) -> bool:
        return bool(self.result.cards)

    @property
    def pictures(self) -> str:
        """The address under which its pictures lie."""
        return f"pictures/{self.result.photo}"

    @property
    def picture(self) -> Picture | None:
        return photos.picture(self.db, self.result.photo)

    @property
    def has_evidence(self) -> bool:
        return photos.has_evidence(self.db, self.result.photo)

    @property
    def takes_photos(self) -> bool:
        """Whether another photo can answer its questions."""
        return True

    @cached_property
    def photo(self) -> ShownPhoto | None:
        if not (self.has_picture and (picture := self.picture)):
            return None
        size_wh = photo_size(picture.jpeg)
        outlines_xy = {space: picture.outlines_xy[card] for space, card in self.result.cards.items()}
        turns = quarter_turns(outlines_xy)
        width, height = size_wh[::-1] if turns % 2 else size_wh
        outlines = {space: turned_points(xy / size_wh, turns).round(3).tolist() for space, xy in outlines_xy.items()}
        return ShownPhoto(f"{self.pictures}/turned/{turns}.jpg", round(width / height, 3), outlines)

    @cached_property
    def crops(self) -> dict[str, str]:
        """Each space's picture, by its address."""
        return {space: f"{self.pictures}/card/{card}.jpg" for space, card in self.result.cards.items()}

    @cached_property
    def lines(self) -> list[Line]:
        return breakdown(self.result.score) if self.result.score else []

    def crop(self, space: str) -> str | None:
        """Gives the address of a space's picture, also where no card was found."""
        if space in self.crops or not (self.has_picture and self.has_evidence):
            return self.crops.get(space)
        return f"{self.pictures}/space/{space}.jpg"

    @property
    def advice(self) -> list[Notice]:
        """The advice about the photo, which is shown once no question is left."""
        return [notice for notice in self.result.notices if notice.code in ADVICE and not self.result.questions]

    @property
    def twins_in_question(self) -> list[str]:
        return [question.space for question in self.result.questions if question.between_twins]

    @property
    def doubted_cards(self) -> list[str]:
        return [question.space for question in self.result.card_questions]

    @property
    def doubted_ticks(self) -> list[str]:
        """A look covers all its ticks, so they are marked only while few are in doubt, and until a player taps them."""
        asked = [question.space for question in self.result.questions if question.kind == "validated"]
        return [space for space in asked if space not in self.result.drafted_stacks] if len(asked) <= _FEW else []

    def counted_in(self, space: str) -> str:
        return " ".join(line.id for line in self.lines if space in line.spaces)

    def zone_edges(self, space: str) -> str:
        """Gives the CSS classes that outline the zone: one for each side of this space on its boundary."""
        zone = self.result.score.zone_spaces if self.result.score else ()
        inside, (row, column) = {POSITION[other] for other in zone}, POSITION[space]
        edges = [side for side, (down, right) in _SIDES.items() if (row + down, column + right) not in inside]
        return " ".join(["zone", *edges]) if space in zone else ""
