import re

from hypothesis import given

from pixies.words.breakdown import breakdown
from scoring.round_score import score
from tests.helpers import board, dealt_boards


@given(dealt_boards)
def test_each_spelt_out_sum_comes_to_its_points(cards):
    lines = breakdown(cards, total := score(cards, 2, True))
    for line in lines:
        terms = [[*map(int, re.findall(r"\d+", term))] for term in line.terms]
        assert sum(numbers[0] * (numbers[1] if numbers[1:] else 1) for numbers in terms) == abs(line.points)
        assert sum(line.shares.values()) == line.points
    assert sum(line.points for line in lines) == total.total


def test_the_sums_speak_of_cards():
    cards = board(
        "red-4*",
        "red-5-x1",
        "blue-9-x6",
        "red-8*",
        facedown="12",
        left3="giant-row-blue-cancel-crosses",
        left2="giant-row-red-color",
    )
    lines = {line.part: line for line in breakdown(cards, score(cards, 2, True))}
    assert [lines[part].terms for part in ("validated", "zone", "facedown", "giants")] == [
        ["4", "8"],
        ["4 red cards × 3"],
        ["2 cards × 5"],
        ["3 cards × 2"],
    ]
    assert (lines["crosses"].terms, lines["crosses"].remark) == (["1"], "(6 cancelled by a Giant)")
