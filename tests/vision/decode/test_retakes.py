import numpy as np
import pytest

from tests.helpers import board
from tests.vision.factories import FROM_ABOVE, MUG, SINGLE, as_stored, asked, dropped, fanned, seen, seen_board, sighted
from vision.decode.retakes import agreed_contents, joined
from vision.decode.tableaux import decode
from vision.decoded import Answers
from vision.evidence import SeenSpace

BOARD = board("red-1-s3*", "blue-4*", "red-5*", "red-6", "red-9", facedown="2378")


def without(space, *extra):
    return sighted([*seen_board(BOARD.place(space, "empty")), *extra], spaces={} if extra else {space: MUG})


def both(first, second):
    return decode([joined(first, second)])[0]


def test_each_photo_shows_what_a_mug_hides_in_the_other():
    tableau = both(without("5"), without("9"))
    assert (tableau.board, tableau.questions) == (BOARD, ())


@pytest.mark.parametrize("order", [1, -1])
def test_a_closer_photo_settles_the_doubts_of_the_other(order):
    far = without("5", seen("red-5-x1", "5", rival="red-5", beneath=fanned(0)))
    tableau = both(*(far, sighted(seen_board(BOARD)))[::order])
    assert (tableau.board, tableau.questions) == (BOARD, ())


def test_one_photo_alone_is_taken_at_its_word():
    chances = sighted(seen_board(BOARD)).weigh(Answers()).chances
    assert agreed_contents([chances], [np.zeros(len(chances))]) == pytest.approx(chances)


def test_the_same_photo_twice_is_no_surer():
    far = without("5", seen("red-5-x1", "5", rival="red-5", beneath=fanned(2)))
    once, twice = decode([far])[0], both(far, far)
    assert (twice.questions, twice.validated) == (once.questions, pytest.approx(once.validated, abs=1e-3))


def test_a_lower_card_that_was_pulled_out_for_the_second_photo_counts():
    squared = sighted(seen_board(BOARD, beneath=dict.fromkeys(BOARD.validated, SINGLE)))
    assert both(sighted(seen_board(BOARD)), squared).board == BOARD


def test_photos_that_disagree_get_a_question():
    first, second = (sighted(seen_board(BOARD, beneath={"6": dropped(logit), "1": dropped()})) for logit in (4, -4))
    assert asked(both(first, second), "validated").keys() == {"6"}


def test_both_photos_are_stored():
    sighting = joined(without("5"), without("9"))
    assert decode([as_stored(sighting)]) == decode([sighting])


@pytest.mark.parametrize("first_cut", [0, 180])
@pytest.mark.parametrize("then_cut", [0, 150, 400])
def test_a_giant_that_a_later_photo_leaves_out_stays(first_cut, then_cut):
    def photo(cards, cut):
        view = FROM_ABOVE - np.array([[0, 0, 0], [0, 0, cut], [0, 0, 0]])
        return sighted(seen_board(cards, view), view, {} if cards is not BOARD else {"top2": SeenSpace(-12)})

    tableau = both(photo(BOARD, then_cut), photo(BOARD.place("top2", "giant-column-red-validated"), first_cut))
    assert tableau.board.giants.keys() == {"top2"}
