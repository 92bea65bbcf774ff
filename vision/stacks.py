"""Looks round each faceup card for a card beneath it."""

import numpy as np

from scoring.spaces import GRID_SPACES
from vision.grid import Grid
from vision.networks import Network
from vision.rectify import Photo, stack_crop


def find_stacks(photo: Photo, grid: Grid, stack: Network) -> dict[str, float]:
    """The log-odds that each space which may hold a faceup card is validated."""
    spaces = [space for space, card in grid.cards.items() if space in GRID_SPACES and card.kind["facedown"] < 0.99]
    tops = [*grid.cards.values(), *grid.strays]
    crops = [
        stack_crop(photo, grid.cards[space].corners_xy, [c.corners_xy for c in tops if c is not grid.cards[space]])
        for space in spaces
    ]
    logits = stack(crops)[:, 0]
    # A second look in three mirrors steadies the close calls, which are few.
    for index in np.flatnonzero(np.abs(logits) < 5):
        crop = crops[index]
        logits[index] = np.mean([logits[index], *stack([crop[::-1], crop[:, ::-1], crop[::-1, ::-1]])[:, 0]])
    return dict(zip(spaces, logits.tolist(), strict=True))
