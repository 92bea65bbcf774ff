"""Finds what training can use in real photos of playing cards: their tables, and the exact edges of their cards.

Each photo has its authors' boxes beside it, in YOLO's format. The corners within them are model-labelled.
"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scoring.errors import PixiesError
from training.scenes.chance import Rng, pick
from training.scenes.pictures import FACE_WH
from vision.arrays import Floats, Pixels, overlap, project, rectangle, share_in_frame
from vision.load import load_photo
from vision.networks import Networks
from vision.perceive.detect import detect_cards
from vision.perceive.refine import refine_outlines
from vision.rectify import Photo, Window

_HELD_OUT_EVERY = 8
#: The side of a patch of bare table, in pixels, below which it is not worth tiling.
_LEAST_BARE = 130
_EDGE_WINDOW, _EDGE_MARGIN = Window((232, 312), (200, 280)), 16
#: A side is measured in so many stretches, which keep so many pixels from the window's corners.
_STRETCHES, _ROUND_CORNER = 16, 32
#: An edge is exact where this share of its stretches has a step of so many levels, so many pixels from one line.
_MOSTLY, _LEAST_STEP, _STRAIGHT = 0.85, 3, 1.3
#: The share of a card that must lie in its box, and the share that another card may cover.
_BOXED, _TOUCHED = 0.93, 0.01


@dataclass(frozen=True, eq=False)
class RealPhoto:
    """The cards that lie clear have `exact` 4×2 corners, and the others `rough` ones."""

    pixels: Pixels
    exact: list[Floats]
    rough: list[Floats]


class RealCards:
    def __init__(self, folder: Path, held_out: bool) -> None:
        paths = [path for path in sorted(folder.glob("*.jpg")) if path.with_suffix(".txt").exists()]
        self.bare_patches: list[Pixels] = []
        #: Those in which some card lies clear.
        self.photos: list[RealPhoto] = []
        networks = Networks.load()
        for path in (path for index, path in enumerate(paths) if (index % _HELD_OUT_EVERY == 2) == held_out):
            photo = load_photo(path)
            self.bare_patches += _bare_patches(photo, boxes_xy := _boxes(path, photo))
            if (found := _located(photo, boxes_xy, networks)).exact:
                self.photos.append(found)
        if not (self.photos and self.bare_patches):
            raise PixiesError(f"{folder} holds too few photos of cards with their boxes, such as 000.jpg and 000.txt.")

    def face(self, rng: Rng) -> Pixels:
        """A playing card, about as white as the digital art."""
        photo = pick(rng, self.photos)
        face = Photo(photo.pixels).crop(pick(rng, photo.exact), Window(FACE_WH, (FACE_WH[0] + 8, FACE_WH[1] + 8)))
        return cv2.transform(face, np.diag(250 / np.percentile(face[::8, ::8], 90, axis=(0, 1)).clip(20)))


def _boxes(path: Path, photo: Pixels) -> list[Floats]:
    rows = np.array(path.with_suffix(".txt").read_text().split(), float).reshape(-1, 5)
    return [rectangle(width, height, (x, y)) * photo.shape[1::-1] for _, x, y, width, height in rows]


def _bare_patches(photo: Pixels, boxes_xy: list[Floats]) -> list[Pixels]:
    """The largest squares that keep clear of the cards and of each other."""
    free, patches = np.pad(np.ones(np.subtract(photo.shape[:2], 2), np.uint8), 1), list[Pixels]()
    for box_xy in boxes_xy:
        cv2.fillConvexPoly(free, (box_xy + rectangle(24, 24)).astype(np.int32), (0,))
    while len(patches) < 2:
        _, reach, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(free, cv2.DIST_C, 3))
        if 2 * reach < _LEAST_BARE:
            break
        square = np.s_[y - int(reach) : y + int(reach), x - int(reach) : x + int(reach)]
        patches.append(photo[square].copy())
        free[square] = 0
    return patches


def _located(pixels: Pixels, boxes_xy: list[Floats], networks: Networks) -> RealPhoto:
    photo, found = Photo(pixels), RealPhoto(pixels, [], [])
    likely = [outline for outline in detect_cards(photo, networks.detector) if outline.confidence > 0.3]
    outlines = [outline.corners_xy for outline in refine_outlines(photo, likely, networks.aligner)]
    for rough_xy in outlines:
        corners_xy, is_exact = _on_its_edges(photo, _on_its_edges(photo, rough_xy)[0])
        is_boxed = any(overlap(corners_xy, box) > _BOXED and overlap(box, corners_xy) > 0.4 for box in boxes_xy)
        is_clear = all(overlap(corners_xy, other) < _TOUCHED for other in outlines if other is not rough_xy)
        if is_exact and is_boxed and is_clear and share_in_frame(corners_xy, photo.size_wh) > 1 - _TOUCHED:
            found.exact.append(corners_xy)
        else:
            found.rough.append(rough_xy)
    return found


def _on_its_edges(photo: Photo, corners_xy: Floats) -> tuple[Floats, bool]:
    """Moves each side to the line along which the white ends. Also says whether all four show such a line."""
    view = photo.crop(corners_xy, _EDGE_WINDOW).min(2).astype(np.float32)
    along, ends = (np.arange(_STRETCHES) + 0.5) / _STRETCHES, np.arange(4, 2 * _EDGE_MARGIN - 6, 0.5)
    lines = np.stack(np.meshgrid(ends, ends), -1).reshape(-1, 2)
    rows = lines @ [1 - along, along]
    sides, is_exact = [], True
    for turns in range(4):
        places = np.rot90(np.indices(view.shape)[::-1], turns, (1, 2))
        band = np.ascontiguousarray(np.rot90(view, turns)[: 2 * _EDGE_MARGIN, _ROUND_CORNER:-_ROUND_CORNER])
        profiles = cv2.resize(band, (_STRETCHES, len(band)), interpolation=cv2.INTER_AREA)
        steps = np.gradient(profiles, axis=0).clip(0)
        on_lines = np.array([np.interp(rows[:, n], np.arange(len(steps)), steps[:, n]) for n in range(_STRETCHES)])
        best = int(np.sqrt(on_lines).sum(0).argmax())
        near = np.abs(np.arange(len(steps))[:, None] - rows[best]) < 4
        peaks = (steps * near).argmax(0)
        is_exact &= ((np.abs(peaks - rows[best]) < _STRAIGHT) & (on_lines[:, best] > _LEAST_STEP)).mean() > _MOSTLY
        inward = places[:, 1, 0] - places[:, 0, 0]
        points = places[:, 0, [_ROUND_CORNER, -_ROUND_CORNER]].T + lines[best][:, None] * inward
        sides.append(np.cross(*np.column_stack([points, (1, 1)])))
    crossings = np.cross(np.roll(sides, 1, 0), sides)
    return project(_EDGE_WINDOW.to_photo(corners_xy), crossings[:, :2] / crossings[:, 2:]), bool(is_exact)
