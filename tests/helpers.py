import io
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st
from PIL import Image

import pixies
from benchmarks.recorded import recorded
from scoring.board import Board
from scoring.cards import CARDS
from training.generate import make_studio
from training.scenes.deal import deal_board

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
FIXTURES = ROOT / "tests" / "fixtures"
RELEASED_MODELS = FIXTURES / "release-0.1" / "models"
FORMAT_2 = FIXTURES / "release-0.2" / "models"
STAND_INS = ROOT / "datasets" / "stand-ins"
SAMPLE = ROOT / "pixies" / "sample.jpg"
SAMPLE_LABEL = FIXTURES / "sample.json"

needs_shared = pytest.mark.skipif(
    not (SHARED / "photos").is_dir(), reason="needs ../shared, whose images show the publisher's art"
)
dealt_boards = st.integers(0, 10**6).map(lambda seed: deal_board(np.random.default_rng(seed)))


def board(*cards, facedown="", **giants):
    """`board("red-1-s3*", "blue-5", facedown="23", top1=...)`, where * marks a validated card."""
    contents = {str(CARDS[card.rstrip("*")].number): card.rstrip("*") for card in cards}
    validated = [str(CARDS[card[:-1]].number) for card in cards if card.endswith("*")]
    return Board({**contents, **dict.fromkeys(facedown, "facedown"), **giants}, validated)


#: Of the measures of `eval`, those of which more is better, and those of which fewer is. The rest count twins' answers.
_MORE = ("right_in_the_end", "exact", "total_right", "cards", "giants", "refused", "players")
_FEWER = ("taps", "answers", "silently_wrong", "questions", "all_questions")


def assert_no_worse_than_recorded(name, *reports):
    """Processors round the 8-bit networks differently, which may move a count a little."""
    for measure in (*_MORE, *_FEWER):
        count, found = recorded()[name]["found"][measure][0], sum(report[measure]["count"] for report in reports)
        lost = count - found if measure in _MORE else found - count
        assert lost <= max(2, 0.05 * count), f"{measure} was {count}, and is now {found}"


def write_board(path, value):
    path.write_text(json.dumps(pixies.board_to_dict(value)))
    return path


def encoded(image, format="JPEG", **options):
    data = io.BytesIO()
    image.save(data, format, **options)
    return data.getvalue()


def sample_image():
    return Image.open(SAMPLE).convert("RGB")


@cache
def sample_reading():
    return pixies.recognize(SAMPLE, taught=False)


@cache
def photo_bytes(degrees=0):
    """The sample as a player's own photo, which teaches."""
    return encoded(sample_image().rotate(degrees, expand=True), quality=92)


def board_bytes(value):
    return json.dumps(pixies.board_to_dict(value)).encode()


@cache
def table_photo(seed=36):
    """A stand-in table of four, as a JPEG and its boards."""
    studio = make_studio(None, None, for_training=False, long_side=2800)
    scene = replace(studio, subject="table", habits=("fanned",), sleeves=("none",), sharp=True).scene(seed)
    return scene.jpeg, [pixies.board_from_dict(tableau) for tableau in scene.label["tableaux"]]
