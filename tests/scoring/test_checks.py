import pytest
from hypothesis import given

from scoring.board import Board
from scoring.checks import check_expansions, check_table, check_tableau
from scoring.spaces import cards_for
from tests.helpers import board, dealt_boards

FULL = board("red-1-s3*", "red-5", facedown="2346789")
ONE_MORE = board("red-9*", "red-8*", "red-4", facedown="123567")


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


def test_of_two_unequal_counts_either_may_be_wrong():
    fewer, more = check_table({"A": FULL, "B": ONE_MORE}, 2)
    assert (fewer.code, fewer.spaces) == ("fewer_cards", {"A": ("5",)})
    assert (more.code, more.spaces) == ("more_cards", {"B": ("8", "9")})


def test_the_odd_one_out_may_have_a_stack_too_many():
    third = board("blue-1-s6*", facedown="23456789")
    assert codes(check_table({"A": FULL, "B": ONE_MORE, "C": third}, 3)) == ["more_cards"]


@pytest.mark.parametrize(
    ("players", "flower_power", "little_giants", "each"),
    [(5, False, False, 14), (6, False, False, 11), (6, True, False, 14), (5, False, True, 16), (6, True, True, 16)],
)
def test_nobody_need_be_full_only_when_this_deck_ran_out(players, flower_power, little_giants, each):
    for count in range(11, 17):
        eight = Board({s: cards_for(s)[0].id for s in "12345678"}, "12345678"[: count - 8])
        notices = check_table(dict.fromkeys("ABCDEF"[:players], eight), players, flower_power, little_giants)
        assert ("nobody_full" in codes(notices)) == (count != each)


def test_the_same_card_points_at_both_players():
    (notice,) = check_table({"A": FULL, "B": FULL.place("1", "red-1-special")}, 2)
    assert (notice.code, notice.spaces) == ("same_card", {"A": ("5",), "B": ("5",)})


def test_somebody_must_be_full_unless_a_board_is_unknown():
    boards = {"A": board("red-5"), "B": board("blue-5")}
    assert codes(check_table(boards, 2)) == ["nobody_full"]
    assert check_table(boards, 3) == []
