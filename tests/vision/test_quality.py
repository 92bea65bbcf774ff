import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter, ImageOps

from pixies import PhotoError, load_board, recognize
from scoring.spaces import GRID_SPACES
from tests.helpers import SAMPLE_LABEL, SHARED, encoded, needs_shared, sample_image
from vision.perceive.blanks import blanks_in


@pytest.mark.parametrize(
    ("spoil", "codes"),
    [
        (lambda image: image, []),
        (lambda image: ImageEnhance.Brightness(image).enhance(0.17), ["dark"]),
        (lambda image: image.filter(ImageFilter.GaussianBlur(5)), ["blurred"]),
        (lambda image: image.crop((0, 0, 1200, 1330)), ["out_of_frame"]),
    ],
    ids=["clean", "dark", "blurred", "cut"],
)
def test_a_poor_photo_gets_advice(spoil, codes):
    assert [warning.code for warning in recognize(encoded(spoil(sample_image()))).warnings] == codes


def cut_off_and_closed(image):
    data = encoded(image, quality=90)
    return data[: len(data) * 2 // 3] + b"\xff\xd9"


def painted_over(image, color, box):
    image.paste(color, box)
    return encoded(image)


@pytest.mark.parametrize(
    "spoil",
    [
        cut_off_and_closed,
        lambda image: painted_over(image, "black", (0, 1050, *image.size)),
        lambda image: painted_over(image, "white", (0, 700, image.width, 1100)),
        lambda image: painted_over(image, "red", (850, 0, *image.size)),
    ],
    ids=["cut off and closed", "black below", "white across", "red on the right"],
)
def test_a_blank_band_is_out_of_the_frame(spoil):
    reading, label = recognize(spoil(sample_image())), load_board(SAMPLE_LABEL)
    lost = {space for space in GRID_SPACES if reading.board[space] != label[space]}
    assert "out_of_frame" in [warning.code for warning in reading.warnings]
    assert {question.space for question in reading.questions if question.cause == "out_of_frame"} >= lost != set()


def test_a_table_of_one_flat_colour_is_no_blank():
    table = Image.new("RGB", (2000, 2400), "sienna")
    table.paste(sample_image(), (400, 400))
    assert blanks_in(np.asarray(table)) == ()


def with_a_sticker(image):
    image = image.convert("RGB")
    image.paste("red", (0, 0, 150, 80))
    return image


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: image.convert("L"),
        lambda image: with_a_sticker(image.convert("L")),
        lambda image: ImageOps.colorize(image.convert("L"), "#201000", "#fff0d0", "#a07040"),
        lambda image: ImageOps.colorize(image.convert("L"), "navy", "white"),
        lambda image: ImageEnhance.Color(image).enhance(0.08),
        lambda image: (np.asarray(image) * (1, 0.04, 0.04)).astype(np.uint8),
        lambda image: (np.asarray(image) * (1, 0.03, 1)).astype(np.uint8),
    ],
    ids=["grey", "grey with a sticker", "sepia", "blueprint", "washed out", "red lamp", "no green"],
)
def test_a_photo_whose_colours_cannot_be_told_apart_is_refused(spoil):
    with pytest.raises(PhotoError, match="colours cannot be told apart"):
        recognize(spoil(sample_image()))


def test_a_dim_photo_with_glare_on_one_card_is_read():
    dim = np.array(ImageEnhance.Color(sample_image()).enhance(0.4)) // 3
    left, top = recognize(sample_image()).spaces["5"].corners_xy.min(0).astype(int)
    dim[top + 100 : top + 250, left + 20 : left + 170] = 255
    assert recognize(dim).board["9"] == load_board(SAMPLE_LABEL)["9"]


@needs_shared
def test_a_sepia_photo_of_the_real_cards_is_refused():
    with pytest.raises(PhotoError, match="colours cannot be told apart"):
        recognize(SHARED / "files" / "sepia.jpg")
