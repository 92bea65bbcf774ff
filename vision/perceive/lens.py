"""A view of a card's surroundings that magnifies its edge and squeezes the rest.

A dropped stack shows within a few millimetres of the edge, and a fanned one up to half a card away.
"""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from vision.arrays import Floats, Pixels
from vision.rectify import Photo, Window, outline_mask

LENS_WINDOW = Window((320, 384), (160, 224))
#: In the window's pixels from the card's outline: a line that is white whatever the border's width.
_ON_BORDER = 6
#: The level which that line is brought to.
_WHITE = 190


class Lens:
    """Says how many of the window's pixels make one of the view's, from the card's middle outwards."""

    def __init__(self, across: tuple[int, ...], down: tuple[int, ...], edge: tuple[int, ...]) -> None:
        self._columns, self._rows = (
            np.cumsum((0, *(middle + edge)[::-1], *middle, *edge)) for middle in (across, down)
        )
        self._shares = 1 / np.outer(np.diff(self._rows), np.diff(self._columns)).astype(np.float32)[..., None]
        self._border = int(np.searchsorted(self._columns, LENS_WINDOW.corners_xy[0, 0] + _ON_BORDER)) - 1
        self.side = len(self._rows) - 1

    def squeezed(self, window: Pixels) -> Floats:
        """Gives the mean under each pixel of the view, from H×W×C levels of `LENS_WINDOW`."""
        sums = cv2.integral(window).take(self._rows, 0).take(self._columns, 1)
        return np.asarray(np.diff(np.diff(sums, axis=0), axis=1).astype(np.float32) * self._shares)

    def view(self, photo: Photo, corners_xy: Floats, neighbors_xy: Iterable[Floats]) -> Pixels:
        """Gives the card at a standard exposure, with a mask of the other top cards as a fourth channel."""
        mask = outline_mask(LENS_WINDOW, corners_xy, neighbors_xy)
        view = self.squeezed(cv2.merge([photo.crop(corners_xy, LENS_WINDOW), mask]))
        near, far = self._border, self.side - 1 - self._border
        border = np.concatenate([view[(near, far), near:far, 1].ravel(), view[near:far, (near, far), 1].ravel()])
        gain = _WHITE / max(float(np.sort(border)[len(border) * 2 // 3]), 10)
        return cv2.convertScaleAbs(cv2.multiply(view, np.array([gain, gain, gain, 1])))


#: It keeps the full scale from 3 mm inside the digital art's edge to 6 mm beyond, where a dropped card shows.
LENS = Lens(
    across=(8, 7, 6, 6, 5, 5, 5, 5, 4, 4, 4, 4, 3),
    down=(12, 12, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 3),
    edge=(2,) * 3 + (1,) * 24 + (2,) * 12 + (3,) * 8 + (4,) * 4,
)


def usual_view(views: Sequence[Pixels], outlines_xy: Sequence[Floats], single: Sequence[bool]) -> Pixels:
    """Gives the median of a tableau's cards, which shows this deck's border, sleeve and shadow on a single card.

    Facedown cards and Giants are known to be `single`, so they count twice.
    """
    ups = np.array([corners_xy[0] - corners_xy[3] for corners_xy in outlines_xy])
    turned = ups @ ups.sum(0) < 0
    ranked = [cv2.cvtColor(cv2.flip(v, -1) if t else v, cv2.COLOR_RGBA2RGB) for v, t in zip(views, turned, strict=True)]
    ranked += [view for view, is_single in zip(ranked, single, strict=True) if is_single]
    for end in range(len(ranked) - 1, len(ranked) // 2 - 2, -1):  # a partial bubble sort beats np.median many times
        for n in range(end):
            ranked[n], ranked[n + 1] = cv2.min(ranked[n], ranked[n + 1]), cv2.max(ranked[n], ranked[n + 1])
    return cv2.addWeighted(ranked[len(ranked) // 2], 0.5, ranked[(len(ranked) - 1) // 2], 0.5, 0)


def pack_offset(offset_xy: Floats) -> Floats:
    """Gives a lower card's offset, in card widths, on the scale of the network's outputs: finer near nought."""
    return np.asarray(np.arcsinh(offset_xy / 0.06))


def unpack_offset(outputs: Floats) -> Floats:
    return np.asarray(np.sinh(np.clip(outputs, -3, 3)) * 0.06)
