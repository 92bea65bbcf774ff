from itertools import combinations

import pytest

from scoring.spaces import SPACES
from tests.helpers import board
from tests.vision.factories import SINGLE, asked, dropped, fanned, seen, seen_board, sighted
from vision.decode.questions import TAP, ask
from vision.decode.tableaux import decode
from vision.decoded import Answers

MINE = board("red-1-s3*", "red-4", "red-5*", "red-8*", facedown="23679")
THEIRS = board("blue-1-s6*", "blue-4*", "blue-5*", facedown="236789")
THIRD = board("yellow-1-s4*", "yellow-7-s1*", "yellow-8-x1*", facedown="234569")


def mine(**beneath):
    stacks = {"1": dropped(), "5": dropped(), "8": dropped()} | {
        name[-1]: seen_under for name, seen_under in beneath.items()
    }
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


def test_with_the_count_known_the_last_card_is_never_asked_about():
    cards = board("red-1-s3*", "red-4", "red-5*", "red-6", "red-8", "red-9*", facedown="237")
    squared = sighted(seen_board(cards, beneath=dict.fromkeys(cards.validated, SINGLE)))
    for spaces in combinations(cards.faceup, len(cards.faceup) - 1):
        (tableau,) = decode([squared], [Answers({}, {space: space in cards.validated for space in spaces})], [THEIRS])
        assert (tableau.board, tableau.questions) == (cards, ())


def test_a_twin_is_named_by_elimination_and_that_question_comes_first():
    twins = "giant-column-red-validated", "giant-column-red-no-spirals"
    others = [seen("giant-row-blue-color", "left1"), seen("giant-row-red-color", "left1")]
    seats = [
        sighted([*seen_board(cards), seen(twins[0], "top3"), other])
        for cards, other in zip((MINE, THEIRS), others, strict=True)
    ]
    first, second = decode(seats)
    assert [question.space for question in first.questions] == ["top3", "left1"]
    assert first.questions[0].worth == second.questions[0].worth
    first, second = decode(seats, [Answers({"top3": twins[1]}), Answers()])
    assert (second.board["top3"], second.questions) == (twins[0], ())


@pytest.mark.parametrize(("shared", "settled"), [([], True), (["red-1-s3"], True), (["red-1-s3", "red-4"], False)])
def test_a_board_that_shares_two_cards_is_of_another_round_and_settles_nothing(shared, settled):
    doubtful = sighted([*seen_board(MINE.place("5", "empty")), seen("red-5", "5", rival="blue-5", beneath=fanned())])
    (tableau,) = decode([doubtful], boards=[board("blue-5", *shared)])
    assert ("5" not in asked(tableau, "card")) == settled


def test_the_same_doubt_is_asked_about_only_where_enough_points_hang_on_it():
    def is_asked(card, doubt):
        cards, space = board(card), card.split("-")[1]
        contents = {at: {cards[at]: 1.0} for at in SPACES}
        return bool(ask(cards, contents, {space: doubt}, {}, Answers()))

    doubt = TAP / 23
    assert [is_asked("red-9", doubt), is_asked("red-1-s3", doubt), is_asked("red-1-s3", 2 * doubt)] == [1, 0, 1]
