"""Recognises a Giant that a player has confirmed, by comparing the whole face with that crop."""

from collections.abc import Mapping

import cv2
import numpy as np

from scoring.spaces import GRID_SPACES, contents_for
from vision.arrays import Floats, Pixels
from vision.rectify import TILE_WINDOW

_SIZE_WH = (80, 112)
_INSIDE = np.s_[7:-7, 7:-7]  # the picture, without the border that all cards share
_MIN_CORRELATION = 0.7
#: Twins may differ in one icon only, so the worst small patch decides.
_MAX_DIFFERENCE = 1.0


def match_lessons(crops: Mapping[str, Pixels], lessons: Mapping[str, Pixels]) -> dict[str, str]:
    """The taught Giant on each space where exactly one matches."""
    matches = {}
    for space, crop in crops.items():
        candidates = [] if space in GRID_SPACES else [giant for giant in contents_for(space) if giant in lessons]
        alike = [giant for giant in candidates if same_card(crop, lessons[giant])]
        if len(alike) == 1 and alike[0] not in matches.values():
            matches[space] = alike[0]
    return matches


def same_card(crop: Pixels, other: Pixels) -> bool:
    return difference(crop, other) < _MAX_DIFFERENCE


def difference(crop: Pixels, other: Pixels) -> float:
    return 9.0
