"""A folder's photos in the order in which to label them."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pixies.measuring.drafts import read_for_label
from pixies.measuring.evaluation import compare, pair_up
from pixies.measuring.labels import Label, label_path, load_label, name_clash
from pixies.pictures.photographed import Photographed
from pixies.storage import label_progress
from pixies.storage.inputs import fingerprint, photos_in
from pixies.storage.label_progress import PhotoProgress
from scoring.errors import BoardError
from scoring.spaces import GRID_SPACES
from vision.errors import PhotoError

_LAID_OUT = "Its label lists cards laid out side by side, not a tableau."
_ALL_WRONG = len(GRID_SPACES)


@dataclass(frozen=True)
class Queued:
    """`label` is its label's fingerprint, or "" if it has none."""

    photo: Path
    label: str
    progress: PhotoProgress

    @property
    def is_done(self) -> bool:
        return self.progress.checked == self.label


class LabelQueue:
    """A folder's photos as they are now. A photo is `unread` until `survey` has found how doubtful it is."""

    def __init__(self, home: Path, folder: Path) -> None:
        self.home, self.folder = home, folder
        progress = label_progress.load(home, folder)
        self.left_at = progress.current
        self.unread: list[Path] = []
        self._read: list[Queued] = []
        photos = photos_in(folder)
        stems = Counter(photo.stem for photo in photos)
        for photo in photos:
            saved = progress.photos.get(photo.name)
            if stems[photo.stem] > 1 and (clash := name_clash(photo)):
                self._read.append(Queued(photo, "", PhotoProgress("", problem=clash)))
            elif saved and saved.fingerprint == fingerprint(photo):
                self._read.append(Queued(photo, fingerprint(label_path(photo)), saved))
            else:
                self.unread.append(photo)

    @cached_property
    def photos(self) -> list[Queued]:
        """The most doubtful first, whether done or not, so that the order holds still."""
        return sorted(
            (entry for entry in self._read if not entry.progress.problem), key=lambda entry: -entry.progress.doubt
        )

    @property
    def passed_over(self) -> list[Queued]:
        return [entry for entry in self._read if entry.progress.problem]

    def after(self, name: str | None) -> Queued | None:
        """Gives the next photo that is not done, going round to the start."""
        start = next((index + 1 for index, entry in enumerate(self.photos) if entry.photo.name == name), 0)
        waiting = (entry for entry in self.photos[start:] + self.photos[:start] if not entry.is_done)
        return next((entry for entry in waiting if entry.photo.name != name), None)


def leave_at(home: Path, folder: Path, name: str | None) -> None:
    with label_progress.changing(home, folder) as progress:
        progress.current = name


def survey(home: Path, photo: Path, models: Path | None) -> None:
    found_out, label = PhotoProgress(fingerprint(photo), _ALL_WRONG), None
    with suppress(BoardError):  # opening the photo will say so
        label = load_label(photo)
    try:
        if label and not label.boards:
            found_out.problem = _LAID_OUT
        elif tableaux := read_for_label(photo, label, models)[0]:
            found_out.doubt = round(_doubt(tableaux, label), 3)
    except PhotoError as error:
        found_out.problem = str(error)
    with label_progress.changing(home, photo.parent) as progress:
        progress.photos[photo.name] = found_out


def _doubt(tableaux: list[Photographed], label: Label | None) -> float:
    """Each question counts by its chance of a wrong answer. A warning, or a space that the label denies, counts one."""
    read = [tableau.tableau for tableau in tableaux]
    doubt = sum(
        len(tableau.warnings) + sum(1 - question.chances[0] for question in tableau.questions) for tableau in read
    )
    labelled = label.boards if label else []
    for index, found in pair_up(labelled, [tableau.board for tableau in read]) if label else ():
        if index is None or found is None:
            doubt += _ALL_WRONG
        else:
            doubt += len(compare(labelled[index], read[found].board, read[found].questions).wrong)
    return doubt
