import json
from collections import Counter

import pytest
from hypothesis import given

from pixies import PixiesError, board_from_dict, score
from scoring.cards import DECK, GIANTS, twin_of
from scoring.spaces import neighbors
from tests.helpers import ROOT, board, dealt_boards


@pytest.mark.parametrize(
    ("name", "count"), [("base-and-flower-power", 300), ("little-giants", 200), ("real-tables", 15)]
)
def test_every_known_case_in_every_part(name, count):
    cases = [json.loads(line) for line in (ROOT / f"datasets/scores/scores-{name}.jsonl").read_text().splitlines()]
    assert len(cases) == count
    for case in cases:
        assert score(board_from_dict(case["board"]), case["round"], case["flower_power"]).to_dict() == case["score"]


def test_the_deck_has_98_cards_and_four_pairs_of_twins():
    assert Counter(card.set for card in DECK.values()) == {"base": 70, "flower_power": 14, "little_giants": 14}
    assert sum(twin_of(giant) is not None for giant in GIANTS) == 8


def test_only_a_validated_card_gives_its_number():
    assert score(board("red-9*", "blue-5")).validated == 9


def test_symbols_count_validated_or_not_and_the_total_can_be_negative():
    result = score(board("red-1-s3", "blue-9-x6", "green-5-x1"))
    assert (result.spirals, result.crosses, result.total) == (3, 7, -4)


def test_a_spiral_per_color_counts_itself_multis_flowers_and_giants():
    cards = board("blue-4-special", "multi-2", "blue-red-7", "red-9", top3="giant-column-blue-validated")
    assert score(cards).spirals == 4 + 2  # the 7 has two plain spirals


def test_spirals_per_facedown_ignore_covered_cards():
    assert score(board("green-yellow-1", "red-9*", facedown="23")).spirals == 6


def test_a_cross_per_color_counts_cards_and_giants():
    assert score(board("green-yellow-9", "blue-5", left1="giant-row-blue-color")).crosses == 2


@pytest.mark.parametrize(("round_number", "points"), [(1, 6), (2, 9), (3, 12)])
def test_the_zone_pays_more_each_round(round_number, points):
    result = score(board("red-4", "red-5", "multi-2", "red-9"), round_number)
    assert (result.zone, result.zone_color, result.zone_spaces) == (points, "red", ("2", "4", "5"))


def test_diagonals_and_facedown_cards_make_no_zone():
    assert score(board("red-5", "red-9", facedown="68")).zone_size == 0


def test_a_multi_does_not_join_two_colors_into_one_zone():
    assert score(board("red-1-s3", "multi-2", "blue-3-s1")).zone_size == 2


def test_giants_touch_their_line_and_each_other_but_not_round_the_corner():
    giants = {"top1": "giant-column-red-validated", "left1": "giant-row-red-color"}
    assert score(board(**giants)).zone_size == 0
    assert score(board("red-1-s3", top2="giant-column-red-no-spirals", **giants)).zone_size == 4


def test_facedown_cards_pay_only_with_flower_power():
    cards = board("red-9*", facedown="12")
    assert [score(cards, flower_power=setting).facedown for setting in (True, False, None)] == [10, 0, 0]
    assert score(cards.place("5", "green-red-5")).facedown == 10


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        (board("red-1-s3*", "red-4*", "green-7", "red-5*", top1="giant-column-blue-validated"), 6),
        (board("multi-2", "blue-yellow-5", "red-8-x5", top2="giant-column-red-no-spirals"), 8),
        (board("red-1-special", facedown="4", top1="giant-column-red-no-spirals"), 0),
        (board("red-1-s3*", "red-4", facedown="7", top1="giant-column-multi-not-validated"), 3),
        (board("red-4", "red-5", "red-6*", left2="giant-row-multi-not-validated"), 4),
        (board("multi-4", "red-5", "blue-6-s1", left2="giant-row-red-color"), 6),
        (board(left3="giant-row-green-color"), 2),
    ],
    ids=["validated", "no spirals", "special spiral", "column unvalidated", "row unvalidated", "colour", "itself"],
)
def test_giant_effects(cards, points):
    assert score(cards).giants == points


def test_each_cancelling_giant_cancels_its_own_row():
    cards = board("blue-5-x2", "blue-7-x3", "green-yellow-9", "blue-red-2", left3="giant-row-blue-cancel-crosses")
    assert score(cards).crosses == 3
    assert score(cards.place("left2", "giant-row-yellow-cancel-crosses")).crosses == 1


def test_there_is_no_fourth_round():
    with pytest.raises(PixiesError, match="1, 2 or 3"):
        score(board(), 4)


@given(dealt_boards)
def test_the_explanation_adds_up(cards):
    result = score(cards, 2, True)
    assert sum(item.points for item in result.contributions) + result.zone == result.total
    assert all(set(neighbors(space)) & set(result.zone_spaces) for space in result.zone_spaces)


@given(dealt_boards)
def test_the_round_changes_only_the_zone(cards):
    assert score(cards, 3).total - score(cards, 1).total == 2 * score(cards).zone_size
