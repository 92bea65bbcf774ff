import numpy as np

from tests.helpers import board
from tests.vision.factories import SIZE_WH, seen_board
from vision.grid import fit_grid
from vision.rectify import Photo
from vision.stacks import find_stacks


def log_odds_of_the_5(offset_under_the_4):
    """The network is sure of a card under the 4, and half believes in one sticking out left of the 5."""
    grid = fit_grid(seen_board(board("red-4", "red-5", "red-9")), SIZE_WH)
    answers = iter([[(9, offset_under_the_4, 0), (1, -1.8, 0), (-9, 0, 0)], [(1, -1.8, 0), (1, 1.8, 0), (1, 1.8, 0)]])
    found = find_stacks(Photo(np.zeros((*SIZE_WH, 3), np.uint8)), grid, lambda _: np.array(next(answers), float))
    assert found["4"] > 5
    return found["5"]


def test_a_lower_card_between_two_goes_to_the_surer_one_only():
    assert log_odds_of_the_5(offset_under_the_4=1.8) < 0 < log_odds_of_the_5(offset_under_the_4=-1.8)
