"""Turns rough outlines into exact, upright ones.

The aligner moves each corner to within a percent or two and finds the card's top. OpenCV then
fits lines to the printed picture's edge, which shows even on a white table and belongs to the top
card of a stack alone.
"""

import cv2
import numpy as np

from vision.arrays import Floats, homography_between, project, rectangle, softmax
from vision.detect import Outline, distinct
from vision.networks import Network
from vision.rectify import ALIGN_WINDOW, BORDER, CARD_HEIGHT, Photo, Window

#: A card that the aligner moved further than this, in tenths of its side, gets another pass.
_SETTLED = 0.5
_MAX_PASSES = 3

_EDGE_WINDOW = Window((168, 232), (160, 224))
_EDGE_REACH = 4  # pixels either way, less than the border's width
_CARD = rectangle(1, CARD_HEIGHT)
_PICTURE = rectangle(1 - 2 * BORDER, CARD_HEIGHT - 2 * BORDER)


def refine_outlines(photo: Photo, outlines: list[Outline], aligner: Network) -> list[Outline]:
    """The corners of each result start at the card's own top left."""
    if not outlines:
        return []
    corners_xy = np.array([outline.corners_xy for outline in outlines])
    turn_logits = np.zeros((len(outlines), 4))
    moving = np.arange(len(outlines))
    for _ in range(_MAX_PASSES):
        outputs = aligner([photo.crop(corners_xy[index], ALIGN_WINDOW) for index in moving])
        for index, offsets in zip(moving, outputs[:, :8].reshape(-1, 4, 2), strict=True):
            seen = ALIGN_WINDOW.corners_xy + offsets / 10 * ALIGN_WINDOW.card_wh
            corners_xy[index] = project(ALIGN_WINDOW.to_photo(corners_xy[index]), seen)
        turn_logits[moving] = outputs[:, 8:]
        moving = moving[np.abs(outputs[:, :8]).max(1) > _SETTLED]
        if not len(moving):
            break
    confidences = np.array([outline.confidence for outline in outlines])
    upright = _upright(corners_xy, softmax(turn_logits), confidences)
    found = distinct([Outline(xy, float(confidence)) for xy, confidence in zip(upright, confidences, strict=True)])
    return [Outline(_snap_to_picture(photo, outline.corners_xy), outline.confidence) for outline in found]


def _upright(corners_xy: Floats, turn_chances: Floats, confidences: Floats) -> Floats:
    """A card's own look says where its top is; where that is unclear, the other cards decide."""
    orders = np.stack([np.roll(corners_xy, -turn, 1) for turn in range(4)], 1)  # N×4×4×2
    ups = (orders[:, :, :2] - orders[:, :, 2:]).sum(2)
    ups /= np.linalg.norm(ups, axis=2, keepdims=True) + 1e-9
    common = (ups * (turn_chances * confidences[:, None])[..., None]).sum((0, 1))
    agreement = ups @ (common / (np.linalg.norm(common) + 1e-9))
    prior = np.where(agreement > 0.5, 1, np.where(agreement < -0.5, 0.03, 0.01))
    return np.asarray(orders[np.arange(len(orders)), (turn_chances * prior).argmax(1)])


def _snap_to_picture(photo: Photo, corners_xy: Floats) -> Floats:
    red, green, blue = cv2.split(photo.crop(corners_xy, _EDGE_WINDOW))
    whiteness = cv2.min(cv2.min(red, green), blue).astype(np.float32)
    (left, top), _, (right, bottom), _ = project(homography_between(_CARD, _EDGE_WINDOW.corners_xy), _PICTURE)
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
    return project(homography_between(_PICTURE, picture_xy), _CARD)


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
