"""Tells a plain sleeve back from an empty space, which other cards can frame into the shape of a card."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.rectify import Photo, Window, outline_mask

_WINDOW = Window((56, 64), (20, 28))
_FACE = np.s_[21:43, 21:35]
#: Borders, rims and lower cards lie within so many of the window's pixels of a card.
_HALO = np.ones((5, 5), np.uint8)


def like_table(photo: Photo, corners_xy: Floats, cards_xy: Iterable[Floats]) -> float:
    """From 0 to 1, how far the colours inside an outline are those of the table round it."""
    crop = cv2.cvtColor(photo.crop(corners_xy, _WINDOW), cv2.COLOR_RGB2YCrCb)
    table = cv2.dilate(outline_mask(_WINDOW, corners_xy, [corners_xy, *cards_xy]), _HALO) == 0
    return round(float(np.minimum(_colors(crop[_FACE].reshape(-1, 3)), _colors(crop[table])).sum()), 2)


def _colors(pixels: Pixels) -> Floats:
    """A soft histogram, coarse in brightness, since shadows and gloss change that most."""
    light, red, blue = (pixels // (32, 6, 6)).T
    counts = np.bincount((red * 43 + blue) * 8 + light, minlength=43 * 43 * 8).reshape(43, 43, 8).astype(np.float32)
    counts = cv2.GaussianBlur(counts, (3, 3), 0) @ (np.eye(8, dtype=np.float32) + np.eye(8, k=1, dtype=np.float32))
    return np.asarray(counts / max(counts.sum(), 1))
