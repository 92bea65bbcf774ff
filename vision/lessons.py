"""Recognises a Giant that a player has confirmed, by comparing its whole face with the taught one.

A face here is an RGBA crop of `LESSON_WINDOW`, transparent where the frame or a neighbour may hide it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scoring.cards import twin_of
from vision.arrays import Floats, Pixels, project
from vision.rectify import LESSON_WINDOW, Photo, Window, outline_mask

_SIZE_WH = (80, 112)
_INSIDE = np.s_[9:-9, 9:-9]  # the picture, without the border that all cards share
#: How alike two faces must be to be worth aligning, and once aligned.
_MIN_ROUGH_CORRELATION, _MIN_CORRELATION = 0.15, 0.55
#: Twins may differ in one icon only, so the worst small patch decides.
_MAX_DIFFERENCE = 1.05
#: How much may be hidden: of the whole face, and of its top third, where the icon is likeliest.
_MAX_HIDDEN, _MAX_HIDDEN_AT_TOP = 0.45, 0.2
_MAX_HIDDEN_PARTLY = 0.75
#: Blur widths in pixels: for taking out the light, for fitting a local gain, and for one stroke of an icon.
_LIGHT_SCALE, _GAIN_SCALE, _ICON_SCALE = 4.5, 9, 1.5
_NOISE = 0.01
#: Twins may share a picture. A face that is less legible than the first, or narrower in pixels, cannot tell them apart.
_ILLEGIBLE, _LEGIBLE, _LEAST_WIDTH = 0.125, 0.22, 80
_TOP_THIRD = np.s_[18:74, 22:-22]


def giant_face(
    photo: Photo, corners_xy: Floats, neighbors_xy: Iterable[Floats], window: Window = LESSON_WINDOW
) -> Pixels:
    hidden = outline_mask(window, corners_xy, neighbors_xy)
    points = project(window.to_photo(corners_xy), np.indices(window.size_wh).T)
    hidden[((points < 0) | (points > photo.size_wh)).any(2)] = 255
    return np.dstack([photo.crop(corners_xy, window), 255 - hidden])


@dataclass(frozen=True, eq=False)
class Lesson:
    """One view of a taught Giant. One that is not `sure` only says which twin to offer first."""

    giant: str
    face: Pixels
    sure: bool = True
    id: str = ""

    @cached_property
    def prepared(self) -> "_Prepared":
        return _Prepared(self.face)


class Recognised(NamedTuple):
    """The Giants that a face can be, those to offer first where in doubt, and the ids of the lessons that say so."""

    giants: tuple[str, ...]
    hints: tuple[str, ...]
    taught_by: tuple[str, ...]


class _Prepared:
    """A face made ready for comparing. It may lie either way up, since a Giant has no number to go by."""

    def __init__(self, face: Pixels) -> None:
        self._ways_up = (face, cv2.flip(face, -1))
        self.details = [_detail(way) for way in self._ways_up]

    @cached_property
    def legibility(self) -> float:
        return _legibility(self._ways_up[0])

    def compared(self, lesson: "_Prepared", partly: bool) -> tuple[float, float]:
        """The difference, the better way up, and how legible the less legible of the two is."""
        for way, detail in zip(self._ways_up, self.details, strict=True):
            if (difference := _difference(detail, lesson.details[0], partly)) < np.inf:
                return difference, min(_legibility(way), lesson.legibility)
        return np.inf, 0


def matching_lessons(face: Pixels, lessons: Iterable[Lesson], partly: bool = False) -> list[Lesson]:
    """Those of this very card. With `partly`, also those that match as far as can be seen, and may be of its twin."""
    prepared = _Prepared(face)
    compared = [(lesson, *prepared.compared(lesson.prepared, partly)) for lesson in lessons]
    return [
        lesson
        for lesson, difference, legibility in compared
        if difference < (_MAX_DIFFERENCE if partly else _most_difference(lesson, legibility))
    ]


def recognise(face: Pixels, width: float, lessons: Iterable[Lesson]) -> Recognised:
    """For a face that is `width` pixels wide in its photo."""
    prepared, naming, hints = _Prepared(face), list[Lesson](), list[Lesson]()
    compared = [(lesson, *prepared.compared(lesson.prepared, False)) for lesson in lessons]
    unlike = {lesson.giant for lesson, *_ in compared if lesson.sure}
    unlike -= {lesson.giant for lesson, difference, _ in compared if difference < np.inf}
    for lesson, difference, legibility in compared:
        if difference < _MAX_DIFFERENCE:
            twin = twin_of(lesson.giant)
            tells = width >= _LEAST_WIDTH and difference < _most_difference(lesson, legibility)
            (naming if lesson.sure and (twin is None or tells or twin in unlike) else hints).append(lesson)
    named, used = {lesson.giant for lesson in naming}, naming or [lesson for lesson in hints if lesson.sure]
    either = {giant for lesson in used for giant in (lesson.giant, twin_of(lesson.giant)) if giant}
    first = {lesson.giant for lesson in hints} - named
    return Recognised(tuple(sorted(named or either)), tuple(sorted(first)), tuple(lesson.id for lesson in used))


def _most_difference(lesson: Lesson, legibility: float) -> float:
    """The fainter an icon would be, the less a twin would differ."""
    if twin_of(lesson.giant) is None:
        return _MAX_DIFFERENCE
    return _MAX_DIFFERENCE * min(1, legibility / _LEGIBLE) * (legibility > _ILLEGIBLE)


def _legibility(face: Pixels) -> float:
    """As a share of the border's white: how far the finest light marks in the top third stand out, and can."""
    grey = cv2.GaussianBlur(face[..., :3].mean(2, dtype=np.float32), (0, 0), 1.2)
    grey /= max(float(np.median([np.rot90(grey, turns)[4:20, 24:-24].max(0).mean() for turns in range(4)])), 1)
    marks = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, np.ones((11, 11), np.uint8))[_TOP_THIRD]
    return float(min(np.percentile(marks, 99), 1 - np.median(grey[_TOP_THIRD])))


def clarity(face: Pixels) -> float:
    """Higher for a view that shows more of the card, and more sharply."""
    detail, seen = _detail(face)
    return float(seen.mean() ** 4 * np.abs(detail - _blurred(detail, _ICON_SCALE)).mean())


def _difference(detail: tuple[Floats, Floats], other: tuple[Floats, Floats], partly: bool) -> float:
    """How far two faces differ in their worst patch, once position, focus and light are allowed for."""
    (first, first_seen), (second, second_seen) = detail, other
    positions = _align(second, first)
    if positions is None:
        return np.inf
    second = _resample(second, positions)
    seen = (first_seen * _resample(second_seen, positions) > 0.9).astype(np.float32)
    hidden, hidden_at_top = 1 - seen.mean(), 1 - seen[: len(seen) // 3, 8:-8].mean()
    if hidden > _MAX_HIDDEN_PARTLY if partly else hidden > _MAX_HIDDEN or hidden_at_top > _MAX_HIDDEN_AT_TOP:
        return np.inf
    first, second = first * seen, second * seen
    # Only the sharper one can be made to look like the other, and that way round fits better.
    pairs = [(first, _refocused(second, first) * seen), (second, _refocused(first, second) * seen)]
    target, imitation = min(
        pairs, key=lambda pair: float(np.square(pair[0] - pair[1]).sum() / np.square(pair[0]).sum())
    )
    return float(np.maximum(_misfit(target, imitation), _misfit(imitation, target)).max())


def _blurred(image: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _detail(face: Pixels) -> tuple[Floats, Floats]:
    """The picture without its slow changes of light, and the mask of what can be seen."""
    small = cv2.resize(face, _SIZE_WH, interpolation=cv2.INTER_AREA).astype(np.float32)
    grey = (small[..., :3] / np.maximum(np.percentile(small[::2, ::2, :3], 92, axis=(0, 1)), 1)).mean(2)
    levels = _blurred(grey.astype(np.float32), 0.7)[_INSIDE]
    seen = cv2.erode((small[..., 3] > 250).astype(np.float32), np.ones((5, 5), np.uint8))[_INSIDE]
    return (levels - _blurred(levels * seen, _LIGHT_SCALE) / (_blurred(seen, _LIGHT_SCALE) + 1e-6)) * seen, seen


def _resample(image: Floats, positions_xy: Floats) -> Floats:
    return cv2.remap(
        image, positions_xy.astype(np.float32), np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )


def _align(detail: Floats, onto: Floats) -> Floats | None:
    """H×W×2 positions in `detail` for each pixel of `onto`; None when they have too little in common."""
    detail, onto = (image / np.sqrt(_blurred(image * image, 6) + 1e-4) for image in (detail, onto))
    if _correlation(_blurred(detail, 2), _blurred(onto, 2)) < _MIN_ROUGH_CORRELATION:
        return None
    pixels = np.indices(detail.shape[::-1], np.float32).T
    x, y = (pixels / detail.shape[::-1] * 2 - 1).transpose(2, 0, 1)
    bends = np.stack([np.ones_like(x), x, y, x * y, x * x, y * y], -1)  # enough for a slightly bent card
    positions = pixels.astype(np.float64)
    for sigma in (2, 2, 1, 1, 0.5):  # Lucas-Kanade, coarse to fine
        moved, fixed = _blurred(_resample(detail, positions), sigma), _blurred(onto, sigma)
        down, across = np.gradient((moved + fixed) / 2)
        jacobian = np.concatenate([across[..., None] * bends, down[..., None] * bends], -1).reshape(-1, 12)
        step = np.linalg.solve(jacobian.T @ jacobian + 0.1 * np.eye(12), jacobian.T @ (fixed - moved).ravel())
        positions += bends @ step.reshape(2, 6).T
    return positions if _correlation(moved, fixed) > _MIN_CORRELATION else None


def _correlation(first: Floats, second: Floats) -> float:
    return float((first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))


def _refocused(detail: Floats, like: Floats) -> Floats:
    """`detail` through the one small filter that brings it nearest to `like`: blur, shake or sharpening."""
    patches = sliding_window_view(np.pad(detail, 2, "edge"), (5, 5)).reshape(-1, 25)
    gram = patches.T @ patches
    kernel = np.linalg.solve(gram + (0.003 * gram[0, 0] + 1e-9) * np.eye(25), patches.T @ like.ravel())
    return np.asarray(patches @ kernel, np.float32).reshape(detail.shape)


def _misfit(detail: Floats, guide: Floats) -> Floats:
    """What is left after the guide is fitted patch by patch with any gain, which absorbs glare and shadow."""
    power = _blurred(detail * detail, _GAIN_SCALE)
    gain = np.clip(_blurred(detail * guide, _GAIN_SCALE) / (_blurred(guide * guide, _GAIN_SCALE) + 1e-6), 0, 3)
    return np.asarray(
        np.sqrt(_blurred((detail - gain * guide) ** 2, _ICON_SCALE) / (power + 0.6 * power.mean() + _NOISE**2))
    )
