"""Looks round each faceup card for a card beneath it."""

import numpy as np

from scoring.spaces import GRID_SPACES
from vision.arrays import Floats, Pixels, homography_between, project, sigmoid
from vision.grid import Grid
from vision.networks import Network
from vision.rectify import CARD_HEIGHT, CARD_XY, Photo, stack_crop

#: The network gives the lower card's offset in these steps of a card's width.
OFFSET_UNIT = 0.25
#: Fitted by logistic regression on the validation scenes: the base log-odds, the weight of the
#: network's own, and the loss when a neighbour surely has a lower card in the very same place.
_BASE, _OWN, _CLAIMED = 0.3, 0.9, -4.2
_SAME_PLACE = 0.7


def find_stacks(photo: Photo, grid: Grid, stack: Network) -> dict[str, float]:
    """The log-odds that each space which may hold a faceup card is validated."""
    cards = {space: card for space, card in grid.cards.items() if space in GRID_SPACES and card.kind["facedown"] < 0.99}
    tops = [*grid.cards.values(), *grid.strays]
    crops = [stack_crop(photo, c.corners_xy, [top.corners_xy for top in tops if top is not c]) for c in cards.values()]
    outputs = _look(crops, stack)
    claims = neighbors_claims([card.corners_xy for card in cards.values()], outputs)
    return dict(zip(cards, (_BASE + _OWN * outputs[:, 0] + _CLAIMED * claims).tolist(), strict=True))


def _look(crops: list[Pixels], stack: Network) -> Floats:
    """N×3: the logit of a lower card, and its offset. Three mirrors steady the close calls, which are few."""
    outputs = stack(crops)
    for index in np.flatnonzero(np.abs(outputs[:, 0]) < 4):
        crop = crops[index]
        mirrored = stack([crop[::-1], crop[:, ::-1], crop[::-1, ::-1]]) * [(1, 1, -1), (1, -1, 1), (1, -1, -1)]
        outputs[index] = np.mean([outputs[index], *mirrored], axis=0)
    return outputs


def neighbors_claims(outlines_xy: list[Floats], outputs: Floats) -> Floats:
    """For each card, from 0 to 1, how strongly another claims the same lower card: it can be under only one."""
    offsets_xy = outputs[:, 1:] * OFFSET_UNIT
    lower_xy = np.array(
        [project(homography_between(CARD_XY, xy), o) for xy, o in zip(outlines_xy, offsets_xy, strict=True)]
    )
    claims = []
    for index, corners_xy in enumerate(outlines_xy):
        apart = (project(homography_between(corners_xy, CARD_XY), lower_xy) - offsets_xy[index]) / (1, CARD_HEIGHT)
        strengths = sigmoid(outputs[:, 0]) * np.exp(-np.square(apart / _SAME_PLACE).sum(1))
        claims.append(np.delete(strengths, index).max(initial=0))
    return np.array(claims)
