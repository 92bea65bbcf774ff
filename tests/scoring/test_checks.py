from hypothesis import given

from scoring.checks import check_expansions, check_table, check_tableau
from tests.helpers import board, dealt_boards

FULL = board("red-1-s3*", "red-5", facedown="2346789")


def codes(notices):
    return [notice.code for notice in notices]


@given(dealt_boards)
def test_a_board_played_by_the_rules_gets_no_warning(cards):
    assert check_tableau(cards) == []


def test_fewer_than_nine_cards():
    assert codes(check_tableau(board("red-5*"))) == ["too_few_cards"]


def test_a_facedown_card_needs_a_stack_or_three_giants():
    cards = FULL.validate("1", False)
    assert codes(check_tableau(cards)) == ["facedown_without_validated"]
    for row, color in enumerate(("red", "blue", "green"), 1):
        cards = cards.place(f"left{row}", f"giant-row-{color}-color")
    assert check_tableau(cards) == []


def test_expansions():
    assert codes(check_expansions(FULL, None, True)) == ["flower_power_guessed"]
    assert check_expansions(FULL, False, False) == []
    both = board("green-red-5", left1="giant-row-red-color")
    assert codes(check_expansions(both, False, False)) == ["flower_power_off", "little_giants_off"]


def test_a_card_fewer_points_at_the_unvalidated_cards():
    (notice,) = check_table({"A": FULL, "B": board("red-9*", "red-8*", "red-4", facedown="123567")}, 2)
    assert (notice.code, notice.spaces) == ("fewer_cards", {"A": ("5",)})


def test_the_same_card_points_at_both_players():
    (notice,) = check_table({"A": FULL, "B": FULL.place("1", "red-1-special")}, 2)
    assert (notice.code, notice.spaces) == ("same_card", {"A": ("5",), "B": ("5",)})


def test_somebody_must_be_full_unless_a_board_is_unknown():
    boards = {"A": board("red-5"), "B": board("blue-5")}
    assert codes(check_table(boards, 2)) == ["nobody_full"]
    assert check_table(boards, 3) == []
