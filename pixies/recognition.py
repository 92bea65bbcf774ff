"""Recognition with the models and the gallery of this machine.

The imports inside the functions keep OpenCV and ONNX Runtime out of programs that only score.
"""

from __future__ import annotations

import concurrent.futures.thread  # noqa: F401
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pixies.readings import Reading, TableReading
from pixies.storage.files import StorageError, home
from pixies.storage.inputs import change_stamp
from scoring.checks import Notice
from vision.errors import PhotoError
from vision.photo_files import NO_MEMORY

if TYPE_CHECKING:
    from pixies.whole_table.round import Round
    from vision.load import PhotoSource
    from vision.matcher import Matcher
    from vision.networks import Networks
    from vision.perceive.laid_out import LaidOut
    from vision.pipeline import Shot

Models = str | os.PathLike[str] | None

# One photo already uses every core, and waiting in turn keeps six uploads within one photo's memory.
_ONE_AT_A_TIME = threading.RLock()
if sys.platform != "win32":
    # A fork waits for the reading under way, or the child would inherit locks that no thread frees. The thread pools
    # have a fork hook too, which must run after this one. That is why they are imported above.
    os.register_at_fork(
        before=_ONE_AT_A_TIME.acquire, after_in_parent=_ONE_AT_A_TIME.release, after_in_child=_ONE_AT_A_TIME.release
    )


@contextmanager
def _reading() -> Iterator[None]:
    with _ONE_AT_A_TIME:
        import cv2

        try:
            yield
        except (MemoryError, cv2.error) as error:
            if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
                raise
            raise PhotoError(NO_MEMORY) from None


def load_networks(folder: Path | None) -> Networks:
    """Loads the networks once, and again whenever a file in the folder has changed, as after more fine-tuning."""
    stamps = []
    for path in sorted([*folder.glob("*.onnx"), *folder.glob("*.json")]) if folder else ():
        with suppress(OSError):  # loading will say what is wrong
            stamps.append(change_stamp(path))
    return _load_networks(folder, tuple(stamps))


@lru_cache(maxsize=2)
def _load_networks(folder: Path | None, _cache_key: object) -> Networks:
    from vision.networks import Networks

    return Networks.load(folder)


def known_cards(folder: Path | None) -> tuple[Matcher, list[Notice]]:
    """Gives a matcher for a data folder's gallery, and a warning for each part that cannot be read."""
    from pixies.storage import gallery
    from pixies.storage.folder import data_folder
    from vision.matcher import Matcher

    matcher, problems = Matcher(), list[str]()
    try:
        if folder:
            with data_folder(folder).database.transaction() as db:
                stored = gallery.load(db, folder)
            matcher, problems = stored.matcher, [*stored.problems]
    except StorageError as error:
        problems = [error.args[0]]
    return matcher, [Notice("taught_card_unreadable", problem) for problem in problems]


def read_shot(photo: PhotoSource, models: Models, matcher: Matcher, only: str | None = None) -> Shot:
    """Reads every tableau in a photo. With `only`, the photo is a close-up of the card on that space."""
    with _reading():
        from vision.pipeline import read_one_card, read_photo

        networks = _networks(models)
        return read_one_card(photo, networks, matcher, only) if only else read_photo(photo, networks, matcher)


def read_laid_out_cards(photo: PhotoSource, models: Models) -> LaidOut:
    with _reading():
        from vision.pipeline import read_laid_out

        return read_laid_out(photo, _networks(models))[0]


def read_round(photos: Sequence[PhotoSource], models: Models, taught: bool, is_a_table: bool) -> Round:
    """Unless it `is_a_table`, only the central tableau of the first photo counts."""
    with _reading():
        from pixies.whole_table.round import Round

        matcher, problems = known_cards(home() if taught else None)
        shots = [read_shot(photo, models, matcher) for photo in photos]
        return Round.of(shots, problems) if is_a_table else Round.of_the_central(shots[0], problems)


def _networks(models: Models) -> Networks:
    return load_networks(Path(models).resolve() if models else None)


def recognize(photo: PhotoSource, *, models: Models = None, taught: bool = True) -> Reading:
    """Reads the tableau in a photo: a path, the file's bytes, an open binary file, a PIL image or an RGB array.

    `models` names a folder of fine-tuned weights. `taught=False` ignores the cards of My deck.
    Raises `PhotoError` (`NoTableauError` for a sound photo of something else) or `ModelError`.
    """
    with _reading():
        return read_round([photo], models, taught, is_a_table=False).readings[0]


def recognize_table(*photos: PhotoSource, models: Models = None, taught: bool = True) -> TableReading:
    """Reads one round: a photo of the whole table, one for each player, or a mix. The rest is as for `recognize`."""
    if not photos:
        raise PhotoError("No photo was given; pass one of the table, or one for each player.")
    with _reading():
        return read_round(photos, models, taught, is_a_table=True).table_reading()
