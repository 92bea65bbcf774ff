import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies import NoTableauError
from pixies.whole_table.round import Round
from scoring.spaces import POSITION
from tests.helpers import board, dealt_boards
from tests.vision.factories import FROM_ABOVE, asked, decoded, evidence, seen, seen_board
from vision.decode.seats import find_sightings
from vision.decode.tableaux import decode
from vision.decoded import Answers
from vision.pipeline import Shot

BOARD = board("red-1-s3*", "blue-5*", "red-6*", "red-9", facedown="27")


@settings(max_examples=40)
@given(dealt_boards, st.floats(0, 6.3), st.floats(-0.08, 0.08))
def test_any_board_from_any_side(cards, angle, tilt):
    view = FROM_ABOVE @ [[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, tilt, 1]]
    assert decoded(seen_board(cards, view), view).cards == {space: n for n, space in enumerate(cards.contents)}


@pytest.mark.parametrize("pitch", [(0.9, 1.25), (1.05, 0.9), (2.2, 2.6), (1.1, 2.4)], ids=str)
def test_cards_that_overlap_or_lie_far_apart(pitch):
    cards = BOARD.place("left3", "giant-row-red-color").place("top1", "giant-column-blue-validated")
    laid = [
        seen(content, tuple(POSITION[space] * np.divide(pitch, (1.2, 1.55))[::-1]))
        for space, content in cards.contents.items()
    ]
    assert decoded(laid).board.contents == cards.contents


def test_an_empty_row_and_column():
    cards = board("red-3-s4*", "red-9*", facedown="7", top2="giant-column-blue-validated")
    assert decoded(seen_board(cards)).board == cards


def test_a_neighbours_cards_and_a_draw_pile_stay_off_the_board():
    strays = [seen("blue-3-s1", "left1"), seen("facedown", "top2"), seen("facedown", (1, 3))]
    tableau = decoded(seen_board(BOARD) + strays)
    assert tableau.board == BOARD
    assert set(asked(tableau, "card")) == {"top2"}
    assert [(notice.code, set(notice.spaces)) for notice in tableau.warnings] == [("stray_card", {"left1", "top2"})]


def test_a_covered_back_that_was_detected_takes_no_space():
    assert decoded([*seen_board(BOARD), seen("facedown", (1, 0.6), detected=0)]).board == BOARD


def test_tableaux_that_face_each_other_are_all_read_and_the_central_one_comes_first():
    other = board("blue-1-s6*", "red-4*", "red-5*", "red-8", facedown="369", left2="giant-row-red-color")
    opposite = FROM_ABOVE @ [[-1, 0, 6.3], [0, -1, 3], [0, 0, 1]]
    seen_table = evidence(seen_board(other, opposite) + seen_board(BOARD), size_wh=(2400, 1600))
    mine, theirs = sorted(decode(find_sightings(*seen_table)[0]), key=lambda tableau: tableau.board != BOARD)
    assert (mine.board, theirs.board) == (BOARD, other)
    central = Round.of_the_central(Shot(None, *find_sightings(*seen_table)))
    assert "several_tableaux" in [notice.code for notice in central.problems]
    seen_table = evidence(seen_table[0].cards, size_wh=(1700, 1600))
    answered = decode(find_sightings(*seen_table)[0], [Answers(), Answers({"8": "yellow-8-x1"})])
    assert [tableau.board for tableau in answered] == [BOARD, other.place("8", "yellow-8-x1")]


@pytest.mark.parametrize("cards", [[], [seen("other", space) for space in "123456789"], [seen("red-5", "5")]])
def test_no_tableau(cards):
    with pytest.raises(NoTableauError, match="No Pixies cards in play"):
        decoded(cards)
