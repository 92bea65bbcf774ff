import re
from dataclasses import replace

import pytest
from hypothesis import given

from scoring.board import Board
from scoring.breakdown import breakdown, points_by_part
from scoring.cards import twin_of
from scoring.round_score import score
from tests.helpers import board, dealt_boards


@given(dealt_boards)
def test_each_spelt_out_sum_comes_to_its_points(cards):
    lines = breakdown(total := score(cards, 2, True))
    assert [line.giants for line in lines if line.part == "giants"] == [(space,) for space in cards.giants]
    for line in (line for line in lines if not line.giants):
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
    lines = {line.part: line for line in breakdown(score(cards, 2, True))}
    assert [lines[part].terms for part in ("validated", "zone", "facedown")] == [
        ["4", "8"],
        ["4 red cards × 3"],
        ["2 cards × 5"],
    ]
    assert (lines["crosses"].terms, lines["crosses"].remark) == (["1"], "(6 cancelled by a Giant)")
    giants = [line for line in breakdown(score(cards, 2, True)) if line.giants]
    assert [(line.title, line.remark, line.points) for line in giants] == [
        ("Giant left of row 2", "2 per red card in its row, counts itself", 6),
        ("Giant left of row 3", "cancels the crosses in its row, saves 6 points", 0),
    ]
    assert [[f"{line.title[6:]}: {line.points:+} ({line.remark})"] for line in giants] == [g.details for g in giants]


@given(dealt_boards)
def test_undecided_twins_have_the_same_breakdown_whichever_is_guessed(cards):
    for space, giant in cards.giants.items():
        if not (twin := twin_of(giant.id)):
            continue
        swapped = {at: giant.id for at, held in cards.contents.items() if held == twin} | {space: twin}
        both = [score(guess, 2, True) for guess in (cards, Board(cards.contents | swapped, cards.validated))]
        if both[0].total == both[1].total:
            first, second = (replace(scored, undecided=tuple(swapped)) for scored in both)
            assert (breakdown(first), str(first)) == (breakdown(second), str(second))
            assert sum(points_by_part(first).values()) == first.total


@pytest.mark.parametrize("guess", ["giant-row-blue-color", "giant-row-blue-cancel-crosses"])
def test_an_undecided_twin_of_a_row_is_counted_with_that_rows_crosses(guess):
    scored = replace(score(board("blue-4", "green-6-x4", "red-5", "green-9-x4", left2=guess)), undecided=("left2",))
    assert str(scored).splitlines() == [
        "  Validated cards    0",
        "  Spirals            0",
        "  Crosses           -4  space 9: -4",
        "  Largest zone       4  2 blue cards × 2, on 4, left2",
        "  Giants             0  left of row 2: +0 (either twin, with the crosses of its row)",
        "  Total              0",
    ]
