import numpy as np
import pytest

from vision.arrays import rotation
from vision.plane import nearest_card
from vision.rectify import CARD_XY

CARD = CARD_XY @ rotation(0.3) + (2, 1)


@pytest.mark.parametrize("corner", range(4))
def test_a_corner_that_followed_a_neighbour_does_not_drag_the_others(corner):
    seen = CARD.copy()
    seen[corner] += (0.12, -0.08)
    np.testing.assert_allclose(nearest_card(seen, np.ones(4)), CARD, atol=0.003)


def test_a_card_that_the_frame_cuts_gets_its_full_length():
    seen = CARD.copy()
    seen[2:] += 0.2 * (CARD[0] - CARD[3])
    np.testing.assert_allclose(nearest_card(seen, np.array([1, 1, 0.03, 0.03])), CARD, atol=0.003)
