"""Recognition with the models and taught Giants of this machine.

The imports inside the functions keep OpenCV and ONNX Runtime out of programs that only score.
"""

from __future__ import annotations

import os
import threading
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from vision.reading import Reading

if TYPE_CHECKING:
    from vision.networks import Networks

# One photo already uses every core, and waiting in turn keeps six uploads within one photo's memory.
_ONE_AT_A_TIME = threading.Lock()


@lru_cache(maxsize=2)
def load_networks(folder: Path | None) -> Networks:
    from vision.networks import Networks

    return Networks.load(folder)


def recognize(
    photo: str | os.PathLike[str] | bytes | BinaryIO,
    *,
    models: str | os.PathLike[str] | None = None,
    taught: bool = True,
) -> Reading:
    """Reads the tableau in a photo, given as a path, the file's bytes or an open binary file.

    `models` names a folder of fine-tuned weights. `taught=False` ignores the Giants taught on the page.
    Raises `PhotoError` (`NoTableauError` for a sound photo of something else) or `ModelError`.
    """
    from pixies.storage.taught import load_lessons
    from vision.pipeline import read_photo

    lessons, problems = load_lessons() if taught else ({}, [])
    with _ONE_AT_A_TIME:
        reading = read_photo(photo, load_networks(Path(models).resolve() if models else None), lessons)
    return replace(reading, warnings=(*reading.warnings, *problems))
