"""Looks round each card that may be faceup for a card beneath it."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.evidence import Beneath, SeenCard
from vision.networks import Network, Networks
from vision.perceive.lens import lens_view, rim_strength, unpack_offset, usual_view
from vision.perceive.read import DIGITS
from vision.rectify import STACK_WINDOW, Photo, outline_mask

#: The stack finder gives the lower card's offset in these steps of a card's width.
OFFSET_UNIT = 0.25
_MAYBE_NUMBERED = 0.002
#: A logit nearer to nought than these is worth a look at the wide view, and three more looks in mirrors.
_UNSURE, _CLOSE_CALL = 7, 3
#: So many cards show well enough what a single one looks like.
_ENOUGH_FOR_USUAL = 7


def wide_view(photo: Photo, corners_xy: Floats, neighbors_xy: Iterable[Floats]) -> Pixels:
    """H×W×4: a card with its surroundings at an even scale, and a mask of the other top cards."""
    return cv2.merge([photo.crop(corners_xy, STACK_WINDOW), outline_mask(STACK_WINDOW, corners_xy, neighbors_xy)])


def look_beneath(photo: Photo, cards: list[SeenCard], tops: list[SeenCard], nets: Networks) -> dict[SeenCard, Beneath]:
    """`tops` are the cards that seem to lie uncovered."""
    wanted = [card for card in cards if card.chance_of("numbered") > _MAYBE_NUMBERED]
    if not wanted:
        return {}

    def neighbors(card: SeenCard) -> list[Floats]:
        return [top.corners_xy for top in tops if top is not card]

    printed = [card for card in tops if card.chance_of("numbered", "back", "giant") > 0.5] or wanted
    ranked = sorted(printed, key=lambda card: card not in wanted)
    usual_cards = [card for n, card in enumerate(ranked) if n < _ENOUGH_FOR_USUAL or card in wanted]
    views = {card: lens_view(photo, card.corners_xy, neighbors(card)) for card in {*wanted, *usual_cards}}
    usual = usual_view([views[card] for card in usual_cards], [card.corners_xy for card in usual_cards])
    outputs = _look([cv2.merge([views[card], usual]) for card in wanted], nets.lens)
    wide = outputs[:, 0].copy()
    if len(unsure := np.flatnonzero(np.abs(wide) < _UNSURE)):
        crops = [wide_view(photo, wanted[n].corners_xy, neighbors(wanted[n])) for n in unsure]
        wide[unsure] = _look(crops, nets.stack)[:, 0]
    rim = round(rim_strength(usual), DIGITS)
    rows = np.column_stack([outputs[:, :2], wide, unpack_offset(outputs[:, 2:])]).astype(np.float64).round(DIGITS)
    return {card: Beneath(a, b, c, (x, y), rim) for card, (a, b, c, x, y) in zip(wanted, rows.tolist(), strict=True)}


def _look(crops: list[Pixels], network: Network) -> Floats:
    """The outputs begin with the logit of a lower card, and end with its offset."""
    outputs = network(crops)
    for index in np.flatnonzero(np.abs(outputs[:, 0]) < _CLOSE_CALL):
        mirrored = network([cv2.flip(crops[index], axes) for axes in (0, 1, -1)])
        mirrored[:, -2:] *= [(1, -1), (-1, 1), (-1, -1)]
        outputs[index] = np.mean([outputs[index], *mirrored], axis=0)
    return outputs
