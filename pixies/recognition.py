"""Recognition with the models and taught Giants of this machine.

The imports inside the functions keep OpenCV and ONNX Runtime out of programs that only score.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from scoring.checks import Notice
from vision.errors import PhotoError
from vision.reading import Reading, TableReading

if TYPE_CHECKING:
    from vision.lessons import Lesson
    from vision.load import PhotoSource
    from vision.networks import Networks
    from vision.pipeline import Shot

Models = str | os.PathLike[str] | None

# One photo already uses every core, and waiting in turn keeps six uploads within one photo's memory.
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=2)
def load_networks(folder: Path | None) -> Networks:
    from vision.networks import Networks

    return Networks.load(folder)


def own_lessons(taught: bool) -> tuple[list[Lesson], list[Notice]]:
    """Those of this machine's data folder, and a warning for each that cannot be read."""
    from pixies.storage.files import home
    from pixies.storage.taught import lessons

    return lessons(home()) if taught else ([], [])


def look_at(photo: PhotoSource, models: Models, lessons: Sequence[Lesson]) -> Shot:
    from vision.pipeline import look

    with _ONE_AT_A_TIME:
        return look(photo, load_networks(Path(models).resolve() if models else None), lessons)


def recognize(photo: PhotoSource, *, models: Models = None, taught: bool = True) -> Reading:
    """Reads the tableau in a photo: a path, the file's bytes, an open binary file, a PIL image or an RGB array.

    `models` names a folder of fine-tuned weights. `taught=False` ignores the Giants taught on the page.
    Raises `PhotoError` (`NoTableauError` for a sound photo of something else) or `ModelError`.
    """
    lessons, problems = own_lessons(taught)
    return look_at(photo, models, lessons).central_reading(problems)


def recognize_table(*photos: PhotoSource, models: Models = None, taught: bool = True) -> TableReading:
    """Reads one round: a photo of the whole table, one for each player, or a mix. The rest is as for `recognize`."""
    from pixies.play.whole_table import Round

    if not photos:
        raise PhotoError("No photo was given; pass one of the table, or one for each player.")
    lessons, problems = own_lessons(taught)
    return Round.of([look_at(photo, models, lessons) for photo in photos], problems).reading()
