"""Takes the colour of the light out of a photo, by the cards' white borders, and checks that colours are left."""

from collections.abc import Sequence

import numpy as np

from scoring.text import Text
from vision.arrays import Floats
from vision.errors import PhotoError
from vision.rectify import Photo, Window

_WINDOW = Window((40, 56), (40, 56))
#: The border and the numeral are this share of a face at least.
_WHITE_SHARE = 0.05
_MAX_CARDS = 16
_MAX_GAIN = 5
_BRIGHTNESS_BANDS = 32
#: The `colorfulness` of a sepia photo is up to 0.012, and that of the dullest rendered scene from 0.037.
_COLORFUL = 0.021
_NO_COLORS = Text(
    "The cards' colours cannot be told apart in this photo; take it in colour, with no filter or tinted light."
)


def white_gains(photo: Photo, outlines_xy: Sequence[Floats]) -> Floats:
    """Gives what to multiply red, green and blue by. Rough outlines will do, the surest first."""
    if not len(outlines_xy):
        return np.ones(3)
    pixels = np.array([photo.crop(xy, _WINDOW).reshape(-1, 3) for xy in outlines_xy[:_MAX_CARDS]], np.float32)
    whites, blacks = np.quantile(pixels[:, ::3], (1 - _WHITE_SHARE, 0.3), axis=1) + 1
    contrast = 1 - blacks.sum(1) / whites.sum(1)
    printed = whites[contrast >= np.median(contrast)]  # a plain sleeve back has no white on it
    white = np.median(printed / printed.max(1, keepdims=True), axis=0)
    return np.asarray(np.minimum(white.max() / white, _MAX_GAIN))


def colorfulness(photo: Photo, outlines_xy: Sequence[Floats]) -> float:
    """Gives how far the cards' colours spread beyond what their brightness explains, as a share of their white.

    In a grey, sepia or other one-ink photo, each brightness has just one hue.
    """
    faces = np.array([photo.crop(xy, _WINDOW)[4:-4, 4:-4] for xy in outlines_xy[:_MAX_CARDS]]) / photo.gains
    pixels = faces.reshape(-1, 3)[::3]
    brightness = pixels.mean(1)
    bands = np.array_split((pixels - brightness[:, None])[np.argsort(brightness)], _BRIGHTNESS_BANDS)
    hues = np.concatenate([band - band.mean(0) for band in bands])
    white = np.median(np.quantile(faces.mean(3), 0.97, (1, 2)))  # the usual card's, as glare may lie on one
    return float(np.linalg.norm(hues, axis=1).mean() / (white + 1))


def check_colors(photo: Photo, outlines_xy: Sequence[Floats]) -> None:
    """Raises `PhotoError`, also under a lamp that all but lacks red, green or blue."""
    if photo.gains.max() >= _MAX_GAIN or colorfulness(photo, outlines_xy) < _COLORFUL:
        raise PhotoError(_NO_COLORS)
