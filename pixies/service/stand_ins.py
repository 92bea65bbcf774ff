"""Knows the project's own drawn photos. Their Giants are cartoons, and must not be taken for a player's real ones."""

from functools import cache
from pathlib import Path

from pixies.pictures.shown_cards import digest
from scoring.text import Text

#: The digest of the sample, and of each drawn photo in `datasets/`. `python -m benchmarks.datasets` writes it.
DIGESTS = Path(__file__).with_suffix(".txt")
NO_REAL_CARDS = Text("This is a drawing, and no photo of real cards. It cannot teach My deck or be an example.")


def is_a_stand_in(photo: bytes) -> bool:
    return digest(photo) in _digests()


@cache
def _digests() -> list[str]:
    return DIGESTS.read_text("ascii").split()
