"""Fits lines to the edge of a card's printed picture.

That edge shows even on a white table, and belongs to the top card of a stack alone.
"""

import cv2
import numpy as np

from vision.arrays import Floats, homography_between, project, rectangle
from vision.rectify import BORDER, CARD_HEIGHT, CARD_XY, Photo, Window

_EDGE_WINDOW = Window((168, 232), (160, 224))
_EDGE_REACH = 4  # pixels either way, less than the border's width
_PICTURE = rectangle(1 - 2 * BORDER, CARD_HEIGHT - 2 * BORDER)


def snap_to_picture(photo: Photo, corners_xy: Floats) -> Floats:
    red, green, blue = cv2.split(photo.crop(corners_xy, _EDGE_WINDOW))
    whiteness = cv2.min(cv2.min(red, green), blue).astype(np.float32)
    (left, top), _, (right, bottom), _ = project(homography_between(CARD_XY, _EDGE_WINDOW.corners_xy), _PICTURE)
    lines = []
    for image, position, inward, flip in (
        (whiteness, top, 1, False),
        (whiteness.T, right, -1, True),
        (whiteness, bottom, -1, False),
        (whiteness.T, left, 1, True),
    ):
        slope, intercept = _fit_edge(image, position, inward)
        lines.append((-1, slope, intercept) if flip else (slope, -1, intercept))
    crossings = np.cross(np.roll(lines, 1, 0), lines)
    picture_xy = project(_EDGE_WINDOW.to_photo(corners_xy), crossings[:, :2] / crossings[:, 2:])
    return project(homography_between(_PICTURE, picture_xy), CARD_XY)


def _fit_edge(whiteness: Floats, row: float, inward: int) -> tuple[float, float]:
    """The slope and intercept of the step from border to picture near a row; the row itself if none shows."""
    first = round(row) - _EDGE_REACH
    margin, segments = 22, 12
    band = np.ascontiguousarray(whiteness[first - 1 : first + 2 * _EDGE_REACH + 2, margin:-margin])
    columns = margin + (np.arange(segments) + 0.5) * band.shape[1] / segments - 0.5
    profile = cv2.resize(band, (segments, len(band)), interpolation=cv2.INTER_AREA)
    drop = np.maximum(inward * (profile[:-2] - profile[2:]), 0)
    peak = drop.max(0)
    clear = peak > max(5, 0.3 * np.median(peak))
    if clear.sum() < 9:
        return 0, row
    weights = np.maximum(drop - 0.6 * peak, 0)[:, clear]
    rows = first + np.arange(len(drop)) @ weights / weights.sum(0)
    points = np.column_stack([columns[clear], rows]).astype(np.float32)
    dx, dy, x, y = cv2.fitLine(points, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
    slope, intercept = float(dy / dx), float(y - x * dy / dx)
    if np.median(np.abs(rows - slope * columns[clear] - intercept)) > 0.6 or abs(slope) > 0.04:
        return 0, row
    return slope, intercept
