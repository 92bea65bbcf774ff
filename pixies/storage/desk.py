"""Carries out one phone's changes to boards, with all that follows from them: the round, lessons and examples."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection

from pixies.play.edits import Edit, state_of
from pixies.play.game import Entry, counts_key
from pixies.play.sheet import Sheet
from pixies.storage import entries, games, photos, teaching
from pixies.storage.folder import DataFolder
from pixies.storage.steps import Author, History, Step, batch_of
from scoring.errors import PixiesError
from scoring.text import Plural, Text
from vision.decode.tableaux import decode


class ConflictError(PixiesError):
    """Another phone got there first. The same request may be sent again, to overrule it."""


@dataclass(frozen=True)
class Desk:
    """In each method, `seen` is the entry's revision when the player began. `overrule` ignores conflicts."""

    db: Connection
    folder: DataFolder
    author: Author
    overrule: bool = False

    def edit(self, entry_id: str, seen: int, edit: Edit) -> None:
        history = self._history(entry_id)
        self.check(history, seen, edit)
        sheet = edit.applied_to(history.entry.sheet)
        history.add(self.author, edit, None)
        self._write({history.entry: sheet}, edit.key if edit.kind == "card" else None)

    def start(self, sheets: Mapping[str, tuple[int, Sheet]], undone_together: bool = False) -> None:
        """Starts entries afresh. `sheets` gives, by id, the revision that was seen and the new sheet."""
        batch, changes = entries.new_id() if undone_together else None, {}
        for entry_id, (seen, sheet) in sheets.items():
            history = self._history(entry_id)
            self.check(history, seen, sheet)
            entry = history.entry
            changes[entry] = sheet.with_rules_of(entry.sheet) if entry.game_id else sheet
            history.add(self.author, changes[entry], batch)
            if entry.game_id:  # a new board is checked anew
                game, of_round = games.get(self.db, entry.game_id), f"{entry.sheet.round_number}:"
                if any(key.startswith(of_round) for key in game.dismissed):
                    kept = tuple(key for key in game.dismissed if not key.startswith(of_round))
                    games.update(self.db, replace(game, dismissed=kept))
        self._write(changes)

    def undo(self, entry_id: str) -> None:
        if step := self._history(entry_id).to_undo(self.author):
            self._set_undone(step, True)

    def redo(self, entry_id: str) -> None:
        if step := self._history(entry_id).to_redo(self.author):
            self._set_undone(step, False)

    def check(self, history: History, seen: int, change: Edit | Sheet | None) -> None:
        """Raises `ConflictError` if another phone has since said otherwise. None stands for a photo not yet read."""
        others, sheet = [] if self.overrule else history.by_others(self.author, seen), history.entry.sheet
        if not isinstance(change, Edit):
            is_same = isinstance(change, Sheet) and not change.board and change.total == sheet.total
            if others and sheet.total is not None and not is_same:
                raise _replaced(history.entry)
        elif any(step.edit is None for step in others):
            raise _replaced(history.entry)
        else:
            for claim in change.claims.keys() & {claim for step in others if step.edit for claim in step.edit.claims}:
                state, words = state_of(claim, sheet)
                if state not in (None, change.claims[claim]):
                    raise ConflictError(Text("Another phone changed this meanwhile ({change}).", change=words))

    def settle(self, game_id: str, round_number: int) -> None:
        """Decodes a round's photos together, with its other boards and every answer."""
        game = games.get(self.db, game_id)
        self._decode(list(game.round(round_number).values()), counts_key(round_number) not in game.dismissed)
        games.sum_up(self.db, game_id)

    def _history(self, entry_id: str) -> History:
        return History(self.db, entries.get(self.db, entry_id))

    def _set_undone(self, chosen: Step, undone: bool) -> None:
        changes = {}
        for step in batch_of(self.db, chosen):
            history = self._history(step.entry_id)
            if not undone:
                self.check(history, step.revision, step.edit)
            elif not step.edit and not self.overrule and not all(s.is_by(self.author) for s in history.edits):
                raise ConflictError(Text("Another phone has corrected this board since, and that would go too."))
            changes[history.entry] = history.set_undone(self.author, step, undone)
        self._write(changes)

    def _write(self, changes: Mapping[Entry, Sheet], named: str | None = None) -> None:
        """`named` is a space whose card the player has just named."""
        for entry, sheet in changes.items():
            entries.write(self.db, entry.id, sheet)
            self.folder.examples.follow(self.db, sheet)
        for game_id, round_number in {(entry.game_id, entry.sheet.round_number) for entry in changes}:
            if game_id:
                self.settle(game_id, round_number)
        for entry in changes:
            if not entry.game_id:
                self._decode([entries.get(self.db, entry.id)], True)
            teaching.follow(self.db, self.folder.taught, entry.sheet, entries.get(self.db, entry.id).sheet, named)

    def _decode(self, players: list[Entry], equal_counts: bool) -> None:
        found = {entry: photos.sighting(self.db, entry.sheet.photo_id) for entry in players}
        sightings = {entry: sighting for entry, sighting in found.items() if sighting}
        boards = [entry.sheet.board for entry in players if entry not in sightings and entry.sheet.board]
        answers = [entry.sheet.answers for entry in sightings]
        for entry, tableau in zip(sightings, decode([*sightings.values()], answers, boards, equal_counts), strict=True):
            if (sheet := entry.sheet.as_read(tableau)) != entry.sheet:
                entries.write(self.db, entry.id, sheet)
                self.folder.examples.follow(self.db, sheet)


def _replaced(entry: Entry) -> ConflictError:
    if entry.sheet.total is None:
        return ConflictError(Text("Another phone cleared this board meanwhile."))
    points = Plural("{n} point", "{n} points", n=entry.sheet.total)
    if entry.player:
        return ConflictError(
            Text("Another phone gave {player} {points} meanwhile.", player=entry.player, points=points)
        )
    return ConflictError(Text("Another phone changed this board meanwhile, to {points}.", points=points))
