"""Recognition with the models, the deck and the taught Giants of this machine.

The imports inside the functions keep OpenCV and ONNX Runtime out of programs that only score.
"""

from __future__ import annotations

import concurrent.futures.thread  # noqa: F401
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from vision.errors import PhotoError
from vision.reading import Reading, TableReading

if TYPE_CHECKING:
    from pixies.storage.knowledge import Knowledge
    from vision.load import PhotoSource
    from vision.networks import Networks
    from vision.perceive.laid_out import LaidOut
    from vision.pipeline import Shot

Models = str | os.PathLike[str] | None

# One photo already uses every core, and waiting in turn keeps six uploads within one photo's memory.
_ONE_AT_A_TIME = threading.RLock()
if sys.platform != "win32":
    # A fork waits for the reading under way. The child would else inherit its locks, and no thread to free them.
    # The thread pools' hook takes a lock that the reading needs. It is imported above, so that it runs after this one.
    os.register_at_fork(
        before=_ONE_AT_A_TIME.acquire, after_in_parent=_ONE_AT_A_TIME.release, after_in_child=_ONE_AT_A_TIME.release
    )


@contextmanager
def _reading() -> Iterator[None]:
    with _ONE_AT_A_TIME:
        import cv2

        from vision.decoding_memory import NO_MEMORY

        try:
            yield
        except (MemoryError, cv2.error) as error:
            if isinstance(error, cv2.error) and error.code != cv2.Error.StsNoMem:
                raise
            raise PhotoError(NO_MEMORY) from None


@lru_cache(maxsize=2)
def load_networks(folder: Path | None) -> Networks:
    from vision.networks import Networks

    return Networks.load(folder)


def own_knowledge(taught: bool = True) -> Knowledge:
    """That of this machine's data folder, or none."""
    from pixies.storage.files import home
    from pixies.storage.knowledge import Knowledge, knowledge_of

    return knowledge_of(home()) if taught else Knowledge()


def look_at(photo: PhotoSource, models: Models, known: Knowledge) -> Shot:
    with _reading():
        from vision.pipeline import look

        return look(photo, _networks(models), known.lessons, known.deck)


def look_at_cards(photo: PhotoSource, models: Models, known: Knowledge) -> LaidOut:
    """For cards that lie side by side."""
    with _reading():
        from vision.pipeline import look_at_laid_out

        return look_at_laid_out(photo, _networks(models), known.lessons, known.deck)[0]


def _networks(models: Models) -> Networks:
    return load_networks(Path(models).resolve() if models else None)


def recognize(photo: PhotoSource, *, models: Models = None, taught: bool = True) -> Reading:
    """Reads the tableau in a photo: a path, the file's bytes, an open binary file, a PIL image or an RGB array.

    `models` names a folder of fine-tuned weights. `taught=False` ignores the learnt deck and the taught Giants.
    Raises `PhotoError` (`NoTableauError` for a sound photo of something else) or `ModelError`.
    """
    with _reading():
        known = own_knowledge(taught)
        return look_at(photo, models, known).central_reading(known.problems)


def recognize_table(*photos: PhotoSource, models: Models = None, taught: bool = True) -> TableReading:
    """Reads one round: a photo of the whole table, one for each player, or a mix. The rest is as for `recognize`."""
    if not photos:
        raise PhotoError("No photo was given; pass one of the table, or one for each player.")
    with _reading():
        from pixies.play.whole_table import Round

        known = own_knowledge(taught)
        return Round.of([look_at(photo, models, known) for photo in photos], known.problems).reading()
