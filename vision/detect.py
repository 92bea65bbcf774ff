"""YOLO finds every uncovered card, with rough corners."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, area, overlap, project, rectangle, rotation
from vision.networks import Network
from vision.rectify import Photo, Window

INPUT_WH = (288, 384)
#: Low on purpose: the reader throws out what is no card, but nothing brings back a missed one.
_MIN_CONFIDENCE = 0.08
_MAX_CARDS = 32
_DIAGONAL = np.radians(28)
#: A card's side, as a share of the photo's long side.
_FAR_AWAY = 0.09


@dataclass(frozen=True, eq=False)
class Outline:
    """4×2 corners in the photo, clockwise, and the detector's confidence."""

    corners_xy: Floats
    confidence: float


def detector_input(photo: Photo) -> tuple[Pixels, Floats]:
    """The photo turned to portrait, shrunk, brightened and padded, with the homography to it."""
    width, height = photo.size_wh
    scale = min(INPUT_WH[0] / min(width, height), INPUT_WH[1] / max(width, height))
    size_wh = (max(1, round(width * scale)), max(1, round(height * scale)))
    small = cv2.resize(photo.halved(max(0, int(np.log2(1 / scale)))), size_wh, interpolation=cv2.INTER_AREA)
    homography = np.diag([scale, scale, 1])
    if width > height:
        small = cv2.rotate(small, cv2.ROTATE_90_CLOCKWISE)
        homography = np.array([[0, -1, size_wh[1]], [1, 0, 0], [0, 0, 1]]) @ homography
    small = cv2.convertScaleAbs(small, alpha=240 / max(float(np.percentile(small[::4, ::4], 99)), 30))
    canvas = np.full((*INPUT_WH[::-1], 3), 128, np.uint8)
    canvas[: small.shape[0], : small.shape[1]] = small
    return canvas, homography


def detect_cards(photo: Photo, detector: Network) -> list[Outline]:
    """Cards that lie diagonally, or far away, get a second look, straightened and enlarged."""
    outlines = _look(photo, detector)
    sure = np.array([outline.corners_xy for outline in outlines if outline.confidence > 0.6])
    if len(sure) < 2:
        return outlines
    sides = (sure - np.roll(sure, 1, 1)) @ (1, 1j)
    slant = float(np.angle(((sides / np.abs(sides)) ** 4).sum())) / 4  # the same for all four sides
    card_side = float(np.median(np.sqrt([area(corners_xy) for corners_xy in sure])))
    if abs(slant) < _DIAGONAL and card_side > _FAR_AWAY * max(photo.size_wh):
        return outlines
    straight, frame = sure.reshape(-1, 2) @ rotation(-slant), photo.corners_xy @ rotation(-slant)
    low = np.maximum(straight.min(0) - 1.5 * card_side, frame.min(0))
    high = np.minimum(straight.max(0) + 1.5 * card_side, frame.max(0))
    region_xy = (rectangle(*(high - low)) + (low + high) / 2) @ rotation(slant)
    width, height = np.ceil((high - low) * 2 * INPUT_WH[1] / max(high - low)).astype(int).tolist()
    window = Window((width, height), (width, height))
    closer = _look(Photo(photo.crop(region_xy, window)), detector)
    better = [Outline(project(window.to_photo(region_xy), o.corners_xy), o.confidence) for o in closer]
    return distinct(better + [Outline(o.corners_xy, 0.8 * o.confidence) for o in outlines])


def _look(photo: Photo, detector: Network) -> list[Outline]:
    canvas, homography = detector_input(photo)
    proposals = detector([canvas])[0].T  # each: box (4), confidence, corners (8)
    proposals = proposals[proposals[:, 4] > _MIN_CONFIDENCE]
    corners_xy = project(np.linalg.inv(homography), proposals[:, 5:].reshape(-1, 4, 2))
    return distinct([Outline(xy, float(row[4])) for xy, row in zip(corners_xy, proposals, strict=True)])


def distinct(outlines: list[Outline]) -> list[Outline]:
    """Drops what cannot be a card's outline, and the less confident of two outlines of one card."""
    ranked = sorted(outlines, key=lambda outline: -outline.confidence)
    corners = np.array([outline.corners_xy for outline in ranked], np.float32).reshape(-1, 4, 2)
    centers, alive = corners.mean(1), np.ones(len(ranked), bool)
    kept: list[Outline] = []
    for index, corners_xy in enumerate(corners):
        if alive[index] and len(kept) < _MAX_CARDS and cv2.isContourConvex(corners_xy) and area(corners_xy) > 400:
            kept.append(ranked[index])
            near = np.linalg.norm(centers - centers[index], axis=1) < 0.7 * np.sqrt(area(corners_xy))
            for other in np.flatnonzero(near & alive):
                alive[other] = overlap(corners[other], corners_xy) < 0.6
    return kept
