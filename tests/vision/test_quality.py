import numpy as np
import pytest
from PIL import ImageEnhance, ImageFilter, ImageOps

from pixies import PhotoError, recognize
from tests.helpers import SHARED, encoded, needs_shared, sample_image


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


@needs_shared
def test_so_is_a_sepia_photo_of_the_real_cards():
    with pytest.raises(PhotoError, match="colours cannot be told apart"):
        recognize(SHARED / "files" / "sepia.jpg")
