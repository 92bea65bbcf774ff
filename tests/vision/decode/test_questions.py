"""Where a doubt becomes worth a tap."""

import pytest

from scoring.spaces import SPACES
from tests.helpers import board
from vision.decode.questions import ask
from vision.decoded import Answers

BOARD = board("red-1-s3*", "blue-5", "red-9", facedown="234678")


def asked(contents=(), validated=()):
    sure = {space: {BOARD[space]: 1.0} for space in SPACES}
    return [(q.space, q.kind) for q in ask(BOARD, sure | dict(contents), dict(validated), {}, Answers())]


@pytest.mark.parametrize(("doubt", "questions"), [(0.0236, []), (0.0246, [("5", "card")])])
def test_a_card_that_may_have_two_more_crosses_is_asked_about_from_2_4_percent(doubt, questions):
    assert asked({"5": {"blue-5": 1 - doubt, "blue-5-x2": doubt}}) == questions


@pytest.mark.parametrize(("space", "doubt"), [("9", 0.026), ("1", 0.037)])
def test_a_stack_is_asked_about_sooner_the_more_it_scores(space, doubt):
    below, above = (abs((space in BOARD.validated) - chance) for chance in (doubt - 0.001, doubt + 0.001))
    assert (asked(validated={space: below}), asked(validated={space: above})) == ([], [(space, "validated")])
