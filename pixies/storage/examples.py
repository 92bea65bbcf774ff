"""Labelled examples: a board's picture and the board as corrected, as `pixies eval` and fine-tuning read them."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

from pixies.play.game import Entry
from pixies.play.sheet import Sheet
from pixies.storage import photos
from pixies.storage.files import StorageError, delete_file, write_safely
from scoring.board import Board
from scoring.board_file import board_to_dict
from scoring.text import Text


def label_for(board: Board, corners: Mapping[str, Any]) -> bytes:
    """A board file that also says where the cards lie, as fine-tuning needs."""
    cards = [
        {"content": content, "space": space, "lower": False, "corners": corners[space]}
        for space, content in board.contents.items()
        if space in corners
    ]
    return json.dumps({**board_to_dict(board), "cards": cards}).encode() + b"\n"


class Examples:
    """Each is named by its board's date and its photo's id."""

    def __init__(self, home: Path) -> None:
        self.folder = home / "examples"

    def any(self) -> bool:
        return any(self.folder.glob("*.json"))

    def label_of(self, sheet: Sheet) -> Path | None:
        return next(self.folder.glob(f"*-{sheet.photo_id}.json"), None) if sheet.photo_id else None

    def save(self, db: Connection, entry: Entry) -> None:
        picture = photos.picture(db, entry.sheet.photo_id)
        if picture is None or entry.sheet.questions:
            raise StorageError(Text("Only a photographed board with no open question can be saved as an example."))
        label = self.label_of(entry.sheet) or self.folder / f"{entry.created[:10]}-{entry.sheet.photo_id}.json"
        # The label goes first: a photo left without one would count as showing no tableau.
        self._write_label(db, label, entry.sheet)
        write_safely(label.with_suffix(".jpg"), picture.jpeg)

    def follow(self, db: Connection, sheet: Sheet) -> None:
        """Gives a saved example its board's latest corrections."""
        if label := self.label_of(sheet):
            self._write_label(db, label, sheet)

    def remove(self, sheet: Sheet) -> None:
        if label := self.label_of(sheet):
            delete_file(label.with_suffix(".jpg"))
            delete_file(label)

    def _write_label(self, db: Connection, label: Path, sheet: Sheet) -> None:
        corners = {}
        if picture := photos.picture(db, sheet.photo_id):
            corners = {space: picture.outlines_xy[card].round(1).tolist() for space, card in sheet.cards.items()}
        else:  # a board of version 1, whose corners only the label knows
            with suppress(OSError, ValueError, LookupError, TypeError):
                corners = {card["space"]: card["corners"] for card in json.loads(label.read_bytes())["cards"]}
        write_safely(label, label_for(sheet.board or Board(), corners))
