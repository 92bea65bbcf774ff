"""Array types, and the little arithmetic that several stages share."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

#: H×W×3 RGB levels, unless a docstring says otherwise. (OpenCV's stubs lose the dtype.)
Pixels = NDArray[Any]
Floats = NDArray[Any]
#: Left, top, right and bottom, in pixels.
Box = tuple[int, int, int, int]


def softmax(logits: Floats) -> Floats:
    """Works over the last axis."""
    weights = np.exp(logits - logits.max(-1, keepdims=True), dtype=np.float64)
    return np.asarray(weights / weights.sum(-1, keepdims=True))


def log_softmax(logits: Floats) -> Floats:
    return np.asarray(logits - np.logaddexp.reduce(logits, -1, keepdims=True))


def sigmoid(log_odds: Floats | float) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(log_odds, np.float64) / 2))


def project(homography: Floats, points_xy: Floats) -> Floats:
    """Maps …×2 points through a 3×3 homography."""
    mapped = points_xy @ homography[:, :2].T + homography[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def homography_between(source_xy: Floats, target_xy: Floats) -> Floats:
    """Gives the homography that maps four corners onto four others."""
    return cv2.getPerspectiveTransform(source_xy.astype(np.float32), target_xy.astype(np.float32))


def area(corners_xy: Floats) -> float:
    return float(cv2.contourArea(corners_xy.astype(np.float32)))


def overlap(corners_xy: Floats, other_xy: Floats) -> float:
    """Gives the share of the first convex outline that lies inside the second."""
    shared, _ = cv2.intersectConvexConvex(corners_xy.astype(np.float32), other_xy.astype(np.float32))
    return float(shared) / max(area(corners_xy), 1e-9)


def overlaps(outlines_xy: Floats) -> Floats:
    """Gives the share of each outline that lies inside each other one, as N×N."""
    outlines_xy = outlines_xy.reshape(-1, 4, 2)
    low, high = outlines_xy.min(1), outlines_xy.max(1)
    boxes_meet = ((low[:, None] < high) & (high[:, None] > low)).all(2) & ~np.eye(len(low), dtype=bool)
    shares = np.zeros(boxes_meet.shape)
    shares[boxes_meet] = [overlap(*outlines_xy[pair]) for pair in np.argwhere(boxes_meet)]
    return shares


def rectangle(width: float, height: float, center_xy: tuple[float, float] = (0, 0)) -> Floats:
    """Gives 4×2 corners, clockwise from the top left. All corners in this project have that order."""
    return np.asarray(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (width / 2, height / 2) + center_xy)


def share_in_frame(corners_xy: Floats, size_wh: tuple[int, int], blanks: Iterable[Box] = ()) -> float:
    """The `blanks` count as out of the frame."""
    shares = [overlap(corners_xy, corners_of(box)) for box in ((0, 0, *size_wh), *blanks)]
    return max(shares[0] - sum(shares[1:]), 0)


def corners_of(box: Box) -> Floats:
    left, top, right, bottom = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def rotation(angle: float) -> Floats:
    """Gives the 2×2 matrix that turns row vectors clockwise on screen: `points_xy @ rotation(angle)`."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
