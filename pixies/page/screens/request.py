"""What every screen is made from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from sqlite3 import Connection
from typing import Any

from pixies.page.visitor import Visitor
from pixies.play.journal import Journal
from pixies.storage import entries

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

    def number(self, name: str) -> int:
        """From the address, where anything else counts as nought."""
        text = self.address.get(name, "")
        return int(text) if text.isdecimal() and len(text) < 9 else 0
