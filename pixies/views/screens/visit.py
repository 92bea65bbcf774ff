"""What every screen is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from pixies.play.journal import Journal
from pixies.play.steps import Reach, to_redo, to_undo
from pixies.service.undo import facts_of_step
from pixies.service.undo_words import boards_moved, undo_takes_back
from pixies.storage import entries, gallery
from pixies.storage.gallery import StoredGallery
from pixies.views.viewer import Viewer
from scoring.text import Text

#: A template's name, and its values.
Screen = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class Undoing:
    """What an Undo would take back. One that `reaches_others` changes more boards than the one in sight."""

    words: Text
    reaches_others: bool


@dataclass(frozen=True)
class Visit:
    """One viewer at one address, with the data folder `home` and its database."""

    db: Connection
    home: Path
    viewer: Viewer
    address: Mapping[str, str]

    @cached_property
    def journal(self) -> Journal:
        return entries.journal(self.db)

    @cached_property
    def stored(self) -> StoredGallery:
        return gallery.load(self.db, self.home, self.journal)

    def undoing(self, reach: Reach) -> Undoing | None:
        step = facts_of_step(self.db, self.journal, to_undo(self.journal, reach, self.viewer.author))
        return Undoing(undo_takes_back(step), boards_moved(step) > 1) if step else None

    def can_redo(self, reach: Reach) -> bool:
        return bool(to_redo(self.journal, reach, self.viewer.author))

    def own_faces(self) -> dict[str, str]:
        """Gives the address of each known card's picture."""
        return {name: f"deck/small/{picture.id}.jpg" for name, picture in self.stored.gallery.known.items()}

    def number(self, name: str) -> int:
        """Reads a number from the address. Anything else counts as nought."""
        text = self.address.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 9 else 0
