"""Boards with no evidence, from their answers alone."""

from hypothesis import given
from hypothesis import strategies as st

from pixies import Question
from pixies.play.answering import answer
from pixies.play.derive import derive_written
from pixies.play.facts import Written
from scoring.spaces import SPACES, contents_for
from tests.helpers import board, dealt_boards

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"
BLUE = "giant-column-blue-validated"
PLAYED = board("red-1-s3*", "blue-4*", "red-6*", "red-9", facedown="2378")


def derived(cards, *taps, **more):
    """A tap is a space with its card, or with whether it is validated."""
    facts = [Written(cards.contents, tuple(cards.validated), **more)]

    for space, said in taps:
        facts.append(answer(derive_written("", facts), space, said))
    return derive_written("", facts)


def test_an_answer_closes_its_own_question_only():
    asked = (Question("5", "card", ("red-5", "blue-5")), Question("5", "validated", (True, False)))
    assert derived(board("red-5*"), ("5", "blue-5"), questions=asked).board == board("blue-5*")
    for said, left in (("blue-5", asked[1:]), (False, asked[:1]), ("facedown", ())):
        assert derived(board("red-5*"), ("5", said), questions=asked).questions == left


def test_naming_one_of_two_twins_settles_both():
    asked = (Question("top1", "card", (A, B)), Question("top2", "card", (B, A)))
    for first, second in ((A, B), (B, A)):
        result = derived(board(top1=A, top2=B), ("top1", first), questions=asked, photo="photo")
        assert (result.board, result.questions) == (board(top1=first, top2=second), ())


def test_a_twin_that_is_moved_leaves_its_place_empty():
    result = derived(PLAYED.place("top1", A), ("top3", A))
    assert (result.board, result.questions) == (PLAYED.place("top3", A), ())


def test_a_giant_named_over_another_leaves_a_question_behind():
    result = derived(board(top1=A, top3=BLUE), ("top3", A), photo="photo")
    (question,) = result.questions
    assert (result.board, question.space, question.options[:3]) == (board(top3=A), "top1", ("empty", B, BLUE))


corrections = st.sampled_from(SPACES).flatmap(lambda s: st.tuples(st.just(s), st.sampled_from(contents_for(s))))


@given(dealt_boards, st.lists(corrections, min_size=1, max_size=8))
def test_a_correction_never_drops_another(cards, taps):
    before, after, (space, content) = derived(cards, *taps[:-1]), derived(cards, *taps), taps[-1]
    assert after.board[space] == content
    assert all(after.board[s] == before.board[s] for s in SPACES if s != space and before.board[s] != content)
    assert all(question.options[0] == after.board[question.space] for question in after.questions)
