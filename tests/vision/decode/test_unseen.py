"""What no camera sees keeps a total provisional, unless the round vouches for it."""

from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import board
from tests.vision.factories import FROM_ABOVE, SINGLE, as_stored, seen_board, sighted
from vision.decode.retakes import joined
from vision.decode.tableaux import decode
from vision.decoded import Answers

MINE = board("red-1-s3*", "red-4*", "red-5", "red-9", facedown="23678")
AS_MANY = board("blue-1-s6*", "blue-5*", facedown="2346789")
ONE_MORE = board("green-1-s5*", "green-2-s3*", "green-6-x1*", facedown="345789")
TOP_CUT_OFF = FROM_ABOVE + np.array([[0, 0, 0], [0, 0, -400], [0, 0, 0]])


def unseen(sighting, *boards, answers=None, equal_counts=True):
    (tableau,) = decode([sighting], [answers or Answers()], boards, equal_counts)
    assert not {(q.space, q.kind) for q in tableau.unseen} & {(q.space, q.kind) for q in tableau.questions}
    return {question.space: question.options[0] for question in tableau.unseen}


def test_each_faceup_card_with_no_lower_card_showing_is_unseen_until_it_is_answered():
    mine = sighted(seen_board(MINE))
    assert unseen(mine) == {"5": False, "9": False}
    assert unseen(mine, answers=Answers({}, {"9": False})) == {"5": False}
    assert unseen(mine, answers=Answers({"2": "red-2-s5"}, {"2": False, "5": False, "9": False})) == {}


def test_a_giants_place_out_of_the_frame_is_unseen_until_a_photo_shows_it():
    cut = sighted(seen_board(MINE, TOP_CUT_OFF), TOP_CUT_OFF)
    assert unseen(cut) == {"5": False, "9": False} | dict.fromkeys(("top1", "top2", "top3"), "empty")
    assert unseen(joined(cut, sighted(seen_board(MINE)))) == {"5": False, "9": False}
    assert unseen(cut, AS_MANY) == {}


@pytest.mark.parametrize(
    ("others", "vouch"),
    [
        ([AS_MANY], True),
        ([AS_MANY, board("yellow-1-s4*", facedown="23456789")], True),
        ([AS_MANY, ONE_MORE], False),
        ([board(facedown="123456789", top1="giant-column-blue-validated", left1="giant-row-red-color")], False),
        ([MINE], False),
    ],
    ids=["as many", "another has fewer", "another has more", "no stack shows there", "the same tableau"],
)
def test_which_rounds_vouch(others, vouch):
    (tableau,) = decode([sighted(seen_board(MINE))], boards=others)
    assert (not tableau.unseen and not tableau.questions) == vouch


def test_after_a_misplay_those_who_agree_still_vouch():
    assert unseen(sighted(seen_board(MINE)), AS_MANY, ONE_MORE, equal_counts=False) == {}


def test_a_hidden_stack_among_visible_ones_is_never_final_in_a_round():
    hiding = sighted(seen_board(MINE, beneath={"4": SINGLE}))
    mine, theirs = decode([hiding, sighted(seen_board(AS_MANY))])
    assert "4" in [question.space for question in mine.questions + mine.unseen]
    assert theirs.board == AS_MANY


def test_evidence_that_an_earlier_release_stored_wants_no_look():
    sighting = sighted(seen_board(MINE))
    assert unseen(as_stored(sighting))
    assert unseen(as_stored(replace(sighting, wants_a_look=False))) == {}
