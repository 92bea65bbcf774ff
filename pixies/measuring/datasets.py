"""The labelled photos in a checkout's `datasets/`, each of which is a regression test."""

import re
from collections.abc import Sequence
from pathlib import Path

from pixies.measuring.labels import label_bytes
from pixies.pictures.shown_cards import digest
from pixies.storage.files import write_safely
from scoring.board import Board

_ROOT = Path(__file__).parent.parent.parent
DATASETS = _ROOT / "datasets"
_LONGEST_NAME = 40


def is_a_checkout() -> bool:
    return DATASETS.is_dir() and (_ROOT / "pyproject.toml").exists()


def add(name: str, jpeg: bytes, boards: Sequence[Board]) -> str:
    """Adding the same photo again corrects its label. Gives what to tell the person."""
    stem = re.sub(r"[^\w-]+", "-", Path(name).stem, flags=re.ASCII).strip("-")[:_LONGEST_NAME] or "photo"
    photo = DATASETS / "own" / f"{stem}-{digest(jpeg)[:6]}.jpg"
    write_safely(photo.with_suffix(".json"), label_bytes(boards, None))
    write_safely(photo, jpeg)
    return f"Added as datasets/own/{photo.name}. It shows the publisher's art, so do not publish it."
