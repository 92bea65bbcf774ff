from pixies import Question, score
from pixies.measuring.evaluation import compare
from tests.helpers import board

A, B = "giant-column-red-validated", "giant-column-red-no-spirals"


def test_a_twin_is_right_only_when_a_question_offers_the_true_one():
    asked = compare(board(top1=A), board(top1=B), [Question("top1", "card", (B, A))])
    assert (asked.exact, asked.questions, asked.giants_right_by_question) == (True, 0, 1)
    unasked = compare(board(top1=A), board(top1=B))
    assert (unasked.exact, unasked.silently_wrong, unasked.giants_right) == (False, True, 1)


def test_a_wrong_space_is_silent_unless_each_of_its_errors_is_asked():
    card, stack = Question("5", "card", ("blue-5", "red-5")), Question("5", "validated", (False, True))
    outcomes = [compare(board("red-5*"), board("blue-5"), questions) for questions in ([card], [stack], [card, stack])]
    assert [outcome.silently_wrong for outcome in outcomes] == [True, True, False]
    assert not any(outcome.exact or outcome.cards_right for outcome in outcomes)


def test_a_question_covers_its_space_whatever_it_offers():
    hidden = [Question("top1", "card", ("empty", B))]
    assert not compare(board(top1="giant-column-blue-validated"), board(), hidden).silently_wrong
    assert compare(board(top2=A), board(), hidden).silently_wrong


def test_the_look_covers_every_tick_and_the_places_out_of_the_frame_but_no_card():
    unseen = [Question("4", "validated", (False, True)), Question("top1", "card", ("empty",))]
    read = board("red-4", "red-5*")
    labels = [board("red-4*", "red-5", top1=A), board("blue-4", "red-5*"), board("red-4", "red-5*", top2=A)]
    assert [compare(label, read, unseen=unseen).silently_wrong for label in labels] == [False, True, True]


def test_a_question_between_twins_that_is_not_asked_covers_no_other_giant():
    moot = [Question("top1", "card", (B, A))]
    assert compare(board(top1=A), board(top1=B), moot=moot).exact
    assert compare(board(top1="giant-column-blue-validated"), board(top1=B), moot=moot).silently_wrong


def test_a_refused_tableau_is_silently_wrong():
    assert compare(board("red-5"), None).silently_wrong


def test_the_strict_measures_excuse_no_twin():
    asked = compare(board("red-4*", top1=A), board("red-4*", top1=B), [Question("top1", "card", (B, A))])
    assert (asked.exact, asked.total_right, asked.questions, asked.all_questions) == (True, False, 0, 1)
    assert compare(board("red-4*", top1=A), board("red-4*", top1=A)).total_right
    assert not compare(board(), None).total_right


def test_the_total_is_judged_with_the_labels_flower_power():
    # With the label's Flower Power both give 5 for the facedown card, though the reading shows none of its cards.
    label, read = board("blue-red-7", facedown="9"), board("yellow-7-s1", "red-2-s5", "green-9-x4", facedown="5")
    assert score(label).total == score(read, 1, True).total != score(read).total
    assert compare(label, read).total_right
