"""Inspects one tableau's cards more closely, once decoding has found its grid."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import homography_between, overlaps, project
from vision.evidence import DIGITS, Evidence, SeenCard
from vision.networks import Network
from vision.perceive.cards import seeming_tops
from vision.perceive.edges import open_corners
from vision.perceive.spaces import SpacesView
from vision.perceive.stacks import find_lower_cards
from vision.rectify import CARD_XY, Photo

#: Points on a card's spirals, and on its crosses.
_SYMBOLS_XY = np.array([[(side * x, y) for x in (0.33, 0.2) for y in (-0.52, -0.35)] for side in (-1, 1)])
#: A neighbour that covers less of a card than this reaches none of its symbols.
_TOUCHING = 0.01


def inspect_cards(
    photo: Photo, evidence: Evidence, on_the_spaces: Sequence[SeenCard], spaces: SpacesView, stack_finder: Network
) -> Evidence:
    """Adds to the evidence on the tableau's cards: what lies beneath each, and what hides its symbols."""
    beneath = find_lower_cards(photo, on_the_spaces, seeming_tops(evidence.cards), stack_finder)
    shares = overlaps(np.array([card.corners_xy for card in evidence.cards])).max(1)

    def closer(card: SeenCard, overlapped: float) -> SeenCard:
        hidden = spaces.hidden_at(project(homography_between(CARD_XY, card.corners_xy), _SYMBOLS_XY))
        spirals, crosses = hidden.max(1).round(DIGITS).tolist()
        corners = open_corners(photo, card.corners_xy) if overlapped > _TOUCHING else card.open_corners
        return replace(card, beneath=beneath[card], symbols_hidden=(spirals, crosses), open_corners=corners)

    cards = tuple(
        closer(card, share) if card in beneath else card for card, share in zip(evidence.cards, shares, strict=True)
    )
    return replace(evidence, cards=cards)
