"""Finds where cards end, by the step from their white border to the table.

That measures a print's border and sleeves, and places a Giant whose picture has misled the aligner.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Floats, project, rotation
from vision.cores import each
from vision.plane import headings
from vision.rectify import CARD_HEIGHT, CARD_XY, Photo, Window

_SEARCH = Window((96, 120), (60, 84))
_TURNS = np.radians(np.arange(-12, 13, 1.5))
#: An outline moves only to a rim that stands out so many times better than its own, and by so many levels.
_CLEARLY_BETTER, _LEAST_STEP = 1.5, 8
#: The search goes this many pixels. An error within the second is left to the aligner, which is finer.
_REACH, _NEAR = 10, 2
_PROFILE = Window((200, 264), (160, 224))
#: A step is clear from this share of the border's white on.
_CLEAR_STEP = 0.1


def _whiteness(photo: Photo, corners_xy: Floats, window: Window) -> Floats:
    return np.asarray(photo.crop(corners_xy, window).min(2), np.float32)


def _rims(photo: Photo, corners_xy: Floats) -> Floats:
    """Gives how far the white reaches beyond each side of an outline, in card widths. NaN where no step shows."""
    view, margin = _whiteness(photo, corners_xy, _PROFILE), (_PROFILE.size_wh[0] - _PROFILE.card_wh[0]) // 2
    sides = np.array([np.rot90(view, turns)[: margin + 8, 2 * margin : -2 * margin].mean(1) for turns in range(4)])
    steps = cv2.filter2D(np.diff(sides / sides[:, -3:].mean(1, keepdims=True).clip(1)), -1, np.array([[0.5, 1, 0.5]]))
    places, highest = np.arange(steps.shape[1]), steps.max(1, keepdims=True)
    summits = np.maximum(steps - highest / 2, 0) * (np.abs(places - steps.argmax(1)[:, None]) <= 1)
    rims = (margin - 1 - summits @ places / (summits.sum(1) + 1e-9)) / _PROFILE.card_wh[0]
    return np.where(highest[:, 0] > _CLEAR_STEP, rims, np.nan)


def rim_of(photo: Photo, outlines_xy: Sequence[Floats]) -> float | None:
    """Gives how far the border and sleeves reach beyond the outlines, or None if the table is as white as they are."""
    rims = np.array(each(lambda corners_xy: _rims(photo, corners_xy), outlines_xy))
    return round(float(np.nanmedian(rims)), 3) if np.isfinite(rims).mean() > 0.5 else None


def on_their_rims(photo: Photo, outlines_xy: Sequence[Floats], plane: Floats, rim: float) -> list[Floats]:
    """Each outline stays as it is, unless its card plainly lies elsewhere."""
    half_wh = np.round((np.array([0.5, CARD_HEIGHT / 2]) + rim) * _SEARCH.card_wh[0]).astype(int)

    def placed(corners_xy: Floats, turn: float, shift_xy: Floats | float = 0) -> Floats:
        on_table = project(plane, corners_xy)
        angle = float(np.angle(headings(on_table))) + turn
        return project(np.linalg.inv(plane), (CARD_XY + shift_xy) @ rotation(angle) + on_table.mean(0))

    def steps(corners_xy: Floats, turn: float) -> Floats:
        return _weakest_sides(_whiteness(photo, placed(corners_xy, turn), _SEARCH), *half_wh)

    def moved(corners_xy: Floats, step_here: float) -> Floats:
        found = np.array([steps(corners_xy, turn) for turn in _TURNS])
        turn, row, column = np.unravel_index(found.argmax(), found.shape)
        if found.max() < max(_CLEARLY_BETTER * step_here, _LEAST_STEP):
            return corners_xy
        return placed(corners_xy, _TURNS[turn], (np.array([column, row]) - _REACH) / _SEARCH.card_wh[0])

    near = np.s_[_REACH - _NEAR : _REACH + _NEAR + 1]
    own_steps = [float(steps(corners_xy, 0)[near, near].max()) for corners_xy in outlines_xy]
    weak = np.median(own_steps) / _CLEARLY_BETTER
    return [moved(xy, step) if step < weak else xy for xy, step in zip(outlines_xy, own_steps, strict=True)]


def _weakest_sides(view: Floats, half_width: int, half_height: int) -> Floats:
    """Gives how much whiter a card would be inside than outside at each place, on its two weakest sides."""
    across = cv2.blur(view, (1, 2 * half_height - 8))
    down = cv2.blur(view, (2 * half_width - 8, 1))
    rows, columns = (np.arange(-_REACH, _REACH + 1) + side // 2 for side in view.shape)
    x, y = np.meshgrid(columns, rows)
    sides = [
        across[y, x - half_width + 1] - across[y, x - half_width - 2],
        across[y, x + half_width - 2] - across[y, (x + half_width + 1).clip(max=view.shape[1] - 1)],
        down[y - half_height + 1, x] - down[y - half_height - 2, x],
        down[y + half_height - 2, x] - down[(y + half_height + 1).clip(max=view.shape[0] - 1), x],
    ]
    return np.asarray(np.sort(sides, 0)[:2].mean(0))
