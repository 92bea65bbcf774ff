"""Every card near a tableau is accounted for, however carelessly it lies."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.spaces import POSITION
from tests.helpers import board, dealt_boards
from tests.vision.factories import FROM_ABOVE, as_stored, asked, decoded, evidence, seen, seen_board, sighted
from vision.arrays import rotation
from vision.decode.seats import find_sightings
from vision.decode.tableaux import decode
from vision.evidence import Likeness, SeenSpace

BOARD = board("red-1-s3*", "red-3-s4", "blue-5*", "red-6*", "red-8", "red-9", facedown="27")
ROW, COLUMN = "giant-row-red-color", "giant-column-blue-validated"
FROM_AFAR = FROM_ABOVE * [[0.6, 1, 1.1], [1, 0.6, 1.1], [1, 1, 1]]


def turned(card, quarters):
    middle = card.corners_xy.mean(0)
    return replace(card, corners_xy=(card.corners_xy - middle) @ rotation(quarters * np.pi / 2) + middle)


def with_a_card_at(content, at, **answers):
    return decoded([*seen_board(BOARD, FROM_AFAR), seen(content, at, FROM_AFAR)], FROM_AFAR, **answers)


@settings(max_examples=40)
@given(dealt_boards, st.lists(st.integers(0, 3), min_size=15, max_size=15))
def test_the_numbers_say_which_way_is_up(cards, quarters):
    laid = [*map(turned, seen_board(cards), quarters)]
    assert decoded(laid).cards == {space: index for index, space in enumerate(cards.contents)}


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_every_card_turned(quarters):
    assert decoded([turned(card, quarters) for card in seen_board(BOARD)]).board.contents == BOARD.contents


@pytest.mark.parametrize(
    ("cards", "axis", "line"),
    [
        (board("red-1-s3*", "red-3-s4*", "red-8*", facedown="279", left3=ROW, top1=COLUMN), 0, 1),
        (board("red-1-s3*", "red-4*", "red-6*", facedown="379", left1=ROW, top3=COLUMN), 1, 1),
        (board("red-4*", "red-6*", "red-8*", facedown="579", left2=ROW, top1=COLUMN), 0, 0),
        (board("red-3-s4*", "red-6*", "red-8*", facedown="259", left2=ROW, top2=COLUMN), 1, 0),
    ],
)
def test_no_room_was_left_for_an_empty_line(cards, axis, line):
    def closed_up(space):
        return tuple(step - (n == axis and step > line) for n, step in enumerate(POSITION[space]))

    laid = [seen(content, closed_up(space)) for space, content in cards.contents.items()]
    seems_taken = {space: SeenSpace(8) for space, at in POSITION.items() if at[axis] == line and space.isdigit()}
    (tableau,) = decode([as_stored(sighted(laid, spaces=seems_taken))])
    assert (tableau.board.contents, asked(tableau, "card")) == (cards.contents, {})


@pytest.mark.parametrize("out", [0.3, 0.6, 0.9])
def test_a_giant_a_little_way_out_needs_no_question(out):
    for space, giant, at in (("left2", ROW, (1, -1 - out)), ("top3", COLUMN, (-1 - out * 0.8, 2))):
        tableau = with_a_card_at(giant, at)
        assert (tableau.board, tableau.questions) == (BOARD.place(space, giant), ())


@pytest.mark.parametrize(
    ("space", "content", "at"),
    [("left2", ROW, (1, 3)), ("top1", COLUMN, (3.3, 0)), ("left3", ROW, (2, -3))],
)
def test_a_giant_opposite_or_far_out_is_proposed_and_asked_about(space, content, at):
    tableau = with_a_card_at(content, at)
    assert tableau.board == BOARD.place(space, content)
    assert [(question.space, question.options, question.cause) for question in tableau.questions] == [
        (space, (content, "empty"), "astray")
    ]
    for answer in (content, "empty"):
        answered = with_a_card_at(content, at, contents={space: answer})
        assert (answered.board, answered.questions) == (BOARD.place(space, answer), ())


@pytest.mark.parametrize("at", [(-1, -1), (3, 3), (0.5, 3), (-1, 0.5), (1, 0)])
def test_no_giant_near_the_grid_is_dropped_in_silence(at):
    tableau = with_a_card_at(ROW, at)
    assert tableau.board.giants or asked(tableau, "card")


def test_spare_cards_above_the_grid_cost_no_question_and_are_no_player():
    spare = [seen(card, (-1, n - 1)) for n, card in enumerate(("facedown", "blue-4", "green-7", "blue-2-s4"))]
    sightings, _ = find_sightings(*evidence(seen_board(BOARD) + spare))
    tableau = decoded(seen_board(BOARD) + spare)
    assert (len(sightings), tableau.board, tableau.questions) == (1, BOARD, ())


def test_a_neighbours_giant_is_not_taken_for_one_that_lies_opposite():
    other = board("blue-1-s6*", "red-4*", "red-5*", "blue-8-x3", facedown="369", left2=ROW)
    beside = FROM_ABOVE @ [[1, 0, 5], [0, 1, 0], [0, 0, 1]]
    sightings, _ = find_sightings(*evidence(seen_board(BOARD) + seen_board(other, beside), size_wh=(2600, 1600)))
    assert {tableau.board for tableau in decode(sightings, equal_counts=False)} == {BOARD, other}
    assert [sighting.lattice.astray for sighting in sightings] == [[], []]


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_my_deck_overrules_the_photos_colour_only_once_it_was_told_twice(is_confirmed):
    green = "giant-row-green-color"
    red_giant = replace(seen(ROW, "left2"), likeness=(Likeness(green, "picture", 0, is_confirmed),))
    tableau = decoded([*seen_board(BOARD), red_giant])
    questions = [({*question.options}, question.cause) for question in tableau.questions]
    assert questions == ([] if is_confirmed else [({ROW, green}, "disputed")])
    assert tableau.matched == ({"left2": "picture"} if is_confirmed else {})
