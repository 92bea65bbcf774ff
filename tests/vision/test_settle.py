from pixies import Question
from tests.helpers import board
from tests.vision.factories import FROM_ABOVE, SIZE_WH, seen, seen_board
from vision.grid import fit_grid
from vision.settle import settle

BOARD = board("red-1-s3*", "blue-4", "red-6", "red-9", facedown="2378")
SURE = {"1": 12, "4": -12, "5": -12, "6": -11, "9": -10}
TWINS = ("giant-column-red-validated", "giant-column-red-no-spirals")


def settled(*extra, stacks=(), taught=()):
    return settle(fit_grid([*seen_board(BOARD), *extra], SIZE_WH), {**SURE, **dict(stacks)}, dict(taught))


def test_a_sure_reading_asks_nothing():
    assert (settled().board, settled().questions) == (BOARD, ())


def test_doubt_becomes_questions_with_the_likeliest_first():
    result = settled(seen("red-5-x1", "5", rival="red-5"), stacks={"5": 1})
    assert result.questions == (Question("5", "card", ("red-5-x1", "red-5")), Question("5", "validated", (True, False)))
    assert (result.board["5"], result.board.validated) == ("red-5-x1", {"1", "5"})


def test_the_space_rules_out_cards_of_another_number():
    result = settled(seen("red-8", "5", rival="red-5"))
    assert result.board["5"] == "red-5"


def test_a_card_on_the_wrong_space_is_asked_about():
    assert [question.space for question in settled(seen("red-8", "5")).questions] == ["5"]


def test_place_and_color_name_a_giant_or_its_twins():
    result = settled(seen("giant-row-red-color", "left1"), seen(TWINS[1], "top1"))
    assert result.board["left1"] == "giant-row-red-color"
    assert result.questions == (Question("top1", "card", TWINS),)


def test_two_twins_never_get_the_same_id():
    result = settled(seen(TWINS[0], "top1"), seen(TWINS[0], "top2"))
    assert {result.board["top1"], result.board["top2"]} == set(TWINS)
    assert [question.options[0] for question in result.questions] == [result.board["top1"], result.board["top2"]]


def test_a_taught_twin_needs_no_question():
    result = settled(seen(TWINS[0], "top1"), taught={"top1": TWINS[1]})
    assert (result.board["top1"], result.questions) == (TWINS[1], ())


def test_an_unknown_face_in_a_giants_place_is_a_giant_with_a_question():
    result = settled(seen("other", "left2"))
    assert "left2" in result.board.giants
    assert "empty" in result.questions[0].options


def test_a_board_that_the_rules_forbid_asks_about_the_likeliest_stacks():
    result = settled(stacks={"1": -9})
    assert [(question.space, question.kind) for question in result.questions] == [
        ("1", "validated"),
        ("9", "validated"),
    ]


def test_a_giant_halfway_between_two_columns_is_asked_about_on_both():
    result = settled(seen("giant-column-blue-validated", (-1, 1.42)))
    assert [(question.space, question.options[:2]) for question in result.questions] == [
        ("top2", ("giant-column-blue-validated", "empty")),
        ("top3", ("empty", "giant-column-blue-validated")),
    ]


def test_symbols_beyond_the_frame_are_asked_about():
    shifted = [[1, 0, -560], [0, 1, 0], [0, 0, 1]] @ FROM_ABOVE
    questions = settle(fit_grid(seen_board(BOARD, shifted), SIZE_WH), SURE, {}).questions
    assert {question.space: set(question.options) for question in questions} == {
        "1": {"red-1-s3", "red-1-special"},
        "4": {"blue-4", "blue-4-s1", "blue-4-special"},
    }
