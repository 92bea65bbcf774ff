"""Each entry's history. Its sheet is the latest start that is not undone, with the edits made on that one."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from sqlite3 import Connection

from pixies.play.edits import Edit
from pixies.play.game import Entry
from pixies.play.sheet import Sheet
from pixies.storage import photos
from pixies.storage.sheet_json import sheet_from_json, sheet_to_json
from scoring.errors import BoardError
from vision.decode.tableaux import decode

_ANY_PHONE = "*"


@dataclass(frozen=True)
class Author:
    """A phone undoes its own changes, from any tab. Two tabs can conflict, as two phones do."""

    phone: str
    tab: str

    def __str__(self) -> str:
        return f"{self.phone}.{self.tab}"


@dataclass(frozen=True)
class Step:
    """`revision` is the entry's when it was made, or last undone or redone. A start has no `edit`."""

    id: int
    entry_id: str
    revision: int
    author: str
    batch: str | None
    undone: bool
    base: int | None
    edit: Edit | None

    def is_by(self, author: Author) -> bool:
        return self.author == _ANY_PHONE or self.author.startswith(f"{author.phone}.")


class History:
    def __init__(self, db: Connection, entry: Entry) -> None:
        self._db, self.entry = db, entry
        self.steps = _select(db, "entry_id", entry.id)
        self.start = [step for step in self.steps if not step.edit and not step.undone][-1]
        self.edits = [step for step in self.steps if step.base == self.start.id and not step.undone]

    def to_undo(self, author: Author) -> Step | None:
        return next((step for step in [self.start, *self.edits][::-1] if step.is_by(author)), None)

    def to_redo(self, author: Author) -> Step | None:
        own = [step for step in self.steps if step.undone and step.is_by(author)]
        return own[-1] if own and own[-1].base in (None, self.start.id) else None

    def by_others(self, author: Author, since: int) -> list[Step]:
        return [step for step in self.steps if step.revision > since and step.author != str(author)]

    def add(self, author: Author, change: Edit | Sheet, batch: str | None) -> None:
        """The steps of one `batch` are undone together."""
        undone = [(step.id,) for step in self.steps if step.undone and step.is_by(author)]
        self._db.executemany("DELETE FROM steps WHERE id = ?", undone)
        if isinstance(change, Edit):
            content: tuple[object, ...] = (self.start.id, json.dumps(asdict(change)), None, None)
        else:
            content = (None, None, change.photo_id, sheet_to_json(change))
        query = "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, 0, ?, ?, ?, ?)"
        self._db.execute(query, (self.entry.id, self.entry.revision + 1, str(author), batch, *content))

    def set_undone(self, author: Author, step: Step, undone: bool) -> Sheet:
        """Returns the sheet that results."""
        query = "UPDATE steps SET undone = ?, author = ?, revision = ? WHERE id = ?"
        self._db.execute(query, (undone, str(author), self.entry.revision + 1, step.id))
        return History(self._db, self.entry)._replayed()

    def _replayed(self) -> Sheet:
        sheet = sheet_from_json(
            self._db.execute("SELECT sheet FROM steps WHERE id = ?", (self.start.id,)).fetchone()[0]
        )
        sighting = photos.sighting(self._db, sheet.photo_id)
        for edit in (step.edit for step in self.edits if step.edit):
            with suppress(BoardError):  # a stack, under a card that was undone
                sheet = edit.applied_to(sheet)
            if sighting:
                sheet = sheet.as_read(*decode([sighting], [sheet.answers]))
        return sheet.with_rules_of(self.entry.sheet) if self.entry.game_id else sheet


def batch_of(db: Connection, step: Step) -> list[Step]:
    return [other for other in _select(db, "batch", step.batch) if other.undone == step.undone] or [step]


def _select(db: Connection, column: str, value: str | None) -> list[Step]:
    query = f"SELECT id, entry_id, revision, author, batch, undone, base, edit FROM steps WHERE {column} = ?"
    return [
        Step(**{**row, "edit": row["edit"] and Edit(**json.loads(row["edit"]))})
        for row in db.execute(f"{query} ORDER BY revision, id", (value,))
    ]
