"""A view of a card's surroundings that magnifies its edge and squeezes the rest.

A dropped stack shows within a millimetre or two of the edge, and a fanned one up to half a card away.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.rectify import Photo, Window, outline_mask

LENS_WINDOW = Window((320, 384), (160, 224))
LENS_SIDE = 96
#: How many of the window's pixels make one of the view's, from the card's middle outwards.
_MIDDLE = {"across": (10, 10, 8, 8, 7, 6, 5, 3, 3), "down": (16, 16, 16, 13, 11, 8, 6, 3, 3)}
_BORDER = (2,) * 8 + (1,) * 4
_BEYOND = (1,) * 6 + (2,) * 11 + (3,) * 6 + (6, 8, 10, 10)
#: The view's row and column in the middle of the white border, and the level which that is brought to.
_ON_BORDER = len(_BEYOND) + 4
_WHITE = 190


def _bounds(axis: str) -> Floats:
    half = _MIDDLE[axis] + _BORDER + _BEYOND
    return np.cumsum((0, *half[::-1], *half))


_COLUMNS, _ROWS = _bounds("across"), _bounds("down")
_AREAS = np.outer(np.diff(_ROWS), np.diff(_COLUMNS)).astype(np.float32)[..., None]


def squeezed(window: Pixels) -> Floats:
    """From H×W×C levels of `LENS_WINDOW`, the mean under each pixel of the view."""
    sums = cv2.integral(window).take(_ROWS, 0).take(_COLUMNS, 1)
    return np.asarray(np.diff(np.diff(sums, axis=0), axis=1).astype(np.float32) / _AREAS)


def lens_view(photo: Photo, corners_xy: Floats, neighbors_xy: Iterable[Floats]) -> Pixels:
    """H×W×4: the card at a standard exposure, and a mask of the other top cards."""
    mask = outline_mask(LENS_WINDOW, corners_xy, neighbors_xy)
    view = squeezed(cv2.merge([photo.crop(corners_xy, LENS_WINDOW), mask]))
    near, far = _ON_BORDER, LENS_SIDE - 1 - _ON_BORDER
    border = np.concatenate([view[(near, far), near:far, 1].ravel(), view[near:far, (near, far), 1].ravel()])
    gain = _WHITE / max(float(np.sort(border)[len(border) * 2 // 3]), 10)
    return cv2.convertScaleAbs(view * np.array([gain, gain, gain, 1], np.float32))


def usual_view(views: Sequence[Pixels], outlines_xy: Sequence[Floats]) -> Pixels:
    """H×W×3, the median of some cards: the border, sleeve and shadow of a single card in this photo."""
    ups = np.array([corners_xy[0] - corners_xy[3] for corners_xy in outlines_xy])
    turned = ups @ ups.sum(0) < 0
    ranked = [np.ascontiguousarray((v[::-1, ::-1] if t else v)[..., :3]) for v, t in zip(views, turned, strict=True)]
    for end in range(len(ranked) - 1, len(ranked) // 2 - 2, -1):  # a partial bubble sort beats np.median many times
        for n in range(end):
            ranked[n], ranked[n + 1] = cv2.min(ranked[n], ranked[n + 1]), cv2.max(ranked[n], ranked[n + 1])
    return cv2.addWeighted(ranked[len(ranked) // 2], 0.5, ranked[(len(ranked) - 1) // 2], 0.5, 0)


def rim_strength(usual: Pixels) -> float:
    """In levels, how far the ring round a usual card is from any mix of its border and the table: a coloured sleeve."""
    middle, edge = slice(LENS_SIDE // 2 - 9, LENS_SIDE // 2 + 9), len(_BEYOND)
    sides = np.array([np.rot90(usual, turns)[: _ON_BORDER + 1, middle].mean(1) for turns in range(4)])
    white, table, rings = (
        sides[:, -1:],
        sides[:, edge - 14 : edge - 10].mean(1, keepdims=True),
        sides[:, edge - 6 : edge],
    )
    across = table - white
    shares = ((rings - white) * across).sum(2, keepdims=True) / (np.square(across).sum(2, keepdims=True) + 1)
    unexplained = np.linalg.norm(rings - white - shares.clip(0, 1) * across, axis=2).max(1)
    return float(np.sort(unexplained)[1])  # a shadow falls on two sides at most


def pack_offset(offset_xy: Floats) -> Floats:
    """A lower card's offset, in card widths, on the scale of the network's outputs: finer near nought."""
    return np.asarray(np.arcsinh(offset_xy / 0.06))


def unpack_offset(outputs: Floats) -> Floats:
    return np.asarray(np.sinh(np.clip(outputs, -3, 3)) * 0.06)
