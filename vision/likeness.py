"""Compares a card in a photo with a picture of a card.

Cards may share a picture and differ in one small icon. With both at hand, only the place where they differ is weighed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vision.arrays import Floats, Pixels, rotation
from vision.rectify import Window

#: The window has a margin, as an outline may be well off on a card of an unknown design.
LIKENESS_WINDOW = Window((160, 208), (120, 168))
_CARD_WH = LIKENESS_WINDOW.card_wh
_MARGIN = (LIKENESS_WINDOW.size_wh[0] - _CARD_WH[0]) // 2
#: What is left out of a picture all round, in pixels: the border, which all cards share.
_INSET = 12
_INSIDE = np.s_[_INSET:-_INSET, _INSET:-_INSET]
#: The first search is at this fraction of the size, and tries these turns.
_COARSE, _TURNS = 4, np.radians([-8, 0, 8])
#: Blur widths in pixels: for taking out the light, for fitting a local gain, and for one stroke of an icon.
_LIGHT_SCALE, _GAIN_SCALE, _ICON_SCALE = 6, 10, 2
#: Aligning samples every so many pixels, for so many rounds. The stiffness keeps flat parts from moving.
_STEPS, _STIFFNESS = {3: 3, 2: 2, 1: 2}, 1.7e-4
#: Twins differ where the difference has more than this share of its peak energy.
_DIFFERS = 0.2
#: Sheen is the logarithm of a ratio of depths. These are its usual size, its limit, and the error that each 1 adds.
_USUAL_SHEEN, _MOST_SHEEN, _FOR_SHEEN = 0.6, 2, 2.5
#: No stroke of an icon is as wide as this.
_MARK = np.ones((13, 13), np.uint8)
#: However clean a photo is, two prints of a card differ a little.
_LEAST_ERROR = 0.08
#: The error for a difference that is no stronger than the pictures' marks, or than their differences elsewhere.
#: It falls to nought between these clarities, as in clear pictures even a faint difference is real.
_FOR_FAINTNESS, _CLARITIES = (2, 0), (0.35, 0.7)
#: The error for all of a card being hidden in either picture, since the icon may be there.
_FOR_HIDDEN = 4
#: A picture this wide in its photo, in pixels, shows all that is compared.
_WIDE_ENOUGH = 240
_PIXELS_XY = np.indices(_CARD_WH, np.float32).T[_INSIDE]
_X, _Y = (_PIXELS_XY / _CARD_WH * 2 - 1).astype(np.float32).transpose(2, 0, 1)
#: These terms are enough to fit a slightly bent card.
_BENDS = np.stack([np.ones_like(_X), _X, _Y, _X * _Y, _X * _X, _Y * _Y], -1)


def _blurred(image: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def _detail(levels: Floats, seen: Floats, scale: float) -> Floats:
    """Takes the slow changes of light out."""
    return np.asarray((levels - _blurred(levels * seen, scale) / (_blurred(seen, scale) + 1e-4)) * seen)


def _evened(detail: Floats, scale: float) -> Floats:
    """Gives the same contrast everywhere, so that no bright edge decides alone."""
    power = _blurred(detail * detail, scale)
    return np.asarray(detail / np.sqrt(power + 0.3 * power.mean() + 1e-8))


def _resampled(image: Floats, positions_xy: Floats) -> Floats:
    return cv2.remap(image, positions_xy, np.empty(0), cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


class View:
    """A crop of `LIKENESS_WINDOW`, with a fourth channel that is nought where the card may be hidden."""

    def __init__(self, crop: Pixels) -> None:
        self.levels = np.ascontiguousarray(crop[..., :3])
        white = max(float(np.percentile(self.levels[_MARGIN:-_MARGIN:2, _MARGIN:-_MARGIN:2], 97)), 1)
        self.grey = np.asarray(self.levels @ np.array([0.3, 0.45, 0.25], np.float32) / white)
        self.seen = cv2.erode((crop[..., 3] > 250).astype(np.float32), np.ones((3, 3), np.uint8))

    @classmethod
    def of_picture(cls, face: Pixels) -> "View":
        """Takes a picture of just the card, with or without the fourth channel."""
        small = cv2.resize(face, _CARD_WH, interpolation=cv2.INTER_AREA)
        small = small if face.shape[2] == 4 else cv2.cvtColor(small, cv2.COLOR_RGB2RGBA)
        return cls(cv2.copyMakeBorder(small, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_REPLICATE))

    @cached_property
    def coarse(self) -> Floats:
        size_wh = [side // _COARSE for side in LIKENESS_WINDOW.size_wh]
        grey, seen = (cv2.resize(plane, size_wh, interpolation=cv2.INTER_AREA) for plane in (self.grey, self.seen))
        return _evened(_detail(_blurred(grey, 0.6), seen, 2.5), 4)

    @cached_property
    def sketches(self) -> Floats:
        """What `coarse` shows of the picture, once for each of the turns, as unit vectors."""
        shape_wh, cut = self.coarse.shape[::-1], (_MARGIN + _INSET) // _COARSE
        middle = np.subtract(shape_wh, 1) / 2
        turned = [cv2.getRotationMatrix2D(middle.tolist(), -np.degrees(turn), 1) for turn in _TURNS]
        vectors = np.array([cv2.warpAffine(self.coarse, turn, shape_wh)[cut:-cut, cut:-cut] for turn in turned])
        return np.asarray(vectors / (np.linalg.norm(vectors, axis=(1, 2), keepdims=True) + 1e-9))

    @cached_property
    def to_align_with(self) -> dict[int, tuple[Floats, ...]]:
        greys = {n: _resampled(_blurred(self.grey, n), _PIXELS_XY[::n, ::n] + _MARGIN) for n in _STEPS}
        return {step: _with_slopes(grey, self.inside.seen[::step, ::step], step) for step, grey in greys.items()}

    @cached_property
    def inside(self) -> "Aligned":
        return Aligned(self, _PIXELS_XY + _MARGIN)

    def clarity(self, width: float = _WIDE_ENOUGH) -> float:
        """Rates a picture that had this `width` in its photo, from nought to about 1. Blur and hiding lower that."""
        size, shown = min(width / _WIDE_ENOUGH, 1), float(self.inside.seen.mean())
        return round(math.sqrt(math.exp(_sharpness(self.inside.detail)) * size) * shown**2, 1)


class Aligned:
    """What a view shows at the place of each pixel of a picture, where that is `seen` in both."""

    def __init__(self, view: View, positions_xy: Floats, seen: Floats | float = 1) -> None:
        self._view, self._positions_xy = view, positions_xy
        self.seen = (_resampled(view.seen, positions_xy) * seen > 0.9).astype(np.float32)
        self.detail = _detail(_blurred(_resampled(view.grey, positions_xy), 0.6), self.seen, _LIGHT_SCALE)

    @cached_property
    def evened(self) -> Floats:
        return _evened(_blurred(self.detail, 1), _GAIN_SCALE)

    @cached_property
    def depth(self) -> Floats:
        """How far the picture lies below white, without its marks. A sheen lessens that, and each mark with it."""
        grey = cv2.morphologyEx(_blurred(_resampled(self._view.grey, self._positions_xy), 1), cv2.MORPH_OPEN, _MARK)
        return np.asarray(np.maximum(1.02 - _blurred(grey, 4), 0.02))

    @cached_property
    def hues(self) -> Floats:
        """7×5×3: the share of red, green and blue in each part."""
        levels = cv2.resize(_resampled(self._view.levels, self._positions_xy), (5, 7), interpolation=cv2.INTER_AREA)
        return np.asarray(levels / (levels.sum(2, keepdims=True) + 0.1) - 1 / 3)


@dataclass(frozen=True)
class Placing:
    """Where a picture fits a view best at first sight, and how well."""

    correlation: float
    upside_down: bool
    turn: float
    shift_xy: Floats


def placings(view: View, pictures: Sequence[View]) -> list[Placing]:
    sketches = np.array([picture.sketches for picture in pictures])
    sketches = np.stack([sketches, sketches[..., ::-1, ::-1]], 1)
    patches = sliding_window_view(view.coarse, sketches.shape[-2:])[2:-2, 2:-2]
    vectors = patches.reshape(-1, sketches[0, 0, 0].size)
    scores = sketches.reshape(-1, vectors.shape[1]) @ vectors.T / (np.linalg.norm(vectors, axis=1) + 1e-9)
    found = []
    for fits in scores.reshape(len(pictures), 2, len(_TURNS), *patches.shape[:2]):
        way, turn, row, column = np.unravel_index(fits.argmax(), fits.shape)
        shift_xy = (np.array([column, row]) - np.array(patches.shape[1::-1]) // 2) * _COARSE
        found.append(Placing(float(fits.max()), bool(way), float(_TURNS[turn]), shift_xy))
    return found


def aligned(view: View, picture: View, placing: Placing) -> Aligned:
    """Aligns a view with a picture by Lucas-Kanade, from coarse to fine."""
    middle = (np.array(_CARD_WH) - 1) / 2
    turn = rotation(placing.turn + np.pi * placing.upside_down)
    positions_xy = ((_PIXELS_XY - middle) @ turn + middle + _MARGIN + placing.shift_xy).astype(np.float32)
    for step, rounds in _STEPS.items():
        (fixed, fixed_down, fixed_across), softened = picture.to_align_with[step], _blurred(view.grey, step)
        bends = _BENDS[::step, ::step]
        for _ in range(rounds):
            seen = _resampled(view.seen, positions_xy[::step, ::step]) * picture.inside.seen[::step, ::step] > 0.9
            moved, down, across = _with_slopes(_resampled(softened, positions_xy[::step, ::step]), seen, step)
            slopes = [(across + fixed_across)[..., None] * bends, (down + fixed_down)[..., None] * bends]
            jacobian = np.concatenate(slopes, -1)[seen] / 2
            normal = jacobian.T @ jacobian
            normal += (_STIFFNESS * normal.trace() + 1e-6) * np.eye(len(normal), dtype=np.float32)
            change = np.linalg.solve(normal, jacobian.T @ (fixed - moved)[seen])
            positions_xy += _BENDS @ (change.reshape(2, -1).T @ turn).astype(np.float32)
    return Aligned(view, positions_xy, picture.inside.seen)


def _with_slopes(grey: Floats, seen: Floats, step: int) -> tuple[Floats, ...]:
    """Gives the evened detail of levels that were sampled at this `step`, and its slopes down and across."""
    evened = _evened(_detail(grey, seen.astype(np.float32), _LIGHT_SCALE / step), _GAIN_SCALE / step)
    return evened, *np.gradient(evened, step)


def correlation(seen: Aligned, picture: View) -> float:
    return _cosine(seen.evened * seen.seen, picture.inside.evened * seen.seen)


def hue_correlation(seen: Aligned, picture: View) -> float:
    return _cosine(seen.hues, picture.inside.hues)


def _cosine(first: Floats, second: Floats) -> float:
    return float((first * second).sum() / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))


class _Contrast(NamedTuple):
    """How two pictures compare: what they share, half their difference, `where` they differ and where they are `alike`.

    `error` is high where the true difference may be lost: to a sheen, or because a part is hidden.
    """

    shared: Floats
    difference: Floats
    where: Floats
    alike: Floats
    error: float
    faintness: float


@lru_cache(maxsize=24)
def _contrast(picture: View, rival: View) -> _Contrast:
    """A mark that is merely fainter or softer in one of them must not count as a difference."""
    other = aligned(rival, picture, placings(rival, [picture])[0])
    mine = Aligned(picture, _PIXELS_XY + _MARGIN, other.seen)
    sheen = np.clip(np.log(mine.depth / other.depth), -_MOST_SHEEN, _MOST_SHEEN) * other.seen
    first, second = mine.detail * np.exp(-sheen / 2), other.detail * np.exp(sheen / 2)
    first, second = _equally_sharp(first, second)
    alike = np.ones_like(first)
    for _ in range(3):
        scale = (_gain(first, second, alike) / _gain(second, first, alike)) ** 0.25
        shared, difference = ((first / scale + sign * second * scale) / 2 for sign in (1, -1))
        energy = _marks(difference)
        where = np.clip((energy / (energy.max() + 1e-12) - _DIFFERS) / _DIFFERS, 0, 1)
        alike = 1 - _blurred(cv2.dilate(where, np.ones((9, 9), np.uint8)), 2)
    faintness = math.sqrt(np.percentile(energy, 80) * np.percentile(_marks(shared), 90)) / (energy.max() + 1e-12)
    unevenness = max(float(np.percentile(np.abs(sheen), 98)) - _USUAL_SHEEN, 0)
    errors = _FOR_SHEEN * unevenness, _FOR_HIDDEN * (1 - other.seen.mean())
    return _Contrast(shared, difference, where, alike, math.hypot(*errors), float(faintness))


def _marks(detail: Floats) -> Floats:
    """Gives the energy of whatever is as fine as an icon's strokes."""
    return _blurred(np.square(_blurred(detail, 0.8) - _blurred(detail, 4)), _ICON_SCALE)


def _equally_sharp(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Blurs the sharper one as far as that brings the two nearer."""
    first_ways, second_ways = (
        [_blurred(detail, sigma) for sigma in (0.5, 0.8, 1.2, 1.7)] for detail in (first, second)
    )
    pairs = [(first, second), *((way, second) for way in first_ways), *((first, way) for way in second_ways)]
    return min(pairs, key=lambda pair: abs(_sharpness(pair[0]) - _sharpness(pair[1])))


def _sharpness(detail: Floats) -> float:
    fine, coarse = (_blurred(detail, sigma) - _blurred(detail, 2 * sigma) for sigma in (0.7, 2))
    return float(np.log((np.square(fine).sum() + 1e-9) / (np.square(coarse).sum() + 1e-9)))


def _lean(seen: Aligned, picture: View, rival: View, clarity: float) -> tuple[float, float]:
    """Gives 1 if the view is like the picture where the two differ, and -1 if like its rival, with the error."""
    shared, difference, where, alike, error, faintness = _contrast(picture, rival)
    kernel = _focus(shared * seen.seen, seen.detail, alike)
    shared, difference = (cv2.filter2D(part, -1, kernel) for part in (shared, difference))
    gain = _gain(seen.detail, shared, alike * seen.seen)
    left, difference = seen.detail - gain * shared, gain * difference
    where = where * seen.seen
    probe = (difference - _blurred(difference * where, 4) / (_blurred(where, 4) + 1e-6)) * where
    power = float((probe * difference).sum()) + 1e-12
    share = float((probe * left).sum()) / power
    # The same probe at every other place shows what noise alone would say.
    left = (left - share * difference * (1 - alike)) * seen.seen
    spectrum = np.abs(np.fft.rfft2(probe) * np.fft.rfft2(left))
    noise = np.sqrt(np.mean(np.fft.irfft2(spectrum, left.shape) ** 2) / max(seen.seen.mean(), 0.1)) / power
    return share, math.hypot(noise, error, faintness * np.interp(clarity, _CLARITIES, _FOR_FAINTNESS))


def log_odds(seen: Aligned, picture: View, rival: View, clarity: float) -> float:
    """Gives the log-odds that the view shows this picture and not its rival. `clarity` is the poorer picture's."""
    share, error = _lean(seen, picture, rival, clarity)
    sureness = min(max(share, -1), 1) / math.hypot(error, _LEAST_ERROR) / math.sqrt(2)
    return math.log(math.erfc(-sureness) / math.erfc(sureness))


def _gain(detail: Floats, guide: Floats, weights: Floats) -> Floats:
    """Fits a gain for each patch, which absorbs glare and shadow."""
    product, power = (_blurred(image * guide * weights, _GAIN_SCALE) for image in (detail, guide))
    firmness = 0.2 * power.mean() + 1e-9
    overall = max(float(product.sum() / (power.sum() + 1e-9)), 0)
    return np.asarray(np.maximum((product + firmness * overall) / (power + firmness), 1e-3))


def _focus(detail: Floats, like: Floats, weights: Floats) -> Floats:
    """Gives the one small filter that brings `detail` nearest to `like`: blur, shake or sharpening."""
    patches = sliding_window_view(np.pad(detail, 3, "edge"), (7, 7))[::2, ::2].reshape(-1, 49)
    patches, like = patches * weights[::2, ::2].reshape(-1, 1), like * weights
    gram = patches.T @ patches
    kernel = np.linalg.solve(gram + (0.01 * gram[0, 0] + 1e-9) * np.eye(49), patches.T @ like[::2, ::2].ravel())
    return np.asarray(kernel.reshape(7, 7), np.float32)
