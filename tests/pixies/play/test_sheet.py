from hypothesis import given
from hypothesis import strategies as st

from pixies import Question
from pixies.play.sheet import Sheet
from scoring.spaces import SPACES, contents_for
from tests.helpers import board, dealt_boards

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
PLAYED = board("red-1-s3*", "blue-4*", "red-6*", "red-9", facedown="2378")


def test_an_answer_closes_its_own_question_only():
    questions = (Question("5", "card", ("red-5", "blue-5")), Question("5", "validated", (True, False)))
    sheet = Sheet(board("red-5*"), questions=questions)
    assert sheet.with_card("5", "blue-5").board == board("blue-5*")
    assert sheet.with_card("5", "blue-5").questions == questions[1:]
    assert sheet.with_validated("5", False).questions == questions[:1]
    assert sheet.with_card("5", "facedown").questions == ()


def test_naming_one_of_two_twins_settles_both():
    sheet = Sheet(board(top1=A, top2=B), questions=(Question("top1", "card", (A, B)), Question("top2", "card", (B, A))))
    assert (sheet.with_card("top1", B).board, sheet.with_card("top1", B).questions) == (board(top1=B, top2=A), ())
    assert (sheet.with_card("top1", A).board, sheet.with_card("top1", A).questions) == (sheet.board, ())


def test_a_twin_that_is_moved_leaves_its_place_empty():
    sheet = Sheet(PLAYED.place("top1", A)).with_card("top3", A)
    assert (sheet.board, sheet.questions) == (PLAYED.place("top3", A), ())


def test_a_giant_named_over_another_leaves_a_question_behind():
    sheet = Sheet(board(top1=A, top3="giant-column-blue-validated"), photo_id="photo").with_card("top3", A)
    assert (sheet.board["top3"], sheet.questions) == (A, (Question("top1", "card", (B, "empty")),))


corrections = st.sampled_from(SPACES).flatmap(lambda s: st.tuples(st.just(s), st.sampled_from(contents_for(s))))


@given(dealt_boards, st.lists(corrections, max_size=12))
def test_a_correction_never_drops_another(cards, steps):
    sheet = Sheet(cards)
    for space, content in steps:
        before, sheet = sheet, sheet.with_card(space, content)
        assert sheet.board[space] == content
        assert all(sheet.board[s] == before.board[s] for s in SPACES if s != space and before.board[s] != content)
        assert all(question.options[0] == sheet.board[question.space] for question in sheet.questions)


def test_hidden_stacks_are_offered_likeliest_first():
    sheet = Sheet(board("red-4", "red-5", "red-6", "red-9"), stack_chances={"4": 0.01, "5": 0.3, "6": 0.2, "9": 0.001})
    assert sheet.likeliest_flips("4569") == ["5", "6", "4", "9"]
    assert sheet.with_validated("5", False).likeliest_flips("4569") == ["6", "4", "9", "5"]
