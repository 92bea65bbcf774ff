"""Reads each outlined card, as probabilities."""

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, log_softmax, softmax
from vision.attributes import DECK_MATRIX, HEADS, KINDS, OUTPUT_COUNT
from vision.cores import each
from vision.evidence import DIGITS, SeenCard
from vision.networks import Network
from vision.perceive.detect import Outline

#: Mirrored must win by this many cards, since a Giant may pass for a mirrored number.
_CLEAR_MAJORITY = 1.2


def read_faces(faces: list[Pixels], reader: Network) -> Floats:
    """Gives the reader's logits for crops of `FACE_WINDOW`."""
    return np.array(each(reader, faces), np.float64) if faces else np.empty((0, OUTPUT_COUNT))


def is_mirrored(logits: Floats) -> bool:
    """A front camera mirrors the whole photo, so the numbered cards vote."""
    numbered = softmax(logits[:, HEADS["kind"]])[:, KINDS.index("numbered")]
    as_printed, mirrored = numbered @ softmax(logits[:, HEADS["hand"]])
    return bool(mirrored > as_printed + _CLEAR_MAJORITY)


def seen_cards(outlines: list[Outline], logits: Floats) -> list[SeenCard]:
    numbered, facedown, giant, other = log_softmax(logits[:, HEADS["kind"]]).T
    printed, plain = log_softmax(logits[:, HEADS["back"]]).T
    kinds = np.column_stack([numbered, facedown + printed, facedown + plain, giant, other])
    cards, colors = log_softmax(logits @ DECK_MATRIX), log_softmax(logits[:, HEADS["giant_colors"]])
    return [
        SeenCard(
            outline.corners_xy.astype(np.float64).round(DIGITS),
            round(float(np.log(outline.confidence / (1.001 - outline.confidence))), DIGITS),
            *(array[index].round(DIGITS) for array in (kinds, cards, colors)),
        )
        for index, outline in enumerate(outlines)
    ]


def white_and_sharpness(face: Pixels) -> tuple[float, float]:
    """Gives the border's level, and the steepest edges as a share of the card's contrast."""
    grey = cv2.resize(cv2.cvtColor(face, cv2.COLOR_RGB2GRAY), (80, 112), interpolation=cv2.INTER_AREA)
    black, white = _level(grey, 0.03), _level(grey, 0.95)
    # A shake smears only one direction, so the lesser of the two counts.
    steep = min(_level(cv2.absdiff(grey[1:], grey[:-1]), 0.98), _level(cv2.absdiff(grey[:, 1:], grey[:, :-1]), 0.98))
    return white, steep / max(white - black, 1)


def _level(grey: Pixels, share: float) -> float:
    return float(np.searchsorted(np.bincount(grey.ravel()).cumsum(), share * grey.size))
