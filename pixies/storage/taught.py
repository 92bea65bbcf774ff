"""Taught Giants: one RGBA face each, as a PNG, named by card id, with its format in a text chunk."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from pixies.storage.files import StorageError, home, not_saved, write_safely
from scoring.cards import GIANTS
from scoring.checks import Notice
from vision.arrays import Pixels
from vision.lessons import same_card
from vision.rectify import LESSON_WINDOW

FORMAT = 1
_FORMAT_KEY = "pixies-taught-format"


class _NewerLessonError(StorageError):
    pass


def _path(giant_id: str) -> Path:
    return home() / "taught" / f"{GIANTS[giant_id].id}.png"


def taught_ids() -> list[str]:
    """Every Giant with a lesson on file, sound or not."""
    return [giant_id for giant_id in GIANTS if os.path.exists(_path(giant_id))]  # noqa: PTH110 (never raises)


def load_lesson(giant_id: str) -> Pixels:
    path = _path(giant_id)
    try:
        data = path.read_bytes()
        Image.open(io.BytesIO(data), formats=["PNG"]).verify()
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        if int(image.info[_FORMAT_KEY]) > FORMAT:
            raise _NewerLessonError(f"The taught card {path} is from a newer version; update Pixies Scorer to use it.")
        if image.size != LESSON_WINDOW.size_wh:
            raise ValueError(image.size)
        return np.asarray(image.convert("RGBA"))
    except StorageError:
        raise
    except Exception as error:  # Pillow raises many types on damaged data
        raise StorageError(f"The taught card {path} is damaged and was not used; teach it again.") from error


def load_lessons() -> tuple[dict[str, Pixels], list[Notice]]:
    """The sound lessons, and a warning for each of the others."""
    lessons, problems = {}, []
    for giant_id in taught_ids():
        try:
            lessons[giant_id] = load_lesson(giant_id)
        except StorageError as error:
            problems.append(Notice("taught_card_unreadable", str(error)))
    return lessons, problems


def teach(giant_id: str, face: Pixels) -> None:
    """Replaces this Giant's lesson, and forgets any that gave the same card another name."""
    _refuse_newer(giant_id)
    info, encoded = PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text(_FORMAT_KEY, str(FORMAT))
    Image.fromarray(face).save(encoded, "PNG", pnginfo=info)
    write_safely(_path(giant_id), encoded.getvalue())
    for other, lesson in load_lessons()[0].items():
        if other != giant_id and same_card(face, lesson):
            forget(other)


def forget(giant_id: str) -> None:
    _refuse_newer(giant_id)
    try:
        _path(giant_id).unlink(missing_ok=True)
    except OSError as error:
        raise not_saved(_path(giant_id), error.strerror) from None


def _refuse_newer(giant_id: str) -> None:
    try:
        load_lesson(giant_id)
    except _NewerLessonError:
        raise
    except StorageError:
        return  # a missing or damaged lesson may be replaced
