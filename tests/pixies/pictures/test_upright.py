import numpy as np
import pytest

from pixies.pictures.upright import quarter_turns, turned_points
from scoring.spaces import POSITION

SPACES = ("top1", "1", "3", "8")


def outlines_in(pixels):
    """Each space is one pixel, of its own brightness."""
    return {space: np.tile(np.argwhere(pixels == n)[0][::-1], (4, 1)) for n, space in enumerate(SPACES, 1)}


@pytest.mark.parametrize("quarters", range(4))
def test_the_photo_is_turned_to_lie_like_the_board(quarters):
    upright = np.zeros((60, 45), np.uint8)
    for number, space in enumerate(SPACES, 1):
        row, column = POSITION[space]
        upright[14 * row + 20, 10 * column + 12] = number
    taken = np.rot90(upright, quarters)
    turns = quarter_turns(outlines_in(taken))
    np.testing.assert_equal(np.rot90(taken, turns), upright)
    for space, outline_xy in outlines_in(taken).items():
        shares_xy = turned_points((outline_xy + 0.5) / taken.shape[::-1], turns)
        np.testing.assert_allclose(shares_xy * upright.shape[::-1] - 0.5, outlines_in(upright)[space])
