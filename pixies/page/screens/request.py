"""What every screen is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from sqlite3 import Connection
from typing import Any

from pixies.page.visitor import Visitor
from pixies.play.journal import Journal
from pixies.storage import entries
from pixies.storage.deck import StoredDeck, load_in

#: A template's name, and its values.
Screen = tuple[str, dict[str, Any]]


@dataclass(frozen=True)
class ScreenRequest:
    db: Connection
    visitor: Visitor
    address: Mapping[str, str]

    @cached_property
    def journal(self) -> Journal:
        return Journal(partial(entries.about, self.db))

    @cached_property
    def deck(self) -> StoredDeck:
        return load_in(self.db, self.visitor.admission.folder.path)

    def own_faces(self) -> dict[str, str]:
        """The address of each known card's picture."""
        return {name: f"deck/small/{card.picture}.jpg" for name, card in self.deck.naming.known.items()}

    def number(self, name: str) -> int:
        """From the address, where anything else counts as nought."""
        text = self.address.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 9 else 0
