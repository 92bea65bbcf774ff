"""Takes the colour of the light out of a photo, by the cards' white borders."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Floats
from vision.rectify import Photo, Window

_WINDOW = Window((40, 56), (40, 56))
#: The border and the numeral are this share of a face at least.
_WHITE_SHARE = 0.05
_MAX_CARDS = 16
_MAX_GAIN = 5


def white_gains(photo: Photo, outlines_xy: Sequence[Floats]) -> Floats:
    """What to multiply red, green and blue by. Rough outlines will do, the surest first."""
    if not len(outlines_xy):
        return np.ones(3)
    pixels = np.array([photo.crop(xy, _WINDOW).reshape(-1, 3) for xy in outlines_xy[:_MAX_CARDS]], np.float32)
    whites, blacks = np.quantile(pixels[:, ::3], (1 - _WHITE_SHARE, 0.3), axis=1) + 1
    contrast = 1 - blacks.sum(1) / whites.sum(1)
    printed = whites[contrast >= np.median(contrast)]  # a plain sleeve back has no white on it
    white = np.median(printed / printed.max(1, keepdims=True), axis=0)
    return np.asarray(np.minimum(white.max() / white, _MAX_GAIN))
