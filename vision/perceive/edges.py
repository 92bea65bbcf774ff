"""Fits lines to the edge of each card's printed picture.

That edge shows even on a white table, and belongs to the top card of a stack alone.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, homography_between, project, rectangle
from vision.cores import each
from vision.rectify import BORDER, CARD_HEIGHT, CARD_XY, Photo, Window

_WINDOW = Window((168, 232), (160, 224))
_REACH = 4  # pixels either way, less than the border's width
#: Each side is measured in so many stretches, which keep so many pixels from the window's corners.
_STRETCHES, _MARGIN = 12, 22
#: A stretch shows the edge if its step has these levels, and this share of the side's usual one.
_LEAST_STEP, _LEAST_STEP_SHARE = 5, 0.3
#: A side is believed if so many stretches show it, this near to one line (in pixels), and no more aslant than this.
_LEAST_STRETCHES, _STRAIGHT, _MOST_SLOPE = 9, 0.6, 0.04
#: The stretches of the top, and of a side, that run past the spirals or the crosses.
_ABOVE_THE_SYMBOLS, _BESIDE_THE_SYMBOLS = 3, 2
_PICTURE = rectangle(1 - 2 * BORDER, CARD_HEIGHT - 2 * BORDER)
(_LEFT, _TOP), _, (_RIGHT, _BOTTOM), _ = project(homography_between(CARD_XY, _WINDOW.corners_xy), _PICTURE)
#: For the top, right, bottom and left: where the edge is expected, which way is in, and each stretch's place.
_EXPECTED, _INWARD = np.array([_TOP, _RIGHT, _BOTTOM, _LEFT]), np.array([1, -1, -1, 1])
_FIRST = np.round(_EXPECTED).astype(int) - _REACH
_ALONG = _MARGIN - 0.5 + np.outer(np.tile(_WINDOW.size_wh, 2) - 2 * _MARGIN, np.arange(_STRETCHES) + 0.5) / _STRETCHES


def snap_to_pictures(photo: Photo, outlines_xy: Sequence[Floats]) -> list[Floats]:
    """A side on which no edge shows stays where it is."""
    if not len(outlines_xy):
        return []
    slopes, intercepts, _ = _fit_edges(np.array(each(lambda corners_xy: _profiles(photo, corners_xy), outlines_xy)))
    lines = np.stack([slopes, -np.ones_like(slopes), intercepts], -1)
    lines[:, 1::2] = lines[:, 1::2][..., [1, 0, 2]]
    crossings = np.cross(np.roll(lines, 1, 1), lines)
    return [
        project(_WINDOW.to_photo(corners_xy) @ homography_between(_PICTURE, picture_xy), CARD_XY)
        for corners_xy, picture_xy in zip(outlines_xy, crossings[..., :2] / crossings[..., 2:], strict=True)
    ]


def open_corners(photo: Photo, corners_xy: Floats) -> tuple[bool, bool]:
    """Says whether the picture's edge shows all round the spirals, and round the crosses. No card then lies on them."""
    top, right, _, left = _fit_edges(np.array([_profiles(photo, corners_xy)]))[2][0]
    return (
        bool(top[:_ABOVE_THE_SYMBOLS].all() and left[:_BESIDE_THE_SYMBOLS].all()),
        bool(top[-_ABOVE_THE_SYMBOLS:].all() and right[:_BESIDE_THE_SYMBOLS].all()),
    )


def _profiles(photo: Photo, corners_xy: Floats) -> list[Floats]:
    """Gives how white each side is across its expected edge, as rows × stretches."""
    red, green, blue = cv2.split(photo.crop(corners_xy, _WINDOW))
    whiteness = cv2.min(cv2.min(red, green), blue)
    bands = [
        (whiteness.T if side % 2 else whiteness)[first - 1 : first + 2 * _REACH + 2, _MARGIN:-_MARGIN]
        for side, first in enumerate(_FIRST)
    ]
    size_wh = (_STRETCHES, len(bands[0]))
    return [cv2.resize(band.astype(np.float32, order="C"), size_wh, interpolation=cv2.INTER_AREA) for band in bands]


def _fit_edges(profiles: Floats) -> tuple[Floats, Floats, Floats]:
    """Gives the slope and intercept of each side's edge, and which stretches show it, as cards × sides."""
    steps = np.maximum(_INWARD[:, None, None] * (profiles[:, :, :-2] - profiles[:, :, 2:]), 0)
    peaks = steps.max(2)
    clear = peaks > np.maximum(_LEAST_STEP, _LEAST_STEP_SHARE * np.median(peaks, 2, keepdims=True))
    summits = np.maximum(steps - 0.6 * peaks[:, :, None], 0)
    rows = _FIRST[:, None] + np.arange(steps.shape[2]) @ summits / (summits.sum(2) + 1e-9)
    errors = np.abs(rows - np.median(rows, 2, keepdims=True))
    for _ in range(6):  # least absolute errors, by reweighting
        weights = clear / (errors + 0.1) + 1e-9
        weights /= weights.sum(2, keepdims=True)
        along = _ALONG - (weights * _ALONG).sum(2, keepdims=True)
        slopes = (weights * along * rows).sum(2) / (weights * along**2).sum(2)
        intercepts = (weights * (rows - slopes[..., None] * _ALONG)).sum(2)
        errors = np.abs(rows - slopes[..., None] * _ALONG - intercepts[..., None])
    on_the_line = clear & (errors < _STRAIGHT)
    straight = (2 * on_the_line.sum(2) > clear.sum(2)) & (np.abs(slopes) < _MOST_SLOPE)
    believed = (clear.sum(2) >= _LEAST_STRETCHES) & straight
    return np.where(believed, slopes, 0), np.where(believed, intercepts, _EXPECTED), on_the_line & straight[..., None]
