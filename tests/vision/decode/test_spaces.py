"""Spaces on which no card was found."""

import pytest

from tests.helpers import board
from tests.vision.factories import BARE, FROM_ABOVE, GLARE, MUG, asked, decoded, fanned, seen, seen_board, sighted
from vision.decode.tableaux import decode
from vision.decoded import Answers
from vision.evidence import SeenSpace

BOARD = board("red-1-s3*", "blue-4*", "red-8*", facedown="2379")
TEN = board("blue-1-s6*", "yellow-7-s1*", "blue-5*", facedown="2346")
ELEVEN = TEN.place("9", "facedown")


def shifted(right=0, down=0):
    return [[1, 0, right], [0, 1, down], [0, 0, 1]] @ FROM_ABOVE


def causes(tableau):
    return {question.space: question.cause for question in tableau.questions if question.kind == "card"}


def test_bare_table_gets_no_question_even_where_it_passed_for_a_card():
    cards = [*seen_board(BOARD), seen("plain", "5", kinds={"plain": 0.2, "other": 0.8}, detected=-2)]
    assert decoded(cards, spaces={"5": SeenSpace(0)}).board["5"] == "facedown"
    tableau = decoded(cards, spaces={"5": SeenSpace(-13)})
    assert (tableau.board, tableau.questions, tableau.warnings) == (BOARD, (), ())


@pytest.mark.parametrize("space", ["5", "top2", "left3"])
@pytest.mark.parametrize(("look", "cause"), [(MUG, "covered"), (SeenSpace(-8, thing=1), "covered"), (GLARE, "glare")])
def test_a_hidden_space_gets_a_question_that_says_why_and_no_card_is_made_up(space, look, cause):
    tableau = decoded(seen_board(BOARD), spaces={space: look})
    assert (tableau.board, causes(tableau)) == (BOARD, {space: cause})


def test_a_card_in_plain_view_that_the_detector_missed_is_asked_about():
    assert causes(decoded(seen_board(BOARD), spaces={"5": SeenSpace(6)})) == {"5": None}


def test_a_grid_space_out_of_the_frame_is_asked_about():
    view, cards = shifted(right=660), board("red-1-s3*", "blue-4*", "red-5*", "red-8*", facedown="27")
    assert causes(decoded(seen_board(cards, view), view)) == dict.fromkeys("369", "out_of_frame")


def test_a_card_named_on_a_covered_space_is_asked_about_its_stack():
    mug = seen("other", "5", kinds={"other": 0.9, "numbered": 0.1})
    tableau = decoded([*seen_board(BOARD), mug], contents={"5": "red-5"}, spaces={"5": MUG})
    assert [(question.space, question.kind) for question in tableau.questions] == [("5", "validated")]


def test_the_count_says_what_a_mug_hides():
    covered = sighted(seen_board(BOARD), spaces={"5": MUG})
    assert decode([covered], boards=[TEN])[0].questions == ()
    assert "5" in asked(decode([covered], boards=[ELEVEN])[0], "card")
    (named,) = decode([covered], [Answers({"5": "red-5"})], [ELEVEN])
    assert (named.board, named.questions) == (BOARD.place("5", "red-5"), ())


def test_a_giants_place_out_of_the_frame_is_asked_about_only_when_something_suggests_one():
    view, tops = shifted(down=-400), dict.fromkeys(("top1", "top2", "top3"), "out_of_frame")
    cut = sighted(seen_board(BOARD, view), view)
    assert decode([cut])[0].questions == decode([cut], boards=[TEN])[0].questions == ()
    assert {q.space: q.cause for q in decode([cut], boards=[ELEVEN])[0].unseen if q.kind == "card"} == tops
    sliver = decoded(seen_board(BOARD, view), view, spaces={"top2": SeenSpace(4), "top1": BARE})
    assert causes(sliver) == {"top2": "out_of_frame"}


def test_symbols_under_a_thing_are_asked_about():
    card = seen("blue-5", "5", beneath=fanned(), symbols_hidden=(0, 0.9))
    assert "blue-5-x2" in asked(decoded([*seen_board(BOARD), card]), "card")["5"]


@pytest.mark.parametrize(("look", "space"), [("plain", "5"), ("giant-column-blue-validated", "top2")])
def test_a_thing_that_passes_for_a_card_is_asked_about(look, space):
    tableau = decoded([*seen_board(BOARD), seen(look, space)], spaces={space: SeenSpace(7, thing=0.6)})
    assert (causes(tableau), tableau.warnings) == ({space: "covered"}, ())
