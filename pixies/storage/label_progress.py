"""How far the labelling of each folder of photos has come: one JSON file a folder, in `labelling/`."""

import hashlib
import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from pixies.play.facts import Written
from pixies.storage.files import StorageError, write_safely
from pixies.storage.upgrades import old_drafts

FOLDER = "labelling"
FORMAT = 2
_CHANGING = threading.Lock()


class PhotoProgress(msgspec.Struct, omit_defaults=True):
    """The progress on the photo with this `fingerprint`. `doubt` is the number of spaces that are expected to be wrong.

    The last of the `steps` has its boards as they have been corrected. `checked` is the fingerprint that its label had
    when it was last confirmed; "" stands for no label.
    """

    fingerprint: str
    doubt: float = 0
    problem: str | None = None
    steps: list[list[Written]] = []
    undone: list[list[Written]] = []
    checked: str | None = None


class Progress(msgspec.Struct):
    """`photos` go by file name, and `current` is the one that was last open."""

    format: int
    folder: str
    current: str | None = None
    photos: dict[str, PhotoProgress] = {}


def _path(home: Path, folder: Path) -> Path:
    return home / FOLDER / f"{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}.json"


def _read(path: Path) -> Progress:
    try:
        value = json.loads(path.read_bytes())  # not msgspec's JSON: a file's name need not be Unicode
        if value["format"] > FORMAT:
            raise StorageError(f"{path} is from a newer version and was left as it is; update Pixies Scorer.")
        if value["format"] == 1:
            value = old_drafts.converted(value, path.parent) | {"format": FORMAT}
        return msgspec.convert(value, Progress)
    except (OSError, ValueError, LookupError, TypeError):
        raise StorageError(f"{path} cannot be read and was left as it is; move it away to start afresh.") from None


def load(home: Path, folder: Path) -> Progress:
    path = _path(home, folder)
    return _read(path) if path.exists() else Progress(FORMAT, str(folder))


@contextmanager
def changing(home: Path, folder: Path) -> Iterator[Progress]:
    with _CHANGING:
        yield (progress := load(home, folder))
        write_safely(_path(home, folder), json.dumps(msgspec.to_builtins(progress)).encode())


def last_folder(home: Path) -> Path | None:
    paths = sorted((home / FOLDER).glob("[!.]*.json"), key=lambda path: path.stat().st_mtime_ns)
    return Path(_read(paths[-1]).folder) if paths else None
