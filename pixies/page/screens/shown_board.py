"""An entry as the templates show it."""

from dataclasses import dataclass
from functools import cached_property
from sqlite3 import Connection
from typing import Any

from pixies.play.game import EXPANSION_REMEDIES, Entry
from pixies.play.game_import import UNCHECKED
from pixies.play.sheet import Sheet
from pixies.storage import photos
from pixies.words.breakdown import Line, breakdown, points_by_space
from scoring.board import Board
from scoring.checks import Notice
from scoring.spaces import POSITION
from scoring.text import Text
from vision.decode.notices import PHOTO_WARNINGS

#: A stored warning has only its English, so it is said anew by its code.
_STORED_WARNINGS = {
    **PHOTO_WARNINGS,
    UNCHECKED.code: UNCHECKED.message,
    "taught_card_unreadable": Text("A taught Giant could not be read; see Taught Giants."),
}
_SIDES = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


@dataclass(frozen=True)
class ShownBoard:
    db: Connection
    entry: Entry

    @property
    def sheet(self) -> Sheet:
        return self.entry.sheet

    @property
    def board(self) -> Board:
        return self.sheet.board or Board()

    @property
    def target(self) -> dict[str, Any]:
        """What each request about this board must say."""
        return {"board": self.entry.id, "seen": self.entry.revision}

    @property
    def has_picture(self) -> bool:
        return bool(self.sheet.cards)

    @cached_property
    def crops(self) -> dict[str, str]:
        """Each space's picture, by its address."""
        folder = f"pictures/{self.sheet.photo_id}"
        if self.has_picture:
            return {space: f"{folder}/card/{card}.jpg" for space, card in self.sheet.cards.items()}
        return {name: f"{folder}/crop/{name}.jpg" for name in photos.old_crop_names(self.db, self.sheet.photo_id)}

    @cached_property
    def lines(self) -> list[Line]:
        return breakdown(self.board, self.sheet.score) if self.sheet.score else []

    @cached_property
    def points(self) -> dict[str, int]:
        return points_by_space(self.sheet.score) if self.sheet.score else {}

    @cached_property
    def notices(self) -> list[Notice]:
        worded = {n.code: Notice(n.code, _STORED_WARNINGS.get(n.code, n.message), n.spaces) for n in self.sheet.notices}
        return list(worded.values())

    @property
    def own_notices(self) -> list[Notice]:
        """Without those about a setting of its game."""
        return [notice for notice in self.notices if not (self.entry.game_id and notice.code in EXPANSION_REMEDIES)]

    @property
    def has_doubts(self) -> bool:
        """Whether it is provisional for a reason of its own."""
        return self.sheet.provisional and bool(self.sheet.ticking or self.sheet.questions or self.own_notices)

    def counted_in(self, space: str) -> str:
        return " ".join(line.part for line in self.lines if space in line.spaces)

    def zone_edges(self, space: str) -> str:
        """The CSS classes that outline the zone: one for each side of this space on its boundary."""
        zone = self.sheet.score.zone_spaces if self.sheet.score else ()
        inside, (row, column) = {POSITION[other] for other in zone}, POSITION[space]
        edges = [side for side, (down, right) in _SIDES.items() if (row + down, column + right) not in inside]
        return " ".join(["zone", *edges]) if space in zone else ""
