import pytest

from tests.helpers import board
from tests.vision.factories import SINGLE, asked, decoded, dropped, fanned, seen, seen_board

BOARD = board("red-1-s3*", "red-4", "red-5", "red-6", "red-8*", "red-9", facedown="237")
SQUARED = dict.fromkeys(BOARD.validated, SINGLE)


@pytest.mark.parametrize("reach", [0.45, 0.6])
def test_one_lower_card_validates_one_neighbour_only(reach):
    tableau = decoded(seen_board(BOARD, beneath={"4": fanned(12, (reach, 0)), "5": fanned(9, (-reach, 0))}))
    assert tableau.board.validated == {"1", "4", "8"}
    assert tableau.validated["4"] + tableau.validated["5"] == pytest.approx(1, abs=0.05)
    assert asked(tableau, "validated") == {"4": (True, False), "5": (False, True)}


@pytest.mark.parametrize(("answer", "stacks"), [(True, {"4"}), (False, {"5"})])
def test_an_answer_about_a_shared_lower_card_settles_the_neighbour(answer, stacks):
    cards = seen_board(BOARD, beneath={"4": fanned(12, (0.6, 0)), "5": fanned(9, (-0.6, 0))})
    tableau = decoded(cards, validated={"4": answer})
    assert (tableau.board.validated - BOARD.validated, tableau.questions) == (stacks, ())


def test_neighbours_with_a_lower_card_each_are_both_validated():
    tableau = decoded(seen_board(BOARD, beneath={"4": fanned(12, (-0.3, 0)), "5": fanned(9, (-0.2, 0))}))
    assert (tableau.board.validated, tableau.questions) == ({"1", "4", "5", "8"}, ())


@pytest.mark.parametrize("facedown", [0.6, 0.95])
def test_a_sure_stack_is_kept_under_a_card_that_seemed_facedown(facedown):
    doubtful = seen("red-5", "5", kinds={"back": facedown, "numbered": 1 - facedown}, beneath=fanned())
    cards = [*seen_board(BOARD.place("5", "empty")), doubtful]
    first = decoded(cards)
    assert "5" in first.board.validated or "5" in asked(first, "validated")
    answered = decoded(cards, contents={"5": "red-5"})
    assert (answered.board, answered.questions) == (BOARD.validate("5"), ())


def test_a_numbered_card_that_the_photo_did_not_show_is_asked_about():
    assert asked(decoded(seen_board(BOARD), contents={"2": "red-2-s5"}), "validated").keys() == {"2"}


@pytest.mark.parametrize(
    "cards", [BOARD, board("red-1-s3", "red-2-s5", "red-3-s4", "red-4", "red-5", "red-6", "red-9")]
)
def test_with_no_stack_in_sight_every_faceup_card_is_asked_about(cards):
    tableau = decoded(seen_board(cards, beneath=SQUARED))
    assert asked(tableau, "validated") == dict.fromkeys(cards.faceup, (False, True))


def test_the_other_cards_are_still_asked_about_once_a_hidden_stack_is_confirmed():
    tableau = decoded(seen_board(BOARD, beneath=SQUARED), validated={"1": True, "4": False})
    assert (tableau.board.validated, asked(tableau, "validated").keys()) == ({"1"}, set("5689"))


def test_a_player_who_hid_one_stack_may_have_hidden_more():
    cards = seen_board(BOARD, beneath={"1": dropped(), "8": dropped()})
    assert decoded(cards).questions == ()
    assert asked(decoded(cards, validated={"5": True}), "validated").keys() == set("469")


def test_too_few_cards_make_hidden_stacks_likely():
    few = board("red-1-s3*", "red-4", "red-5", "red-6", "red-9", facedown="2")
    assert asked(decoded(seen_board(few)), "validated").keys() == set("4569")


def test_a_faint_sign_counts_for_more_with_a_player_who_drops_cards():
    def odds(habit):
        chance = decoded(seen_board(BOARD, beneath={"1": habit, "8": habit, "5": dropped(0)})).validated["5"]
        return chance / (1 - chance)

    assert odds(dropped()) > 4 * odds(fanned())


def test_when_every_card_seems_dropped_on_another_it_may_be_the_sleeves():
    tableau = decoded(seen_board(BOARD, beneath=dict.fromkeys(BOARD.faceup, dropped(6))))
    assert asked(tableau, "validated").keys() == BOARD.faceup.keys()


def test_a_corrected_card_keeps_what_was_seen_beneath_it():
    tableau = decoded(seen_board(BOARD), contents={"8": "yellow-8-x1", "9": "blue-9-x6"})
    assert (tableau.board.validated, tableau.questions) == (BOARD.validated, ())
