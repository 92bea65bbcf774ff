"""Holds recognition at the level reached."""

import pytest

from benchmarks.teaching import measure
from pixies import recognize
from tests.helpers import SAMPLE, SHARED, STAND_INS, encoded, needs_shared, sample_image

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
        pytest.param([PHOTOS / "real-light", "--min-exact", 1], id="real light", marks=needs_shared),
        pytest.param(
            [PHOTOS / "dealt", PHOTOS / "real-layouts", *bounds(0.95, 0.02, 0.75, 0.998, 0.99)],
            id="rendered",
            marks=needs_shared,
        ),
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
