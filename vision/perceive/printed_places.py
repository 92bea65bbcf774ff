"""Tells a place that is printed on a playmat from the plain back of a sleeve: the table shows inside it."""

from dataclasses import replace

import numpy as np

from vision.evidence import DIGITS, SeenCard
from vision.rectify import Photo, Window

_WINDOW = Window((70, 90), (50, 70))
#: In the window's pixels from its edge: strips beyond the outline, and one just within it.
_OUTSIDE, _INSIDE = (slice(2, 5), slice(5, 8)), slice(16, 20)
#: The middle of a side, clear of the corners.
_ALONG = slice(22, -22)
#: Two strips are of one cloth if no colour differs by more than this share, and so many levels.
_SAME_SHARE, _SAME_LEVELS = 0.06, 3
#: Neighbours or the frame may hide the cloth on the other sides.
_LEAST_SIDES = 2
#: A card is checked if the reader gives it at least this chance of being plain.
_MAY_BE_PLAIN = 0.1
#: The detector's logit loses this much. For a sleeve of the table's very colour, the spaces finder then decides.
_AGAINST_A_CARD = 7


def doubted_if_bare(photo: Photo, card: SeenCard) -> SeenCard:
    if card.chance_of("plain") < _MAY_BE_PLAIN:
        return card
    crop, bare_sides = photo.crop(card.corners_xy, _WINDOW), 0
    for turns in range(4):
        side = np.rot90(crop, turns)[:, _ALONG]
        inside, *outside = (np.median(side[strip], (0, 1)) for strip in (_INSIDE, *_OUTSIDE))
        bare_sides += (np.abs(outside - inside) < _SAME_SHARE * inside + _SAME_LEVELS).all(1).any()
    if bare_sides < _LEAST_SIDES:
        return card
    return replace(card, detected=round(card.detected - _AGAINST_A_CARD, DIGITS))
