"""Where the phone is held, and what light and the phone do to the picture."""

from functools import cache

import cv2
import numpy as np

from training.scenes.chance import Rng, between, pick, smooth_noise
from vision.arrays import Floats, Pixels, project, rotation, share_in_frame
from vision.rectify import CARD_HEIGHT

_NOISE_SIDE = 1800
#: In degrees from above, for a player who does not stand up.
_SEATED_TILT = (45, 67)


def aim(rng: Rng, outlines_xy: Floats, size_wh: tuple[int, int], least_fill: float, seated: bool = False) -> Floats:
    """A homography from table to photo that shows at least half of each of N×4×2 outlines."""
    points = outlines_xy.reshape(-1, 2)
    middle = (points.min(0) + points.max(0)) / 2
    span = max(1, np.ptp(points, axis=0).max() / 7)  # a whole table is taken from further off
    while True:
        roll = np.pi / 2 * pick(rng, [0, 0, 0, 1, 2, 3]) + rng.normal(0, pick(rng, [0.04, 0.1, 0.2]))
        if rng.random() < 0.1:
            roll = rng.uniform(0, 2 * np.pi)
        tilt = np.radians(rng.uniform(0, pick(rng, [20, 35, 48])))
        if seated:
            tilt = np.radians(rng.uniform(*_SEATED_TILT))
        bearing = rng.normal(0, 0.25) if rng.random() < 0.7 else rng.uniform(0, 2 * np.pi)
        tipped = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / rng.uniform(5.5, 11) / span, 1]])
        view = _turn(-bearing) @ tipped @ _turn(bearing + roll) @ _scale(1, -middle)
        seen = project(view, points)
        extent = np.ptp(seen, axis=0)
        scale = min(size_wh / extent) * rng.uniform(least_fill, 1.14)
        scale = min(scale, 0.43 * max(size_wh) / CARD_HEIGHT)
        slack = np.abs(size_wh - extent * scale) / 2 + 0.03 * np.array(size_wh)
        shift = np.divide(size_wh, 2) - (seen.min(0) + extent / 2) * scale + rng.uniform(-0.8, 0.8, 2) * slack
        homography = _scale(scale, shift) @ view
        horizon = np.linalg.inv(homography)[2]
        depths = [horizon @ (x, y, 1) for x in (0, size_wh[0]) for y in (0, size_wh[1])]
        if min(depths) > 0.15 * max(depths) and all(
            share_in_frame(outline, size_wh) > 0.5 for outline in project(homography, outlines_xy)
        ):
            return np.asarray(homography)


def _turn(angle: float) -> Floats:
    matrix = np.eye(3)
    matrix[:2, :2] = rotation(angle).T
    return matrix


def _scale(factor: float, shift_xy: Floats) -> Floats:
    return np.array([[factor, 0, shift_xy[0]], [0, factor, shift_xy[1]], [0, 0, 1]])


def light(rng: Rng, image: Pixels) -> Pixels:
    """Uneven, tinted light, the phone's shadow, and glare."""
    size_wh = (image.shape[1], image.shape[0])
    small_wh = (size_wh[0] // 8, size_wh[1] // 8)
    gain = np.exp(smooth_noise(rng, small_wh, (3, 3)) * rng.uniform(0.02, 0.2))
    if rng.random() < 0.4:
        shadow = np.zeros_like(gain)
        box = (tuple(rng.uniform(0, small_wh)), tuple(rng.uniform(25, 110, 2)), rng.uniform(0, 180))
        cv2.fillConvexPoly(shadow, cv2.boxPoints(box).astype(np.int32), (1,))
        gain *= 1 - rng.uniform(0.2, 0.62) * cv2.GaussianBlur(shadow, (0, 0), rng.uniform(0.6, 7))
    warmth = rng.normal(0.04, 0.08) if rng.random() < 0.7 else rng.uniform(0.1, 0.33)
    cast = np.exp(np.array([warmth * 0.5, 0, -warmth * 1.3]) + rng.normal(0, 0.025, 3))
    if rng.random() < 0.05:  # party lights
        cast = rng.uniform(0.25, 1, 3)
        cast /= cast.max()
    exposure = rng.uniform(0.75, 1.15) if rng.random() < 0.7 else rng.uniform(0.3, 0.8)
    gains = np.clip(gain[..., None] * (cast * exposure * 128), 0, 255).astype(np.uint8)
    image = cv2.multiply(image, cv2.resize(gains, size_wh), scale=1 / 128)
    if rng.random() < 0.42:
        y, x = np.indices(gain.shape, np.float32)
        center, spread = rng.uniform(0.1, 0.9, 2) * small_wh, rng.uniform(4, 17) * rng.uniform(0.7, 1.4, 2)
        glare = np.exp(-(((x - center[0]) / spread[0]) ** 2 + ((y - center[1]) / spread[1]) ** 2) / 2)
        veil = cv2.resize((glare * rng.uniform(40, 200)).astype(np.uint8), size_wh)
        image = cv2.add(image, cv2.cvtColor(veil, cv2.COLOR_GRAY2RGB))
    return image


@cache
def _noise(tiles: int) -> Floats:
    rng, side = np.random.default_rng(0), (_NOISE_SIDE, _NOISE_SIDE)
    return np.tile((rng.normal(0, 14, (*side, 1)) + rng.normal(0, 8, (*side, 3))).astype(np.int8), (tiles, tiles, 1))


def develop(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    """Gamut, tone curve, blur, shake, sharpening and noise."""
    saturation = rng.uniform(0.65, 1.25)
    gamut = np.eye(3) * saturation + (1 - saturation) / 3 + rng.normal(0, 0.025, (3, 3))
    image = cv2.transform(image, gamut / gamut.sum(1, keepdims=True))
    black = rng.uniform(-10, 18)
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.16))
    shoulder = pick(rng, [0, rng.uniform(0, 1.2)])  # phones flatten the highlights, where white lies on white
    curve = black + (255 - black) * levels * (1 + 0.7 * shoulder) / (1 + shoulder * levels)
    image = cv2.LUT(image, np.clip(curve, 0, 255).astype(np.uint8))
    image = cv2.GaussianBlur(
        image, (0, 0), max(0.35, card_width * rng.uniform(0, pick(rng, [0.003, 0.005, 0.008, 0.014])))
    )
    if rng.random() < 0.1:
        streak = np.zeros((7, 7), np.float32)
        dx, dy = between(rng, -2.4, 2.4), between(rng, -2.4, 2.4)
        cv2.line(streak, (3 - dx, 3 - dy), (3 + dx, 3 + dy), (1,))
        image = cv2.filter2D(image, -1, streak / streak.sum())
    if rng.random() < 0.3:
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (5, 5)), -amount, 0)
    top, left = rng.integers(0, 200, 2)
    noise = _noise(1 + (max(image.shape) + 199) // _NOISE_SIDE)[
        top : top + image.shape[0], left : left + image.shape[1]
    ]
    return cv2.addWeighted(image, 1, noise, rng.uniform(0.03, pick(rng, [0.25, 0.5])), 0, dtype=cv2.CV_8U)
