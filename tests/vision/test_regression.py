"""Holds recognition at the level reached."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageOps

from benchmarks import stages
from benchmarks.teaching import measure
from pixies import board_from_dict, recognize
from pixies.measuring.evaluation import compare
from pixies.recognition import load_networks
from tests.helpers import SAMPLE, SHARED, STAND_INS, encoded, needs_shared, sample_image
from training.generate import make_studio

PHOTOS = SHARED / "photos"


def bounds(exact, silently_wrong, questions, cards, giants):
    return [
        *("--min-exact", exact, "--max-silently-wrong", silently_wrong, "--max-questions", questions),
        *("--min-cards", cards, "--min-giants", giants),
    ]


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param([STAND_INS, *bounds(0.9, 0, 0.6, 0.99, 0.98)], id="stand-ins"),
        pytest.param([STAND_INS.with_name("stacks-and-sleeves"), *bounds(0.5, 0.07, 3.8, 0.99, 0.95)], id="sleeves"),
        pytest.param([PHOTOS / "real-light", "--min-exact", 1], id="real light", marks=needs_shared),
        pytest.param(
            [PHOTOS / "dealt", PHOTOS / "real-layouts", *bounds(0.95, 0.013, 0.7, 0.998, 0.99)],
            id="rendered",
            marks=needs_shared,
        ),
        *(
            pytest.param([PHOTOS / "traced" / name, *bounds(*limits, 0.99, 0.98)], id=name, marks=needs_shared)
            for name, limits in (("fanned", (0.97, 0, 0.55)), ("dropped", (0.9, 0.02, 1.6)), ("sleeved", (0.83, 0, 2)))
        ),
        pytest.param([PHOTOS / "traced/tables", *bounds(0.9, 0.02, 0.8, 0.99, 0.98)], id="tables", marks=needs_shared),
        pytest.param([PHOTOS / "reported", "--max-silently-wrong", 0], id="reported", marks=needs_shared),
        pytest.param([SHARED / "not-pixies", "--min-refused", 1], id="other games", marks=needs_shared),
    ],
)
def test_accuracy(cli, arguments):
    run = cli("eval", *arguments)
    assert run.status == 0, run.out + run.err


def test_taught_giants_of_an_unseen_design():
    counts = measure(30)
    assert counts["taught: good"] >= 0.95 * counts["taught"] > 50
    assert counts["untaught twin: good"] == counts["untaught twin"] > 20


@pytest.mark.parametrize("degrees", [45, 90, 135, 180, 225, 315])
def test_any_way_up(degrees):
    turned = sample_image().rotate(degrees, expand=True, fillcolor="tan")
    assert recognize(encoded(turned)).board == recognize(SAMPLE).board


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
    assert recognize(encoded(change(sample_image()), quality=92)).board == recognize(SAMPLE).board


def test_squared_stacks_are_asked_about():
    studio = replace(make_studio(None, None, for_training=False), habits=("squared",))
    for scene in map(studio.scene, range(6)):
        reading = recognize(scene.jpeg)
        assert not compare(board_from_dict(scene.label), reading.board, reading.questions).silently_wrong


def test_corners_and_calibration_on_the_labelled_images():
    found = stages.measure(sorted(STAND_INS.parent.glob("*/*.json"))[::2], load_networks(None))
    assert np.median(found.refined) < 0.003
    assert np.percentile(found.refined, 90) < 0.012 < np.median(found.detected)
    doubts, wrong = np.array(found.contents + found.stacks).T
    assert wrong.sum() <= doubts.sum() + 2 * np.sqrt(doubts.sum())
