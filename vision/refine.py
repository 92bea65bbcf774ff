"""Turns rough outlines into exact, upright ones.

The aligner moves each corner to within a percent or two and finds the card's top. Outlines that no
card on this table could have are mended, and OpenCV fits the last fraction to the picture's edges.
"""

import numpy as np

from vision.arrays import Floats, area, project, softmax
from vision.detect import Outline, distinct
from vision.edges import snap_to_picture
from vision.networks import Network
from vision.plane import fit_plane, nearest_card
from vision.rectify import ALIGN_WINDOW, Photo

#: A card that the aligner moved further than this, in tenths of its side, gets another pass.
_SETTLED = 0.5
_MAX_PASSES = 3
#: In card widths: an outline with a corner further than this from a true card's is mended.
#: Less is left alone, since real cards bend a little.
_MISSHAPEN = 0.03


def refine_outlines(photo: Photo, outlines: list[Outline], aligner: Network) -> list[Outline]:
    """The corners of each result start at the card's own top left."""
    if not outlines:
        return []
    confidences = np.array([outline.confidence for outline in outlines])
    corners_xy, turn_chances = _align(photo, np.array([outline.corners_xy for outline in outlines]), aligner)
    upright = _upright(corners_xy, turn_chances, confidences)
    found = distinct([Outline(xy, float(confidence)) for xy, confidence in zip(upright, confidences, strict=True)])
    whole = [o.corners_xy for o in found if o.confidence > 0.8 and _in_frame(photo, o.corners_xy).all()][:8]
    if len(whole) >= 3:
        to_table = fit_plane(np.array(whole))
        found = distinct([_mended(photo, outline, to_table) for outline in found])
    return [Outline(snap_to_picture(photo, outline.corners_xy), outline.confidence) for outline in found]


def _align(photo: Photo, corners_xy: Floats, aligner: Network) -> tuple[Floats, Floats]:
    """From N×4×2 corners, better ones, and the N×4 chances that each is the card's top left."""
    corners_xy, turn_logits = corners_xy.copy(), np.zeros((len(corners_xy), 4))
    moving = np.arange(len(corners_xy))
    for _ in range(_MAX_PASSES):
        outputs = aligner([photo.crop(corners_xy[index], ALIGN_WINDOW) for index in moving])
        for index, offsets in zip(moving, outputs[:, :8].reshape(-1, 4, 2), strict=True):
            seen = ALIGN_WINDOW.corners_xy + offsets / 10 * ALIGN_WINDOW.card_wh
            corners_xy[index] = project(ALIGN_WINDOW.to_photo(corners_xy[index]), seen)
        turn_logits[moving] = outputs[:, 8:]
        moving = moving[np.abs(outputs[:, :8]).max(1) > _SETTLED]
        if not len(moving):
            break
    return corners_xy, softmax(turn_logits)


def _upright(corners_xy: Floats, turn_chances: Floats, confidences: Floats) -> Floats:
    """A card's own look says where its top is; where that is unclear, the other cards decide."""
    orders = np.stack([np.roll(corners_xy, -turn, 1) for turn in range(4)], 1)  # N×4×4×2
    ups = (orders[:, :, :2] - orders[:, :, 2:]).sum(2)
    ups /= np.linalg.norm(ups, axis=2, keepdims=True) + 1e-9
    common = (ups * (turn_chances * confidences[:, None])[..., None]).sum((0, 1))
    agreement = ups @ (common / (np.linalg.norm(common) + 1e-9))
    prior = np.where(agreement > 0.5, 1, np.where(agreement < -0.5, 0.03, 0.01))
    return np.asarray(orders[np.arange(len(orders)), (turn_chances * prior).argmax(1)])


def _in_frame(photo: Photo, corners_xy: Floats) -> Floats:
    """For each corner. The aligner tends to pull a cut card's corners just inside, hence the margin."""
    margin = 0.04 * np.sqrt(area(corners_xy))
    return np.asarray(((corners_xy > margin) & (corners_xy < np.subtract(photo.size_wh, margin))).all(1))


def _mended(photo: Photo, outline: Outline, to_table: Floats) -> Outline:
    """Gives a true card's shape to one with a corner that the frame or another card hides."""
    on_table = project(to_table, outline.corners_xy)
    true_xy = nearest_card(on_table, np.where(_in_frame(photo, outline.corners_xy), 1, 0.03))
    if outline.confidence < 0.5 or not _MISSHAPEN < np.linalg.norm(true_xy - on_table, axis=1).max() < 0.7:
        return outline
    return Outline(project(np.linalg.inv(to_table), true_xy), outline.confidence)
