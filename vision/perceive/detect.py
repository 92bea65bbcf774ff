"""YOLO finds every uncovered card, with rough corners."""

from dataclasses import dataclass
from itertools import chain, product

import cv2
import numpy as np

from scoring.text import Text
from vision.arrays import Floats, Pixels, area, overlap, project, rectangle, rotation
from vision.cores import each
from vision.errors import NoTableauError
from vision.networks import Network
from vision.rectify import Photo, Window

INPUT_WH = (288, 384)
#: These are low on purpose. Decoding throws out what is no card, but nothing brings back a missed one.
_FAINT, _LIKELY, _SURE = 0.08, 0.25, 0.6
#: Six full tableaux show 90 cards. More sure ones than this are no game; a patterned cloth gives only likely ones.
_MAX_CARDS = 120
_LEAST_AREA = 200
#: Two outlines that share this much are of one card.
_SAME_CARD = 0.6
_DIAGONAL = np.radians(28)
#: In the detector's pixels, a card's side below the first is too small to trust. Slices enlarge it to the second.
_TOO_SMALL, _CLOSE_UP = 34, 46
#: With no card in sight, the slices look for cards that would have had this side.
_UNSEEN = 14
#: With cards this small, all of the photo gets the second pass.
_EASILY_MISSED = 12
_MAX_SLICES = 12
#: What the slices find below this share of the usual card's side is the pattern of a cloth.
_LEAST_SIDE = 0.4
#: After a second pass, the confidences of the first are multiplied by this.
_FIRST_PASS = 0.5
#: A photo with this few well-seen cards may be a close-up, so it is also shown to the detector this much smaller.
_WELL_SEEN, _FEW, _STEP_BACK = 0.8, 6, 3
#: In that smaller view, an outline round this share of the photo is the photo itself.
_ALL = 0.85


@dataclass(frozen=True, eq=False)
class Outline:
    """4×2 corners in the photo, clockwise, and the detector's confidence."""

    corners_xy: Floats
    confidence: float


def _input_scale(photo: Photo) -> float:
    return float(min(np.divide(INPUT_WH, sorted(photo.size_wh))))


def detector_input(photo: Photo) -> tuple[Pixels, Floats]:
    """Gives the photo turned to portrait, shrunk, brightened and padded, with the homography to it."""
    (width, height), scale = photo.size_wh, _input_scale(photo)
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


def card_side(outlines: list[Outline]) -> float | None:
    """Gives the usual side of the surely detected cards, as if they were square."""
    sure = [area(outline.corners_xy) for outline in outlines if outline.confidence > _SURE]
    return float(np.sqrt(np.median(sure))) if len(sure) >= 2 else None


def first_pass(photo: Photo, detector: Network) -> list[Outline]:
    """Finds enough cards to tell how large they are."""
    outlines = _detect(photo, detector)
    if card_side(outlines) is not None:
        return outlines
    return distinct(outlines + _detect_in_slices(photo, photo.corners_xy, 0, _UNSEEN / _input_scale(photo), detector))


def detect_cards(photo: Photo, detector: Network, first: list[Outline] | None = None) -> list[Outline]:
    """Gives the outlines, surest first. `first` is the first pass, if that has been made."""
    outlines = _second_pass(photo, first_pass(photo, detector) if first is None else first, detector)
    if sum(outline.confidence > _SURE for outline in outlines) > _MAX_CARDS:
        raise NoTableauError(Text("This photo shows more cards than a game of Pixies has; photograph one table alone."))
    return outlines[:_MAX_CARDS]


def with_close_ups(photo: Photo, outlines: list[Outline], detector: Network) -> list[Outline]:
    """A card that fills the frame is larger than any of a tableau, and parts of its picture pass for cards."""
    if sum(outline.confidence > _WELL_SEEN for outline in outlines) > _FEW:
        return outlines
    input_wh = INPUT_WH if photo.size_wh[0] < photo.size_wh[1] else INPUT_WH[::-1]
    window, middle = Window(input_wh, input_wh), (photo.size_wh[0] / 2, photo.size_wh[1] / 2)
    region_xy = rectangle(*input_wh) * _STEP_BACK / _input_scale(photo) + middle
    afar = _detect(Photo(photo.crop(region_xy, window)), detector)
    large = [Outline(project(window.to_photo(region_xy), outline.corners_xy), outline.confidence) for outline in afar]
    large = [
        whole for whole in large if whole.confidence > _SURE and area(whole.corners_xy) < _ALL * area(photo.corners_xy)
    ]
    well_seen = [outline.corners_xy for outline in outlines if outline.confidence > _WELL_SEEN]
    large = [whole for whole in large if all(overlap(whole.corners_xy, near_xy) < _SAME_CARD for near_xy in well_seen)]
    return distinct(
        large + [o for o in outlines if all(overlap(o.corners_xy, whole.corners_xy) < 0.5 for whole in large)]
    )


def _second_pass(photo: Photo, outlines: list[Outline], detector: Network) -> list[Outline]:
    """Cards that lie diagonally or far away are detected again, straightened and enlarged."""
    if (side := card_side(outlines)) is None:
        return outlines
    likely = np.array([outline.corners_xy for outline in outlines if outline.confidence > _LIKELY])
    edges = (likely - np.roll(likely, 1, 1)) @ (1, 1j)
    slant = float(np.angle(((edges / np.abs(edges)) ** 4).sum())) / 4  # the same for all four edges
    if abs(slant) < _DIAGONAL and side * _input_scale(photo) > _TOO_SMALL:
        return outlines
    # Far cards show faintly if at all, and a whole tableau may be among those that did not.
    hints = [o.corners_xy for o in outlines if o.confidence > _LIKELY or area(o.corners_xy) < (2 * side) ** 2]
    points_xy = photo.corners_xy if side * _input_scale(photo) < _EASILY_MISSED else np.concatenate(hints)
    closer = _detect_in_slices(photo, points_xy, slant, side, detector)
    closer = [outline for outline in closer if area(outline.corners_xy) > (_LEAST_SIDE * side) ** 2]
    return distinct(closer + [Outline(o.corners_xy, _FIRST_PASS * o.confidence) for o in outlines])


def _detect_in_slices(photo: Photo, points_xy: Floats, slant: float, side: float, detector: Network) -> list[Outline]:
    """Covers the points, and a card round them, with overlapping slices in which cards of this side look close."""
    straight, frame = points_xy @ rotation(-slant), photo.corners_xy @ rotation(-slant)
    low, high = np.maximum(straight.min(0) - side, frame.min(0)), np.minimum(straight.max(0) + side, frame.max(0))
    input_wh = INPUT_WH if np.argmax(high - low) else INPUT_WH[::-1]
    slice_wh = np.array(input_wh) * side / _CLOSE_UP
    while (counts := np.ceil((high - low - side) / (slice_wh - 1.6 * side)).clip(1).astype(int)).prod() > _MAX_SLICES:
        slice_wh *= 1.1
    window, step = Window(input_wh, input_wh), (high - low) / counts

    def in_slice(cell: tuple[int, ...]) -> list[Outline]:
        center, found = low + np.add(cell, 0.5) * step, []
        region_xy = (rectangle(*slice_wh) + center) @ rotation(slant)
        for outline in _detect(Photo(photo.crop(region_xy, window)), detector):
            corners_xy = project(window.to_photo(region_xy), outline.corners_xy)
            beyond = (corners_xy.mean(0) @ rotation(-slant) - center) / (step / 2 + 0.2 * side)
            # A card that this slice cuts is left to the next one, where there is one.
            if not (((beyond < -1) & np.greater(cell, 0)) | ((beyond > 1) & (cell < counts - 1))).any():
                found.append(Outline(corners_xy, outline.confidence))
        return found

    return list(chain(*each(in_slice, product(*map(range, counts)))))


def _detect(photo: Photo, detector: Network) -> list[Outline]:
    canvas, homography = detector_input(photo)
    proposals = detector(canvas).T  # each: box (4), confidence, corners (8)
    proposals = proposals[proposals[:, 4] > _FAINT]
    corners_xy = project(np.linalg.inv(homography), proposals[:, 5:].reshape(-1, 4, 2))
    return distinct([Outline(xy, float(row[4])) for xy, row in zip(corners_xy, proposals, strict=True)])


def distinct(outlines: list[Outline]) -> list[Outline]:
    """Drops what cannot be a card's outline, and the less confident of two outlines of one card."""
    ranked = sorted(outlines, key=lambda outline: -outline.confidence)
    corners = np.array([outline.corners_xy for outline in ranked], np.float32).reshape(-1, 4, 2)
    centers, alive = corners.mean(1), np.ones(len(ranked), bool)
    kept: list[Outline] = []
    for index, corners_xy in enumerate(corners):
        if alive[index] and cv2.isContourConvex(corners_xy) and area(corners_xy) > _LEAST_AREA:
            kept.append(ranked[index])
            near = np.linalg.norm(centers - centers[index], axis=1) < 0.7 * np.sqrt(area(corners_xy))
            for other in np.flatnonzero(near & alive):
                alive[other] = overlap(corners[other], corners_xy) < _SAME_CARD
    return kept
