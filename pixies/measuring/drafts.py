"""A label in the making: its boards, with their open questions, and each earlier state of them for Undo.

Its answers teach no Giant, and the deck answers nothing for it: a label is what a person said.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from pixies.measuring.corners import Place, with_corners
from pixies.measuring.evaluation import compare, pair_up
from pixies.measuring.labels import Label, label_bytes, label_path, load_label, name_clash
from pixies.pictures.photographed import Photographed, PhotographedTable
from pixies.pictures.shown_cards import digest
from pixies.play.derive import derive_written
from pixies.play.facts import Answer, Written
from pixies.play.result import Result
from pixies.service import saving_examples
from pixies.service.reading_process import Job, Subject, reading_process
from pixies.service.scorekeeper import Scorekeeper
from pixies.storage import examples, label_progress
from pixies.storage.files import delete_file, not_saved, write_safely
from pixies.storage.folder import data_folder
from pixies.storage.inputs import fingerprint
from scoring.board import Board
from scoring.errors import BoardError, PixiesError
from scoring.game import MAX_PLAYERS
from vision.arrays import Floats
from vision.decoded import Tableau
from vision.decoding_memory import MAX_MEMORY
from vision.errors import NoTableauError
from vision.photo_files import photo_bytes

_STEPS_KEPT = 40
#: A photo's tableaux, and the table if it is one.
Reading = tuple[list[Photographed], PhotographedTable | None]


def is_example(home: Path, photo: Path) -> bool:
    return photo.parent == (home / examples.FOLDER).resolve()


def read_for_label(photo: Path, label: Label | None, models: Path | None) -> Reading:
    """Gives the tableaux that its label speaks of, or should. Raises `PhotoError`."""
    subject: Subject = "either" if label is None else "table" if label.is_table else "tableau"
    return _read(photo, fingerprint(photo), subject, models)


@lru_cache(maxsize=8)
def _read(photo: Path, _as_of: str, subject: Subject, models: Path | None) -> Reading:
    try:
        read = reading_process(models).read(Job(photo_bytes(photo), MAX_MEMORY, None), subject)
    except NoTableauError:
        return [], None
    if read.table and (subject == "table" or read.table.is_whole):
        return read.table.tableaux[:MAX_PLAYERS], read.table
    return [read.central], None


@dataclass(frozen=True)
class Draft:
    """A draft holds what was corrected, or else the photo's label, or else its reading."""

    home: Path
    photo: Path
    models: Path | None

    @cached_property
    def _label(self) -> Label | None:
        with suppress(BoardError):
            return load_label(self.photo)
        return None

    @cached_property
    def reading(self) -> Reading:
        return read_for_label(self.photo, self._label, self.models)

    @cached_property
    def progress(self) -> label_progress.PhotoProgress:
        return label_progress.load(self.home, self.photo.parent).photos[self.photo.name]

    @cached_property
    def _boards(self) -> list[Written]:
        if self.progress.steps:
            return self.progress.steps[-1]
        if self._label:
            return [Written(board.contents, tuple(sorted(board.validated))) for board in self._label.boards]
        return [_as_read(seen.tableau) for seen in self.reading[0]]

    @cached_property
    def results(self) -> list[Result]:
        """The boards, with an empty one at the end for a tableau that was not found."""
        return [derive_written(str(index), [board]) for index, board in enumerate([*self._boards, Written()])]

    @cached_property
    def seen(self) -> dict[int, Photographed]:
        """What the photo shows of each of the `results`."""
        pairs = pair_up([board.board for board in self._boards], [seen.tableau.board for seen in self.reading[0]])
        return {mine: self.reading[0][found] for mine, found in pairs if mine is not None and found is not None}

    @cached_property
    def key(self) -> str:
        """The key names this draft in addresses and taps.

        It changes with the photo or label, so a late tap is refused.
        """
        state = f"{fingerprint(self.photo)} {fingerprint(label_path(self.photo))}"
        return f"{os.fsencode(self.photo).hex()}-{digest(state.encode())}"

    @classmethod
    def with_key(cls, home: Path, key: str, models: Path | None) -> "Draft":
        """Raises `PixiesError` unless the key is current, and the Label screen has read that photo."""
        with suppress(ValueError, KeyError):
            draft = cls(home, Path(os.fsdecode(bytes.fromhex(key.partition("-")[0]))), models)
            if not draft.progress.problem and draft.key == key:
                return draft
        raise PixiesError("That photo or its label has changed meanwhile, so nothing was done; check it again.")

    def misread(self, index: int) -> list[str]:
        """The spaces that recognition reads wrongly, if this draft is right."""
        read = self.seen[index].tableau if index in self.seen else None
        return (
            [wrong.space for wrong in compare(self.results[index].board, read.board, read.questions).wrong]
            if read
            else []
        )

    @property
    def first_in_doubt(self) -> int:
        return next((index for index, result in enumerate(self.results) if result.questions or self.misread(index)), 0)

    def answer(self, index: int, answer_to: Callable[[Result], Answer] | None) -> None:
        """With no answer, that tableau is left out."""
        if index not in range(len(self.results)):
            raise PixiesError("That tableau is no longer there.")
        boards = [*self._boards, *[Written()] * (index + 1 - len(self._boards))]
        result = derive_written("", [boards[index], answer_to(self.results[index])] if answer_to else [])
        boards[index] = result.as_written()
        with label_progress.changing(self.home, self.photo.parent) as progress:
            entry = progress.photos[self.photo.name]
            entry.steps, entry.undone = [*(entry.steps or [self._boards])[-_STEPS_KEPT:], boards], []

    def step(self, back: bool) -> None:
        """Takes a step back, or does it again."""
        with label_progress.changing(self.home, self.photo.parent) as progress:
            entry = progress.photos[self.photo.name]
            if back and entry.steps[1:]:
                entry.undone.append(entry.steps.pop())
            elif not back and entry.undone:
                entry.steps.append(entry.undone.pop())


def _as_read(tableau: Tableau) -> Written:
    return Written(tableau.board.contents, tuple(sorted(tableau.board.validated)), tableau.questions)


def says_the_same(label: Label | None, boards: Sequence[Board]) -> bool:
    labelled = label.boards if label else []
    pairs = pair_up(labelled, boards)
    return all(mine is not None and found is not None and labelled[mine] == boards[found] for mine, found in pairs)


def confirm(draft: Draft, boards: Sequence[Board], label_seen: str, author: str) -> Path | None:
    """Makes the label say these boards; with none, the photo has no label. Returns the copy of one that was replaced.

    `label_seen` is the fingerprint of the label that the person was shown.
    """
    home, photo = draft.home, draft.photo
    path, label, is_damaged, copy = label_path(photo), None, False, None
    if not photo.exists():
        raise PixiesError(f"{photo.name} is no longer there, so no label was saved.")
    if clash := name_clash(photo):
        raise PixiesError(clash)
    if fingerprint(path) != label_seen:
        raise PixiesError(f"{path.name} changed meanwhile, and was left as it is; check it again.")
    if [result.board for result in draft.results if result.contents] != [*boards]:
        raise PixiesError("The board changed just before that click, so nothing was saved; check it, and save again.")
    try:
        label = load_label(photo)
    except BoardError:
        is_damaged = True
    if is_damaged or not says_the_same(label, boards):
        copy = _set_aside(home, path) if path.exists() else None
        followed = False
        if is_example(home, photo):
            with data_folder(home).change() as db:
                followed = saving_examples.correct_example(Scorekeeper(db, home, author), photo.stem, boards)
        if not followed:
            write_safely(path, label_bytes(boards, label)) if boards else delete_file(path)
    with label_progress.changing(home, photo.parent) as progress:
        entry = progress.photos[photo.name]
        entry.checked, entry.steps, entry.undone = fingerprint(path), [], []
    return copy


def mark_corners(home: Path, photo: Path, place: Place, corners_xy: Floats | None, label_seen: str) -> None:
    """Makes the label say where one card lies, or no longer. A label that was checked stays so."""
    path, label = label_path(photo), load_label(photo)
    if not label or fingerprint(path) != label_seen:
        raise PixiesError(f"{path.name} changed meanwhile, and was left as it is; mark that card again.")
    write_safely(path, with_corners(label, place, corners_xy))
    with label_progress.changing(home, photo.parent) as progress:
        saved = progress.photos[photo.name]
        saved.checked = fingerprint(path) if saved.checked == label_seen else saved.checked


def _set_aside(home: Path, label: Path) -> Path:
    copy = home / label_progress.FOLDER / "replaced" / str(time.time_ns() // 10**6) / label.name
    try:
        write_safely(copy, label.read_bytes())
    except OSError as error:
        raise not_saved(copy, error.strerror) from None
    return copy


def remove_example(home: Path, photo: Path, author: str) -> None:
    with data_folder(home).change() as db:
        saving_examples.delete_example(Scorekeeper(db, home, author), name=photo.stem)
    delete_file(photo)  # one that was put there by hand may have no label, or another suffix
