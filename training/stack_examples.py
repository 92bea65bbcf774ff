"""The stack finder's examples, and what the lens finder's share with them."""

from collections.abc import Iterator, Mapping

import cv2
import numpy as np

from scoring.cards import CARDS
from training.labelled import Example, LabelledCard, LabelledScene, jittered, tinted
from training.scenes.chance import Rng, pick
from vision.arrays import Floats, Pixels, project
from vision.perceive.stacks import OFFSET_UNIT, wide_view
from vision.rectify import STACK_WINDOW, Window

#: The spreads of the corners that refinement gives, in card widths.
_CORNER_SPREADS = (0.0015,) * 8 + (0.003,) * 6 + (0.006,) * 3 + (0.012,) * 2 + (0.025,)
_MISSED_NEIGHBOR = 0.015


def stack_examples(rng: Rng, scene: LabelledScene) -> Iterator[Example]:
    """The target is validated, the lower card's offset, whether that is known, and where lower cards show."""
    tops = refined_tops(rng, scene)
    for card, corners_xy in tops.items():
        if card.space and card.content in CARDS and scene.is_due(card.key):
            crop = tinted(rng, wide_view(scene.photo, corners_xy, neighbors_of(rng, card, tops)))
            showing = lower_cards_showing(scene, card, corners_xy, STACK_WINDOW)
            showing = cv2.resize(showing, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
            crop, showing, offset_xy = flipped(rng, crop, showing, scene.offset_beneath(card))
            known = not card.validated or offset_xy.any()  # labels of real photos do not place the lower card
            target = np.array([card.validated, *offset_xy / OFFSET_UNIT, known])
            yield Example(crop, np.append(target, showing.sum(2) / 255), card.key)


def refined_tops(rng: Rng, scene: LabelledScene) -> dict[LabelledCard, Floats]:
    return {card: jittered(rng, card.corners_xy, pick(rng, _CORNER_SPREADS)) for card in scene.top_cards(0.25)}


def neighbors_of(rng: Rng, card: LabelledCard, tops: Mapping[LabelledCard, Floats]) -> list[Floats]:
    return [corners_xy for other, corners_xy in tops.items() if other is not card and rng.random() > _MISSED_NEIGHBOR]


def lower_cards_showing(scene: LabelledScene, top: LabelledCard, corners_xy: Floats, window: Window) -> Pixels:
    """H×W×2: where this card's lower card shows, and where others do."""
    maps, own = np.zeros((*window.size_wh[::-1], 2), np.uint8), scene.card_beneath(top)
    outlines = project(window.from_photo(corners_xy), np.array([card.corners_xy for card in scene.cards]))
    for index in np.flatnonzero(np.abs(outlines).max((1, 2)) < 2 * max(window.size_wh)):
        card = scene.cards[index]
        color = (255 * (card is own), 255 * (card.lower and card is not own))
        cv2.fillConvexPoly(maps, np.round(outlines[index] * 8).astype(np.int32), color, shift=3)
    return maps


def flipped(rng: Rng, crop: Pixels, showing: Pixels, offset_xy: Floats) -> tuple[Pixels, Pixels, Floats]:
    signs = np.where(rng.random(2) < 0.5, -1, 1)
    for axis in np.flatnonzero(signs < 0).tolist():
        crop, showing = cv2.flip(crop, 1 - axis), cv2.flip(showing, 1 - axis)
    return crop, showing, offset_xy * signs
