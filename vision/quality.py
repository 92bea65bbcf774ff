"""Warns of what in a photo makes its reading less sure, and says what to do."""

from collections.abc import Iterable

import cv2
import numpy as np

from scoring.checks import Notice
from scoring.spaces import GRID_SPACES
from vision.arrays import Pixels, share_in_frame
from vision.grid import Grid

#: The level of the cards' white border, and their sharpness, below which a photo gets a warning.
_DARK = 60
_BLURRED = 0.17


def photo_notices(grid: Grid, crops: Iterable[Pixels], size_wh: tuple[int, int]) -> list[Notice]:
    notices = []
    outlines = {space: grid.places_xy[space] for space in GRID_SPACES}
    outlines.update({space: card.corners_xy for space, card in grid.cards.items()})
    cut = tuple(s for s, xy in outlines.items() if share_in_frame(xy, size_wh) < (0.85 if s in grid.cards else 0.5))
    if cut:
        message = "The tableau runs out of the frame; check the spaces at its edge, or step back and take it again."
        notices.append(Notice("out_of_frame", message, cut))
    whites, sharpnesses = zip(*(white_and_sharpness(crop) for crop in crops), strict=True)
    if np.median(whites) < _DARK:
        notices.append(Notice("dark", "The photo is dark; check the cards, or add light and take it again."))
    if np.median(sharpnesses) < _BLURRED:
        notices.append(Notice("blurred", "The photo is blurred; check the cards, or hold still and take it again."))
    if grid.has_rival:
        message = "More than one tableau is in the photo; check that this is the right one, or photograph it alone."
        notices.append(Notice("several_tableaux", message))
    if misplaced := tuple(s for s, card in grid.misfits.items() if s not in grid.cards and card in grid.strays):
        message = "A card that does not fit the space where it lies was left out; check that space."
        notices.append(Notice("stray_card", message, misplaced))
    return notices


def white_and_sharpness(crop: Pixels) -> tuple[float, float]:
    """The border's level, and the steepest edges as a share of the card's contrast."""
    grey = cv2.resize(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY), (80, 112), interpolation=cv2.INTER_AREA)
    black, white = np.percentile(grey[::2, ::2], (3, 95))
    # The lesser of the two directions, since a shake smears only one.
    steep = min(np.percentile(cv2.absdiff(rows[1:], rows[:-1]), 98) for rows in (grey, grey.T))
    return float(white), float(steep / max(white - black, 1))
