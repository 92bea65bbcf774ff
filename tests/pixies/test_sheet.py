import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pixies import Question, Reading
from pixies.play.sheet import Sheet
from pixies.storage.sheet_json import sheet_from_json, sheet_to_json
from scoring.cards import CARDS, DECK
from scoring.spaces import SPACES, contents_for
from tests.helpers import board, dealt_boards
from tests.vision.factories import decoded, evidence, fanned, seen, seen_board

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


def photographed(cards):
    tableau = decoded(cards)
    return Sheet().with_reading(Reading(tableau.board, tableau.questions, (), {}, None, evidence(cards)), "photo")


@pytest.mark.parametrize("start", [Sheet, lambda cards: photographed(seen_board(cards))], ids=["by hand", "photo"])
def test_a_giant_that_is_moved_leaves_its_place_empty(start):
    sheet = start(PLAYED.place("top1", A)).with_card("top3", A)
    assert (sheet.board, sheet.questions) == (PLAYED.place("top3", A), ())


def test_a_giant_named_over_another_leaves_a_question_behind():
    sheet = Sheet(board(top1=A, top3="giant-column-blue-validated")).with_card("top3", A)
    assert (sheet.board["top3"], sheet.questions) == (A, (Question("top1", "card", (B, "empty")),))


def test_picking_the_numbered_card_keeps_its_stack_even_after_a_reload():
    doubtful = seen("red-5", "5", looks={"back": 0.9999, "numbered": 0.0001}, beneath=fanned())
    sheet = sheet_from_json(sheet_to_json(photographed([*seen_board(PLAYED), doubtful])))
    assert sheet.board["5"] == "facedown"
    assert "validated" not in [question.kind for question in sheet.questions]
    answered = sheet.with_card("5", "red-5")
    assert (answered.board, answered.questions) == (PLAYED.place("5", "red-5").validate("5"), ())


@settings(max_examples=30)
@given(dealt_boards, st.data())
def test_what_a_player_said_stands_whatever_the_photo_showed(cards, data):
    sheet, said = photographed(seen_board(cards)), {}
    for space, content in data.draw(st.lists(corrections, max_size=6)):
        sheet = sheet.with_card(space, content)
        said = {s: c for s, c in said.items() if c != content or c not in DECK} | {space: content}
        if content in CARDS:
            sheet = sheet.with_validated(space, validated := data.draw(st.booleans()))
            assert (space in sheet.board.validated) == validated
        assert {space: sheet.board[space] for space in said} == said
        assert not said.keys() & {question.space for question in sheet.questions}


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
    assert sheet.likeliest_stacks(tuple("4569")) == ["5", "6", "4"]
    assert sheet.with_validated("5", False).likeliest_stacks(tuple("4569")) == ["6", "4", "9"]
