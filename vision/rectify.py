"""Cuts cards out of a photo with the perspective removed. Training uses the same crops."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats, Pixels, area, homography_between, project, rectangle

#: A card's height, and its white border, in card widths.
CARD_HEIGHT = 1.396
BORDER = 0.063
CARD_XY = rectangle(1, CARD_HEIGHT)
OUT_OF_FRAME = (128, 128, 128)


@dataclass(frozen=True)
class Window:
    """A crop's size, and the size of the card at its centre."""

    size_wh: tuple[int, int]
    card_wh: tuple[int, int]

    @cached_property
    def corners_xy(self) -> Floats:
        return rectangle(*self.card_wh, ((self.size_wh[0] - 1) / 2, (self.size_wh[1] - 1) / 2))

    def from_photo(self, corners_xy: Floats) -> Floats:
        """Gives the homography from the photo to this window on a card."""
        return homography_between(corners_xy, self.corners_xy)

    def to_photo(self, corners_xy: Floats) -> Floats:
        return homography_between(self.corners_xy, corners_xy)


ALIGN_WINDOW = Window((96, 96), (60, 60))  # square, since the card may still lie sideways
FACE_WINDOW = Window((96, 128), (100, 136))
#: This crop is shown to players, and has enough margin to judge a stack.
TILE_WINDOW = Window((256, 320), (160, 224))
#: A card of a deck, at the size of the digital art.
DECK_WINDOW = Window((298, 416), (298, 416))


class Photo:
    """A photo with its halved copies, so that small crops of large cards do not alias.

    `gains` multiplies the red, green and blue of every crop.
    """

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self.size_wh = (pixels.shape[1], pixels.shape[0])
        self.corners_xy = rectangle(*self.size_wh) + np.divide(self.size_wh, 2)
        self.gains: Floats = np.ones(3)
        #: Whether it has been flipped, as the camera had mirrored it.
        self.is_flipped = False
        self._halved = {0: pixels}

    def halved(self, times: int) -> Pixels:
        if times not in self._halved:  # two threads may both make it, which does no harm
            last = self.halved(times - 1)
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            self._halved[times] = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return self._halved[times]

    def crop(self, corners_xy: Floats, window: Window) -> Pixels:
        shrink = np.sqrt(area(corners_xy) / (window.card_wh[0] * window.card_wh[1]))
        times = min(max(int(np.log2(shrink / 0.8 + 1e-6)), 0), 3)
        homography = window.from_photo((corners_xy + 0.5) / 2**times - 0.5)
        grey = (OUT_OF_FRAME / self.gains).tolist()
        crop = cv2.warpPerspective(self.halved(times), homography, window.size_wh, borderValue=grey)
        return cv2.transform(crop, np.diag(self.gains))

    def masked_crop(self, corners_xy: Floats, neighbors_xy: Iterable[Floats], window: Window) -> Pixels:
        """Crops with a fourth channel that is nought where the frame or a neighbour may hide the card."""
        hidden = outline_mask(window, corners_xy, neighbors_xy)
        points = project(window.to_photo(corners_xy), np.indices(window.size_wh).T)
        hidden[((points < 0) | (points > self.size_wh)).any(2)] = 255
        return np.dstack([self.crop(corners_xy, window), 255 - hidden])


def card_width(corners_xy: Floats) -> float:
    """Gives the width in pixels, as if the card were seen from straight above."""
    return float(np.sqrt(area(corners_xy) / CARD_HEIGHT))


def outline_mask(window: Window, corners_xy: Floats, outlines_xy: Iterable[Floats]) -> Pixels:
    """Gives an H×W mask of some outlines, as the window on one card sees them."""
    mask = np.zeros(window.size_wh[::-1], np.uint8)
    outlines = np.array(list(outlines_xy)).reshape(-1, 4, 2)
    # Far outlines may cross this card's horizon, and would wrap round into the window.
    reach = 3 * np.linalg.norm(corners_xy[0] - corners_xy[2])
    near = outlines[np.linalg.norm(outlines - corners_xy.mean(0), axis=2).max(1) < reach]
    for points in np.round(np.clip(project(window.from_photo(corners_xy), near), -2000, 2000) * 8):
        cv2.fillConvexPoly(mask, points.astype(np.int32), (255,), shift=3)
    return mask
