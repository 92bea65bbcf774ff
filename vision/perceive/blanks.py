"""Finds bands of one flat colour right across a photo: the rest of a file that was cut off, or paint."""

import cv2
import numpy as np

from vision.arrays import Box, Pixels

_STEP = 6
#: A band is flat within this many levels. A camera's noise gives even a plain table more than that.
_FLAT = 3
#: A band is at least this share of the photo's side.
_THINNEST = 0.03
#: A colour that fills more of the rest than this is the table's, in a drawing or under too much light.
_THE_TABLES = 0.08


def blanks_in(pixels: Pixels) -> tuple[Box, ...]:
    height, width = pixels.shape[:2]
    sample = cv2.resize(pixels, None, fx=1 / _STEP, fy=1 / _STEP, interpolation=cv2.INTER_NEAREST)
    across = [(0, top, width, bottom) for top, bottom in _bands(cv2.transpose(sample))]
    return (*across, *((left, 0, right, height) for left, right in _bands(sample)))


def _bands(sample: Pixels) -> list[tuple[int, int]]:
    """Gives the columns at which each band begins and ends."""
    least = sample.min(0)
    is_flat = ((sample.max(0) - least) <= _FLAT).all(1)
    runs = np.flatnonzero(np.diff(is_flat, prepend=False, append=False)).reshape(-1, 2).tolist()

    def is_the_tables(color: Pixels) -> bool:
        rest = sample[:, ~is_flat].astype(np.int16)
        return not rest.size or bool((np.abs(rest - color) <= _FLAT).all(2).mean() > _THE_TABLES)

    return [
        (first * _STEP, end * _STEP)
        for first, end in runs
        if end - first > _THINNEST * len(is_flat) and not is_the_tables(least[(first + end) // 2])
    ]
