import pytest
from PIL import ImageEnhance, ImageFilter

from pixies import recognize
from tests.helpers import encoded, sample_image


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
