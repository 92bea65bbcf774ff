import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies import NoTableauError
from tests.helpers import board, dealt_boards
from tests.vision.factories import FROM_ABOVE, SIZE_WH, seen, seen_board
from vision.grid import fit_grid

BOARD = board("red-1-s3", "blue-5", "red-6", "red-9", facedown="27")


@settings(max_examples=40)
@given(dealt_boards, st.floats(0, 6.3), st.floats(-0.08, 0.08))
def test_any_board_from_any_side(cards, angle, tilt):
    turn = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, tilt, 1]])
    found = seen_board(cards, FROM_ABOVE @ turn)
    assert fit_grid(found, SIZE_WH).cards == dict(zip(cards.contents, found, strict=True))


def test_an_empty_row_and_column():
    cards = board("red-3-s4", "red-9", facedown="7", top2="giant-column-red-validated")
    assert set(fit_grid(seen_board(cards), SIZE_WH).cards) == {"3", "7", "9", "top2"}


def test_a_neighbours_cards_and_a_draw_pile_are_strays():
    strays = [
        seen("blue-3-s1", "left1"),
        seen("blue-6-s1", "left2"),
        seen("facedown", "top2"),
        seen("facedown", (1, 3)),
    ]
    grid = fit_grid(seen_board(BOARD) + strays, SIZE_WH)
    assert set(grid.cards) == set(BOARD.contents)
    assert grid.strays == strays


def test_a_covered_back_that_was_detected_takes_no_space():
    assert set(fit_grid([*seen_board(BOARD), seen("facedown", (1, 0.6))], SIZE_WH).cards) == set(BOARD.contents)


def test_of_two_tableaux_the_central_one_is_taken_and_the_other_noted():
    mine, aside = seen_board(BOARD), seen_board(BOARD, FROM_ABOVE @ [[1, 0, 4], [0, 1, 0], [0, 0, 1]])
    grid = fit_grid(aside + mine, (2400, 1600))
    assert (list(grid.cards.values()), grid.has_rival) == (mine, True)


@pytest.mark.parametrize("cards", [[], [seen("other", space) for space in "123456789"], [seen("red-5", "5")]])
def test_no_tableau(cards):
    with pytest.raises(NoTableauError, match="no Pixies tableau"):
        fit_grid(cards, SIZE_WH)
