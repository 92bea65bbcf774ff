"""Views a whole tableau once its grid is known, to tell which spaces are bare and what covers the others.

The view takes in the table between and round the cards, which shows what bare looks like here.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from scoring.spaces import POSITION, SPACES
from vision.arrays import Box, Floats, Pixels, corners_of, homography_between, project, sigmoid
from vision.evidence import DIGITS, SeenSpace
from vision.networks import Network
from vision.rectify import Photo, Window, outline_mask

#: The view is so many cells across, and each space is the middle of one. The maps have a finer grid.
CELLS, MAP_SIDE = 5, 40
_PITCH = 32
#: The frame's mask is warped from a square of this side.
_FRAME_SIDE = 8
#: What the maps show.
MAPS = ("thing", "glare", "card")
SPACES_WINDOW = Window((CELLS * _PITCH,) * 2, (CELLS * _PITCH,) * 2)
#: The rows and the columns of the cells of `SPACES`.
CELLS_OF_SPACES = tuple(np.array([POSITION[space] for space in SPACES]).T + 2)
_CORNER_SPACES = [SPACES.index(space) for space in "1397"]
_SHRINK = SPACES_WINDOW.size_wh[0] // MAP_SIDE
#: These pixels round a space's middle are what a card there would surely cover.
_MIDDLE = np.arange(-2, 3)
#: The network says nothing of a space that lies further than this from a cell's middle, in cells.
_OFF_THE_CELL = 0.35


def region_of(middles_xy: Floats) -> Floats:
    """Gives the 4×2 corners in the photo of the view, from the 15×2 middles of a tableau's spaces."""
    in_view_xy = np.column_stack(CELLS_OF_SPACES[::-1]) * _PITCH
    return project(homography_between(in_view_xy[_CORNER_SPACES], middles_xy[_CORNER_SPACES]), SPACES_WINDOW.corners_xy)


def spaces_view(photo: Photo, region_xy: Floats, blanks: Sequence[Box] = ()) -> Pixels:
    """Gives the tableau, with a mask of the photo's frame as a fourth channel."""
    small = np.full((_FRAME_SIDE,) * 2, 255, np.uint8)
    to_photo = np.diag([*np.divide(photo.size_wh, _FRAME_SIDE), 1]) @ [[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]]
    to_view = SPACES_WINDOW.from_photo(region_xy) @ to_photo
    framed = cv2.warpPerspective(small, to_view, SPACES_WINDOW.size_wh, flags=cv2.INTER_NEAREST)
    framed[outline_mask(SPACES_WINDOW, region_xy, map(corners_of, blanks)) > 0] = 0
    return cv2.merge([photo.crop(region_xy, SPACES_WINDOW), framed])


class SpacesView:
    """What the network saw on one tableau."""

    def __init__(self, photo: Photo, middles_xy: Floats, network: Network, blanks: Sequence[Box] = ()) -> None:
        region_xy = region_of(middles_xy)
        outputs = network(spaces_view(photo, region_xy, blanks))
        self._logits = outputs[: CELLS**2].reshape(CELLS, CELLS)
        self._maps = sigmoid(outputs[CELLS**2 :]).reshape(len(MAPS), MAP_SIDE, MAP_SIDE)
        self._to_view = SPACES_WINDOW.from_photo(region_xy)

    def spaces_at(self, middles_xy: Floats) -> tuple[SeenSpace, ...]:
        """Takes the 15×2 middles of the spaces. Nothing is known of one that lies off the view's cells."""
        return tuple(self._space_at(column, row) for column, row in project(self._to_view, middles_xy) / _PITCH)

    def _space_at(self, column: float, row: float) -> SeenSpace:
        cell = round(row), round(column)
        if cell not in zip(*CELLS_OF_SPACES, strict=True) or np.hypot(row - cell[0], column - cell[1]) > _OFF_THE_CELL:
            return SeenSpace(0)
        rows, columns = (index * _PITCH // _SHRINK + _MIDDLE for index in cell)
        thing, glare, _ = self._maps[:, rows[:, None], columns].mean((1, 2))
        return SeenSpace(*np.round([self._logits[cell], thing, glare], DIGITS).tolist())

    def hidden_at(self, points_xy: Floats) -> Floats:
        """Gives the chance that a thing or glare lies over each of these points of the photo."""
        cells = (project(self._to_view, points_xy) / _SHRINK).round().clip(0, MAP_SIDE - 1).astype(int)
        return np.asarray(self._maps[:2].max(0)[cells[..., 1], cells[..., 0]])
