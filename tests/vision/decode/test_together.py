from tests.helpers import board
from tests.vision.factories import SINGLE, asked, dropped, fanned, seen, seen_board, sighted
from vision.decode.contents import Answers
from vision.decode.tableaux import decode

MINE = board("red-1-s3*", "red-4", "red-5*", "red-8*", facedown="23679")
THEIRS = board("blue-1-s6*", "blue-4*", "blue-5*", facedown="236789")
THIRD = board("yellow-1-s4*", "yellow-7-s1*", "yellow-8-x1*", facedown="234569")


def mine(**beneath):
    stacks = {"1": dropped(), "5": dropped(), "8": dropped()} | {name[-1]: own for name, own in beneath.items()}
    return sighted(seen_board(MINE, beneath=stacks))


def test_equal_counts_find_a_faint_stack():
    (alone,) = decode([mine(under5=dropped(-2.5))])
    assert (alone.board, "5" in asked(alone, "validated")) == (MINE.validate("5", False), True)
    (together,) = decode([mine(under5=dropped(-2.5))], boards=[THEIRS, THIRD])
    assert (together.board, together.alone) == (MINE, alone.board)


def test_equal_counts_take_away_a_stack_too_many():
    assert "4" in decode([mine(under4=dropped(3))])[0].board.validated
    (together,) = decode([mine(under4=dropped(3))], boards=[THEIRS, THIRD])
    assert together.board == MINE


def test_a_sure_reading_stands_as_a_misplay():
    cards = MINE.validate("4")
    sighting = sighted(seen_board(cards, beneath=dict.fromkeys(cards.validated, fanned(20))))
    assert decode([sighting], boards=[THEIRS])[0].board == cards


def test_an_answer_is_never_overruled():
    (together,) = decode([mine()], [Answers({}, {"5": False, "4": False})], [THEIRS, THIRD])
    assert together.board.validated == {"1", "8"}


def test_squared_stacks_are_settled_where_the_count_leaves_one_way():
    squared = sighted(seen_board(THEIRS, beneath=dict.fromkeys(THEIRS.validated, SINGLE)))
    assert decode([squared, mine(), sighted(seen_board(THIRD))])[0].board == THEIRS


def test_each_card_exists_once():
    doubtful = seen("blue-5", "5", rival="red-5", beneath=fanned())
    sighting = sighted([*seen_board(MINE.place("5", "empty")), doubtful])
    assert "5" in asked(decode([sighting])[0], "card")
    together, _ = decode([sighting, sighted(seen_board(THEIRS))])
    assert (together.board, together.questions) == (MINE, ())
