"""Turns rough outlines into exact, upright ones.

The aligner moves each corner to within a percent or two and finds the card's top. Outlines that no
card on this table could have are mended, and OpenCV fits the last fraction to the picture's edges.
"""

import numpy as np

from vision.arrays import Floats, area, project, rotation, softmax
from vision.cores import each
from vision.networks import Network
from vision.perceive.detect import Outline, distinct
from vision.perceive.edges import snap_to_pictures
from vision.plane import fit_plane, headings, nearest_card
from vision.rectify import ALIGN_WINDOW, CARD_XY, Photo

#: A card that the aligner moved further than this, in tenths of its side, gets another pass.
_SETTLED = 0.5
_MAX_PASSES = 3
#: Beyond this many card diagonals lie other players' cards, which face other ways.
_NEIGHBORHOOD = 1.5
#: A corner may lie off a true card's by the first, in card widths, as real cards bend. Beyond the second the aligner
#: has lost the card, and beyond the third it is no card.
_BENT, _LOST, _NO_CARD = 0.03, 0.1, 0.7
#: These are confidences of the detector.
_WELL_SEEN, _WORTH_MENDING = 0.75, 0.5
#: How often a card lies upside down, and sideways, among those round it.
_UPSIDE_DOWN, _SIDEWAYS = 0.03, 0.01


def refine_outlines(photo: Photo, outlines: list[Outline], aligner: Network) -> list[Outline]:
    """The corners of each result start at the card's own top left."""
    if not outlines:
        return []
    confidences = np.array([outline.confidence for outline in outlines])
    aligned = each(lambda outline: _align(photo, outline.corners_xy, aligner), outlines)
    corners_xy, turn_chances = map(np.array, zip(*aligned, strict=True))
    upright = _upright(corners_xy, turn_chances, confidences)
    found = distinct([Outline(xy, float(confidence)) for xy, confidence in zip(upright, confidences, strict=True)])
    whole = [o.corners_xy for o in found if o.confidence > _WELL_SEEN and _in_frame(photo, o.corners_xy).all()]
    if len(whole) >= 3:
        to_table = fit_plane(np.array(whole))
        sure_xy = project(to_table, np.array(whole))
        found = distinct([_mended(photo, outline, to_table, sure_xy, aligner) for outline in found])
    snapped = snap_to_pictures(photo, [outline.corners_xy for outline in found])
    return [Outline(corners_xy, outline.confidence) for corners_xy, outline in zip(snapped, found, strict=True)]


def _align(photo: Photo, corners_xy: Floats, aligner: Network) -> tuple[Floats, Floats]:
    """Gives better corners, and the chance that each is the card's top left."""
    for _ in range(_MAX_PASSES):
        outputs = aligner(photo.crop(corners_xy, ALIGN_WINDOW))
        seen = ALIGN_WINDOW.corners_xy + outputs[:8].reshape(4, 2) / 10 * ALIGN_WINDOW.card_wh
        corners_xy = project(ALIGN_WINDOW.to_photo(corners_xy), seen)
        if np.abs(outputs[:8]).max() <= _SETTLED:
            break
    return corners_xy, softmax(outputs[8:])


def _upright(corners_xy: Floats, turn_chances: Floats, confidences: Floats) -> Floats:
    """Turns each card upright by its own face. If that is unclear, the cards round it decide."""
    orders = np.stack([np.roll(corners_xy, -turn, 1) for turn in range(4)], 1)  # N×4×4×2
    ups = (orders[:, :, :2] - orders[:, :, 2:]).sum(2)
    ups /= np.linalg.norm(ups, axis=2, keepdims=True) + 1e-9
    centers, sides = corners_xy.mean(1), np.linalg.norm(corners_xy[:, 0] - corners_xy[:, 2], axis=1) + 1e-9
    nearness = np.exp(-np.square(np.linalg.norm(centers[:, None] - centers, axis=2) / (_NEIGHBORHOOD * sides)))
    common = nearness @ (ups * (turn_chances * confidences[:, None])[..., None]).sum(1)
    agreement = np.einsum("ntc,nc->nt", ups, common / (np.linalg.norm(common, axis=1, keepdims=True) + 1e-9))
    prior = np.where(agreement > 0.5, 1, np.where(agreement < -0.5, _UPSIDE_DOWN, _SIDEWAYS))
    return np.asarray(orders[np.arange(len(orders)), (turn_chances * prior).argmax(1)])


def _in_frame(photo: Photo, corners_xy: Floats) -> Floats:
    """Says of each corner whether it is in the frame.

    The aligner tends to pull a cut card's corners just inside, hence the margin.
    """
    margin = 0.04 * np.sqrt(area(corners_xy))
    return np.asarray(((corners_xy > margin) & (corners_xy < np.subtract(photo.size_wh, margin))).all(1))


def _mended(photo: Photo, outline: Outline, to_table: Floats, sure_xy: Floats, aligner: Network) -> Outline:
    """Gives a true card's shape to one with a hidden corner. `sure_xy` are the well-seen cards, on the table."""
    if outline.confidence < _WORTH_MENDING:
        return outline
    corners_xy, misfit = _true_shape(photo, outline.corners_xy, to_table)
    if misfit > _LOST and _in_frame(photo, outline.corners_xy).all():
        # Start again from a card that lies as those round it do.
        center = project(to_table, outline.corners_xy).mean(0)
        nearest = np.argsort(np.linalg.norm(sure_xy.mean(1) - center, axis=1))[:5]
        angle = float(np.angle(headings(sure_xy[nearest]).sum()))
        start_xy = project(np.linalg.inv(to_table), CARD_XY @ rotation(angle) + center)
        aligned, turn_chances = _align(photo, start_xy, aligner)
        again_xy = np.roll(aligned, -2 * int(turn_chances[2] > 0.9), 0)
        corners_xy, misfit = min((corners_xy, misfit), _true_shape(photo, again_xy, to_table), key=lambda fit: fit[1])
    return Outline(corners_xy, outline.confidence) if misfit < _NO_CARD else outline


def _true_shape(photo: Photo, corners_xy: Floats, to_table: Floats) -> tuple[Floats, float]:
    """Gives the nearest outline that a card could have, and how far the worst corner lies from it."""
    on_table = project(to_table, corners_xy)
    true_xy = nearest_card(on_table, np.where(_in_frame(photo, corners_xy), 1, 0.03))
    misfit = float(np.linalg.norm(true_xy - on_table, axis=1).max())
    return (project(np.linalg.inv(to_table), true_xy) if misfit > _BENT else corners_xy), misfit
