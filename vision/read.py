"""Reads each outlined card, as probabilities."""

from dataclasses import dataclass

import numpy as np

from scoring.cards import CARDS
from vision.arrays import Floats, softmax
from vision.attributes import DECK_MATRIX, HEADS, KINDS
from vision.detect import Outline
from vision.networks import Network
from vision.rectify import FACE_WINDOW, Photo

_NUMBER_MATRIX = np.array([[card.number == n for n in range(1, 10)] for card in CARDS.values()], np.float64)


@dataclass(frozen=True, eq=False)
class SeenCard:
    """`cards` follows `CARDS` and `giant_colors` follows `GIANT_COLORS`; each assumes its kind."""

    corners_xy: Floats
    confidence: float
    kind: dict[str, float]
    cards: Floats
    giant_colors: Floats

    @property
    def numbers(self) -> Floats:
        """The chances of the numbers 1 to 9, if this is a numbered card."""
        return np.asarray(self.cards @ _NUMBER_MATRIX)


def read_cards(photo: Photo, outlines: list[Outline], reader: Network) -> list[SeenCard]:
    if not outlines:
        return []
    outputs = reader([photo.crop(outline.corners_xy, FACE_WINDOW) for outline in outlines])
    return [
        SeenCard(
            outline.corners_xy,
            outline.confidence,
            dict(zip(KINDS, softmax(logits[HEADS["kind"]]).tolist(), strict=True)),
            softmax(logits @ DECK_MATRIX),
            softmax(logits[HEADS["giant_colors"]]),
        )
        for outline, logits in zip(outlines, outputs, strict=True)
    ]
