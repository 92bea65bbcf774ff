"""Holds recognition at the level reached."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks import stages, teaching
from benchmarks.image_sets import IMAGE_SETS
from pixies import board_from_dict, recognize
from pixies.measuring.evaluation import compare
from pixies.recognition import load_networks
from tests.helpers import (
    SHARED,
    STAND_INS,
    assert_no_worse_than_recorded,
    encoded,
    needs_shared,
    sample_image,
    sample_reading,
)
from tests.vision.factories import seen
from training.generate import make_studio
from vision.arrays import rectangle
from vision.perceive.printed_places import doubted_if_bare
from vision.rectify import Photo


def bounds(exact, silently_wrong, questions, cards, giants):
    return [
        *("--min-exact", exact, "--max-silently-wrong", silently_wrong, "--max-questions", questions),
        *("--min-cards", cards, "--min-giants", giants),
    ]


#: Bounds on the first reading; then on right in the end, answers without those between twins, and the first total.
HELD = {
    "Reprints, no stack": (["--max-silently-wrong", 0], 1, 9.3, 0.5),
    "Reprints, dropped": (["--max-silently-wrong", 0], 1, 3.3, 0.35),
    "Reprints, fanned": (["--min-exact", 0.89], 1, 1.1, 0.45),
    "Reprints, something unseen": (["--max-silently-wrong", 0], 1, 1.2, 0.1),
    "Crowded": (["--max-silently-wrong", 0], 1, 5.3, 0.07),
    "Habits": (bounds(0.87, 0, 1.2, 0.99, 0.96), 1, 1.2, 0.5),
    "Stand-ins": (bounds(0.9, 0, 0.6, 0.99, 0.98), 1, 0.6, 0.45),
    "Stand-in stacks and sleeves": (bounds(0.5, 0, 3.8, 0.99, 0.95), 0.93, 3.1, 0.55),
    "Real light": (["--min-exact", 1], 1, 9, 1),
    "Flat, fanned": (bounds(0.95, 0, 0.7, 0.998, 0.99), 1, 0.65, 0.66),
    "Traced, fanned": (bounds(0.97, 0, 0.55, 0.99, 0.98), 1, 0.4, 0.67),
    "Traced, dropped": (bounds(0.9, 0, 1.6, 0.99, 0.98), 1, 0.8, 0.72),
    "Traced, sleeved": (bounds(0.83, 0, 2, 0.99, 0.98), 1, 1.35, 0.54),
    "Traced whole tables": (bounds(0.9, 0, 0.8, 0.99, 0.98), 1, 0.3, 0.66),
    "Reported": (["--max-silently-wrong", 0], 1, 4.1, 0.6),
    "Evenings": ([], 1, 1.25, 0.43),
    "Mishaps": (["--max-silently-wrong", 0], 1, 2.5, 0.18),
    "Other borders": ([], 1, 1.2, 0.41),
    "Another print": ([], 1, 2.55, 0.37),
}


def test_every_row_that_is_marked_as_held_is():
    held = {name for name, images in IMAGE_SETS.items() if not (images.scenes or images.decks)}
    assert held == {*HELD, "Other games"}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[needs_shared, pytest.mark.slow] * (not name.startswith("Stand-in"))) for name in HELD],
)
def test_accuracy(cli, name):
    first_reading, right_in_the_end, answers, total_right = HELD[name]
    run = cli("eval", *IMAGE_SETS[name].folders, *first_reading, "--json")
    assert run.status == 0, run.out + run.err
    rates = {name: measure["rate"] for name, measure in run.lines[0]["measures"].items()}
    assert rates["right_in_the_end"] >= right_in_the_end
    assert rates["answers"] - rates["twin_answers"] <= answers
    assert rates["total_right"] >= total_right
    assert_no_worse_than_recorded(name, run.lines[0]["measures"])


@needs_shared
def test_other_games_are_refused(cli):
    assert cli("eval", SHARED / "not-pixies", "--min-refused", 1).status == 0


def test_a_printed_place_shows_the_table_and_a_sleeve_does_not():
    mat = np.full((500, 500, 3), (20, 80, 40), np.uint8)
    corners_xy = rectangle(200, 280, (250, 250))
    cv2.polylines(mat, [corners_xy.astype(np.int32)], True, (240, 240, 240), 5)
    sleeve = cv2.fillConvexPoly(mat.copy(), corners_xy.astype(np.int32), (20, 50, 70))
    card = replace(seen("plain", "1"), corners_xy=corners_xy)
    assert doubted_if_bare(Photo(mat), card).detected < -4
    assert doubted_if_bare(Photo(sleeve), card) is card


@pytest.mark.slow
def test_taught_giants_of_an_unseen_design():
    counts = teaching.played(teaching.drawn(1000, 20))
    assert counts["wrong unasked"] == counts["one named: right"] == 0
    assert counts["both named: right"] >= 0.9 * (counts["both named: right"] + counts["both named: asked"]) > 20


@pytest.mark.parametrize("degrees", [45, 90, 135, 180, 225, 315])
def test_any_way_up(degrees):
    turned = sample_image().rotate(degrees, expand=True, fillcolor="tan")
    assert recognize(encoded(turned)).board == sample_reading().board


def on_a_larger_table(image, size_wh, shrink=1):
    table = Image.new("RGB", size_wh, "sienna")
    table.paste(image.reduce(shrink), (size_wh[0] // 2, 0))
    return table


def under_light(image, gains):
    return Image.fromarray((np.asarray(image) * gains).astype(np.uint8))


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(ImageOps.mirror, id="mirrored"),
        pytest.param(lambda image: ImageOps.mirror(image).rotate(90, expand=True), id="mirrored and turned"),
        pytest.param(lambda image: on_a_larger_table(image, (8000, 1600)), id="panorama"),
        pytest.param(lambda image: on_a_larger_table(image, (4000, 3000), shrink=2), id="far away"),
        pytest.param(lambda image: under_light(image, (0.9, 0.35, 1)), id="purple light"),
        pytest.param(lambda image: under_light(image, (0.4, 1, 0.5)), id="green light"),
    ],
)
def test_an_odd_photo_reads_as_the_plain_one(change):
    assert recognize(encoded(change(sample_image()), quality=92)).board == sample_reading().board


def test_the_rings_of_a_cloth_are_not_taken_for_small_cards():
    ((photo, (label,)),) = teaching.drawn(1042, 1)
    assert recognize(photo).board.faceup == label.faceup


def test_squared_stacks_are_asked_about():
    studio = replace(make_studio(None, None, for_training=False), habits=("squared",))
    for scene in map(studio.scene, range(6)):
        reading = recognize(scene.jpeg)
        outcome = compare(board_from_dict(scene.label), reading.board, reading.questions)
        in_question = {question.space for question in reading.questions}
        assert {wrong.space for wrong in outcome.wrong} <= in_question
        assert not outcome.silently_wrong


def test_corners_and_calibration_on_the_labelled_images():
    found = stages.measure(
        sorted([*STAND_INS.parent.glob("stacks-and-sleeves/301-*.json"), *STAND_INS.glob("300-*.json")])[::2],
        load_networks(None),
    )
    assert np.median(found.refined) < 0.003
    assert np.percentile(found.refined, 90) < 0.012
    assert np.median(found.detected) < 0.04
    doubts, wrong = np.array(found.contents + found.stacks).T
    assert wrong.sum() <= doubts.sum() + 2 * np.sqrt(doubts.sum())
