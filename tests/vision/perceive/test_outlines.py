"""Each step that finds or sharpens an outline has a test that fails without it."""

import json

import cv2
import numpy as np
import pytest

from benchmarks.stages import FOUND_WITHIN, corner_error
from pixies import NoTableauError
from pixies.recognition import load_networks
from scoring.cards import CARDS
from tests.helpers import STAND_INS
from tests.vision.factories import seen
from training.scenes.decks import StandInDeck
from training.scenes.finish import Finish
from training.scenes.paint import Painter
from vision.arrays import project, rotation
from vision.load import load_photo
from vision.perceive import detect
from vision.perceive.cards import seeming_tops
from vision.perceive.detect import Outline, detect_cards
from vision.perceive.edges import open_corners, snap_to_pictures
from vision.perceive.refine import refine_outlines
from vision.rectify import CARD_XY, Photo

VIEW = np.array([[200.0, 12, 300], [-8, 195, 300], [0, -0.02, 1]])
CONTENTS = ["red-1-s3", "green-2-s3", "red-3-s4", "red-4", "green-5", "red-6", "green-7", "red-8", "red-9"]
OUTLINES = [
    project(VIEW, CARD_XY @ rotation(0.02 * (n - 4)) + (n % 3 * 1.25, n // 3 * 1.6)) for n in range(len(CONTENTS))
]


def painted(table=(120, 90, 60), outlines=OUTLINES):
    rng, image = np.random.default_rng(0), np.full((1400, 1100, 3), table, np.uint8)
    painter = Painter(Finish(1, 0, 0, 0.05, 0, 0, 0, 0, 0.2, 0.01, np.zeros(2), 0, np.zeros(2), 0, None), 200)
    for content, corners_xy in zip(CONTENTS, outlines, strict=False):
        painter.paint(rng, image, StandInDeck().face(rng, content), corners_xy, False)
    return image


def nudged(pixels):
    return [xy + np.random.default_rng(n).uniform(-pixels, pixels, (4, 2)) for n, xy in enumerate(OUTLINES)]


def errors(found):
    return np.array([np.linalg.norm(xy - true_xy, axis=1).max() for xy, true_xy in zip(found, OUTLINES, strict=True)])


def still(crop):
    """An aligner that moves nothing."""
    return np.array([0.0] * 8 + [9, 0, 0, 0])


def refined(rough, aligner):
    outlines = refine_outlines(Photo(painted()), [Outline(xy, 0.9) for xy in rough], aligner)
    return [outline.corners_xy for outline in outlines]


def test_the_detector_finds_the_cards_of_the_labelled_images():
    for path in sorted(STAND_INS.glob("*.json"))[:6]:
        outlines = detect_cards(Photo(load_photo(path.with_suffix(".jpg"))), load_networks(None).detector)
        for card in json.loads(path.read_bytes())["cards"]:
            if card["space"] and not card["lower"] and card["content"] in CARDS:
                assert corner_error(np.array(card["corners"]), [o.corners_xy for o in outlines]) < FOUND_WITHIN


def test_slices_find_cards_too_small_for_one_look():
    image = np.full((1500, 6000, 3), (120, 90, 60), np.uint8)
    image[400:1100, 4000:4550] = cv2.resize(painted(), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    sure = [o.corners_xy for o in detect_cards(Photo(image), load_networks(None).detector) if o.confidence > 0.6]
    assert len(sure) == len(OUTLINES)
    assert max(corner_error(xy / 2 + (4000, 400), sure) for xy in OUTLINES) < 0.1


@pytest.mark.parametrize("table", [(120, 90, 60), (255, 255, 255)], ids=["wood", "white"])
def test_edges_are_fitted_to_within_a_pixel(table):
    rough = nudged(2.5)
    assert errors(snap_to_pictures(Photo(painted(table)), rough)).max() < 1 < errors(rough).min()


def test_an_outline_with_no_edge_in_sight_stays_where_it_is():
    blank = Photo(np.full((1400, 1100, 3), 200, np.uint8))
    assert errors(snap_to_pictures(blank, OUTLINES)).max() < 0.01


@pytest.mark.parametrize(
    ("offset_xy", "when_beneath"),
    [((0, -1), (False, False)), ((-0.7, 0), (False, True)), ((0.7, 0), (True, False)), ((0.7, -1), (True, False))],
)
def test_of_two_cards_that_overlap_the_edges_show_whose_symbols_are_covered(offset_xy, when_beneath):
    card, neighbor = (project(VIEW, CARD_XY + np.add(xy, (1, 2))) for xy in ((0, 0), offset_xy))
    assert open_corners(Photo(painted(outlines=[card, neighbor])), card) == when_beneath
    assert open_corners(Photo(painted(outlines=[neighbor, card])), card) == (True, True)


def test_refinement_fits_the_edges_after_an_aligner_that_moves_nothing():
    assert errors(refined(nudged(2.5), still)).max() < 1


def test_refinement_mends_a_corner_that_the_aligner_cannot_see():
    rough = [xy.copy() for xy in OUTLINES]
    rough[4][2] += (14, -11)
    assert errors(refined(rough, still)).max() < 1


def test_rough_outlines_that_start_at_any_corner_end_exact_and_upright():
    rough = [np.roll(xy, n, 0) for n, xy in enumerate(nudged(16))]
    assert errors(refined(rough, load_networks(None).aligner)).max() < 1.5


def test_the_half_of_a_lower_card_that_shows_is_not_masked_as_a_neighbour():
    top, unsure = seen("red-5", "5"), {"giant": 0.6, "other": 0.4}
    half, giant = seen("other", (1, 1.6), kinds=unsure, detected=-3), seen("other", "top1", kinds=unsure, detected=0.5)
    assert seeming_tops([top, giant, half]) == [top, giant]


def test_a_cloth_full_of_faint_card_shapes_is_not_refused_as_hundreds_of_cards(monkeypatch):
    def detected(confidence):
        outlines = [detect.Outline(np.zeros((4, 2)), confidence)] * 300
        monkeypatch.setattr(detect, "_second_pass", lambda *_: outlines)
        return detect.detect_cards(None, None, [])

    assert len(detected(0.5)) == 120
    with pytest.raises(NoTableauError, match="more cards than a game"):
        detected(0.9)
