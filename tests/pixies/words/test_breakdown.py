import re

from hypothesis import given

from pixies.words.breakdown import breakdown, with_each_giant
from scoring.round_score import score
from tests.helpers import board, dealt_boards


@given(dealt_boards)
def test_each_spelt_out_sum_comes_to_its_points(cards):
    lines = with_each_giant(cards, total := score(cards, 2, True))
    assert [line.giant for line in lines if line.part == "giants"] == [*cards.giants]
    for line in (line for line in lines if not line.giant):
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
    assert [lines[part].terms for part in ("validated", "zone", "facedown")] == [
        ["4", "8"],
        ["4 red cards × 3"],
        ["2 cards × 5"],
    ]
    assert (lines["crosses"].terms, lines["crosses"].remark) == (["1"], "(6 cancelled by a Giant)")
    giants = [line for line in with_each_giant(cards, score(cards, 2, True)) if line.giant]
    assert [(line.title, line.remark, line.points) for line in giants] == [
        ("Giant left of row 2", "2 per red card in its row, counts itself", 6),
        ("Giant left of row 3", "cancels the crosses in its row, saves 6 points", 0),
    ]
    assert [f"{line.title[6:]}: {line.points:+} ({line.remark})" for line in giants] == lines["giants"].details
