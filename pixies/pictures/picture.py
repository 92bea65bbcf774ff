"""The part of a photo that is kept with a board, and what is cut from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scoring.spaces import SPACES
from vision.arrays import Floats, Pixels, area
from vision.decode.sighting import Sighting
from vision.decoded import Tableau
from vision.load import encode_jpeg, load_photo
from vision.perceive.laid_out import WHITE
from vision.rectify import DECK_WINDOW, TILE_WINDOW, Photo, card_width

#: A card's side in pixels, as if it were square, beyond which a tile or a Giant's picture shows nothing more.
_ENOUGH = 220
#: The picture reaches this many card sides beyond the cards, which leaves room for a fanned card.
_MARGIN = 0.7
_GRID = slice(9)
#: An overview is brightened to this level. Any whiter, and a white table would swallow its cards.
_OVERVIEW_WHITE = 200
_OVERVIEW_SIDE, _THUMBNAIL_SIDE = 1100, 160
#: Twelve pictures and three overviews, with their evidence, keep a game of four under 2.5 MB.
_PICTURE_BYTES, _OVERVIEW_BYTES = 145_000, 110_000
_QUALITIES = range(90, 30, -8)


@dataclass(frozen=True, eq=False)
class Picture:
    """A JPEG with no metadata, the N×4×2 outlines of a sighting's cards in it, and the gains that balance its light."""

    jpeg: bytes
    outlines_xy: Floats
    gains: Floats

    @classmethod
    def cut(cls, photo: Photo, sighting: Sighting, tableau: Tableau) -> "Picture":
        outlines_xy = np.array([card.corners_xy for card in sighting.evidence.cards])
        points_xy, side = extent_of(sighting, tableau), np.sqrt(area(sighting.places_xy[4]))
        asked_xy = [sighting.places_xy[SPACES.index(question.space)] for question in tableau.questions]
        points_xy = np.concatenate([points_xy, *asked_xy])
        low = np.clip(points_xy.min(0) - _MARGIN * side, 0, np.subtract(photo.size_wh, 1)).astype(int)
        high = np.clip(points_xy.max(0) + _MARGIN * side, low + 1, photo.size_wh).astype(int)
        pixels = _shrunk(photo.pixels[low[1] : high[1], low[0] : high[0]], _ENOUGH / side)
        scale = pixels.shape[1::-1] / (high - low)
        return cls(
            _jpeg_within(pixels, _PICTURE_BYTES), ((outlines_xy - low + 0.5) * scale - 0.5).round(2), photo.gains
        )

    @cached_property
    def pixels(self) -> Pixels:
        return load_photo(self.jpeg, working_side=10**6, min_side=1)

    @cached_property
    def photo(self) -> Photo:
        photo = Photo(self.pixels)
        photo.gains = self.gains
        return photo

    def tile(self, card: int) -> bytes:
        return self._tile(self.outlines_xy[card])

    def tile_of_space(self, sighting: Sighting, space: str) -> bytes:
        """Cuts the tile of a space where no card was found.

        The cards' outlines tell how this picture lies in the photo.
        """
        in_photo_xy = np.concatenate([card.corners_xy for card in sighting.evidence.cards])
        here_xy = self.outlines_xy.reshape(-1, 2)
        scale = here_xy.std(0) / in_photo_xy.std(0)
        return self._tile((sighting.places_xy[SPACES.index(space)] - in_photo_xy.mean(0)) * scale + here_xy.mean(0))

    def _tile(self, corners_xy: Floats) -> bytes:
        return encode_jpeg(brightened(self.photo.crop(corners_xy, TILE_WINDOW), self._least_white), 80)

    @cached_property
    def _least_white(self) -> float:
        """A card may lie in a shadow, but a bare space must not be brightened until it looks like a card."""
        return _white_of(self.pixels[::4, ::4]) / 2 + 1

    def face(self, card: int, neighbors: Sequence[int]) -> tuple[Pixels, float]:
        """Gives a card with the mask of what shows of it, and its width here in pixels."""
        corners_xy = self.outlines_xy[card]
        face = self.photo.masked_crop(corners_xy, self.outlines_xy[[*neighbors]], DECK_WINDOW)
        return face, card_width(corners_xy)


def _white_of(levels: Pixels) -> float:
    return float(np.percentile(levels, 97))


def brightened(levels: Pixels, least_white: float = 1) -> Pixels:
    """Brightens a picture until a card's border is white."""
    return cv2.convertScaleAbs(levels, alpha=WHITE / max(_white_of(levels), least_white))


def thumbnail(pixels: Pixels) -> bytes:
    return encode_jpeg(_shrunk(pixels, _THUMBNAIL_SIDE / min(pixels.shape[:2])), 75)


def extent_of(sighting: Sighting, tableau: Tableau) -> Floats:
    """Gives n×2 points in the photo: the corners of a tableau's grid, and of its cards."""
    cards_xy = [sighting.evidence.cards[card].corners_xy for card in tableau.cards.values()]
    return np.concatenate([*sighting.places_xy[_GRID], *cards_xy])


def for_a_screen(pixels: Pixels, white: float = WHITE) -> bytes:
    """Gives a whole photo as a small JPEG. It is brightened if the level of its cards' `white` is low."""
    small = _shrunk(pixels, _OVERVIEW_SIDE / max(pixels.shape[:2]))
    return _jpeg_within(cv2.convertScaleAbs(small, alpha=max(1, _OVERVIEW_WHITE / max(white, 1))), _OVERVIEW_BYTES)


def _jpeg_within(pixels: Pixels, size: int) -> bytes:
    """Encodes at the best quality that fits, or else at the worst."""
    for quality in _QUALITIES:
        if len(jpeg := encode_jpeg(pixels, quality)) <= size:
            break
    return jpeg


def _shrunk(pixels: Pixels, scale: float) -> Pixels:
    size_wh = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    return cv2.resize(pixels, size_wh, interpolation=cv2.INTER_AREA) if scale < 1 else pixels
