"""The labelled photos in a checkout's `datasets/`, each of which is a regression test."""

import re
from collections.abc import Sequence
from pathlib import Path

from pixies.measuring.labels import label_bytes
from pixies.pictures.shown_cards import digest
from pixies.storage.files import write_safely
from scoring.board import Board
from vision.load import encode_jpeg, load_photo

_ROOT = Path(__file__).parent.parent.parent
DATASETS = _ROOT / "datasets"
_LONGEST_NAME = 40
_FULL_SIDE, _QUALITY = 4000, 95


def is_a_checkout() -> bool:
    return DATASETS.is_dir() and (_ROOT / "pyproject.toml").exists()


def add(name: str, jpeg: bytes, boards: Sequence[Board]) -> Path:
    """Adding the same photo again corrects its label."""
    stem = re.sub(r"[^\w-]+", "-", Path(name).stem, flags=re.ASCII).strip("-")[:_LONGEST_NAME] or "photo"
    photo = DATASETS / "own" / f"{stem}-{digest(jpeg)[:6]}.jpg"
    write_safely(photo.with_suffix(".json"), label_bytes(boards, None))
    write_safely(photo, jpeg)
    return photo


def add_file(photo: Path, boards: Sequence[Board]) -> Path:
    """It is encoded anew, which leaves out where and when it was taken."""
    return add(photo.name, encode_jpeg(load_photo(photo, _FULL_SIDE), _QUALITY), boards)


def added(photos: Sequence[Path]) -> str:
    """Gives the message that says it was added."""
    what = f"as datasets/own/{photos[0].name}" if len(photos) == 1 else f"{len(photos)} photos to datasets/own"
    return f"Added {what}. Git ignores that folder, as real cards show the publisher's art."
