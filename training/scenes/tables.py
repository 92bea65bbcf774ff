"""Table surfaces: photographs from a folder, drawn cloths and wood, and clutter."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from training.scenes.chance import Rng, any_color, between, near_color, pick, smooth_noise
from training.scenes.real_cards import RealCards
from vision.arrays import Floats, Pixels
from vision.load import load_photo

SIDE = 640
_REAL_SHARE = 0.3
_HELD_OUT_PATTERNS = ("white", "zigzag", "rings", "wood")
#: Fine, bold patterns with white in them, which can pass for the edges of lower cards.
_BUSY_PATTERNS = ("waves", "speckles", "lattice")
_CLOTHS = ("plain", "stripes", "dots", "checks", "checks", "flowers")
_TRAINING_PATTERNS = (*_CLOTHS, *_CLOTHS, "white", "white", "wood", "blobs", "granite", *_BUSY_PATTERNS)


class Tables:
    """Every fourth photograph, and two patterns, are held out of training."""

    def __init__(self, folder: Path | None, held_out: bool, real: RealCards | None = None) -> None:
        self.real = real
        paths = sorted(folder.glob("*.jpg")) if folder else []
        self._photos = [
            cv2.resize(load_photo(path), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
            for index, path in enumerate(paths)
            if (index % 4 == 2) == held_out
        ]
        self._patterns: Sequence[str] = _HELD_OUT_PATTERNS if held_out else _TRAINING_PATTERNS

    def surface(self, rng: Rng) -> Pixels:
        if self.real and rng.random() < _REAL_SHARE:
            return _tiled(rng, pick(rng, self.real.bare_patches))
        if self._photos and rng.random() < 0.5:
            photo = pick(rng, self._photos)
            return np.ascontiguousarray(photo[..., rng.permutation(3)]) if rng.random() < 0.2 else photo
        return _drawn(rng, pick(rng, self._patterns))


def _tiled(rng: Rng, patch: Pixels) -> Pixels:
    side = min(SIDE, round(len(patch) * rng.uniform(0.5, 1.5)))
    patch = cv2.resize(patch[..., pick(rng, [np.arange(3), rng.permutation(3)])], (side, side))
    return cv2.copyMakeBorder(patch, 0, SIDE - side, 0, SIDE - side, cv2.BORDER_REFLECT)


def _drawn(rng: Rng, pattern: str) -> Pixels:
    colors: Sequence[Sequence[int]] = (any_color(rng), pick(rng, [any_color(rng), (245, 245, 240)]))
    if pattern == "flowers":
        return _flowers(rng, colors[0])
    x = np.arange(SIDE, dtype=np.float32)[None] / rng.uniform(8, 60)
    if pattern in ("stripes", "dots", "checks"):  # a square of a cloth can be as large as a card
        x /= pick(rng, [1, 2, 3])
    y, size = x.T, (SIDE, SIDE)
    mix: Floats
    if pattern == "stripes":
        mix = (x % 1 < rng.uniform(0.1, 0.6)) + 0 * y
    elif pattern == "dots":
        mix = np.hypot(x % 1 - 0.5, y % 1 - 0.5) > rng.uniform(0.12, 0.35)
    elif pattern == "checks":
        share = rng.uniform(0.1, 0.5)
        mix = (x % 1 > share) * 0.5 + (y % 1 > share) * 0.5
    elif pattern == "zigzag":
        mix = (x + abs(y % 2 - 1)) % 1 < 0.4
    elif pattern == "rings":
        mix = np.hypot(x % 3 - 1.5, y % 3 - 1.5) % 0.8 < 0.3
    elif pattern in _BUSY_PATTERNS:
        colors = (any_color(rng), near_color(rng, (242, 242, 238), 5))
        mix = _busy(rng, pattern)
    elif pattern == "blobs":
        mix = smooth_noise(rng, size, (between(rng, 10, 60),) * 2) > 0.4
    elif pattern == "granite":
        mix = 0.5 + 0.3 * np.sum([smooth_noise(rng, size, (between(rng, 5, n),) * 2) for n in (40, 150, 300)], 0)
    elif pattern == "wood":
        shade = near_color(rng, np.multiply((170, 120, 72), rng.uniform(0.4, 1.35)).tolist(), 8)
        colors = (shade, [int(level * 0.65) for level in shade])
        mix = 0.5 + 0.22 * smooth_noise(rng, size, (between(rng, 60, 250), between(rng, 3, 10)))
    else:
        shade = near_color(rng, [rng.uniform(228, 255)] * 3, 2) if pattern == "white" else any_color(rng)
        colors = (shade, [int(level * 0.93) for level in shade])
        mix = 0.3 + rng.uniform(0, 0.2) * smooth_noise(rng, size, (between(rng, 4, 300),) * 2)
    ramp = np.linspace(colors[0], colors[1], 256).astype(np.uint8)[:, None]
    levels = cv2.GaussianBlur((np.clip(mix, 0, 1) * 255).astype(np.uint8), (3, 3), 0)
    return cv2.applyColorMap(levels, ramp)


def _flowers(rng: Rng, ground: Sequence[int]) -> Pixels:
    """A repeating print of many colours, whose motifs can be as large as a card."""
    side = between(rng, 40, 200)
    tile, inks = np.full((side, side, 3), ground, np.uint8), [any_color(rng) for _ in range(between(rng, 1, 4))]
    for _ in range(between(rng, 1, 12)):
        center, radius, ink = rng.integers(side, size=2).tolist(), between(rng, 4, side / 4), pick(rng, inks)
        for angle in range(between(rng, 0, 60), 180, pick(rng, [36, 60, 180])):
            cv2.ellipse(tile, center, (radius, radius // 3 + 1), angle, 0, 360, ink, -1, cv2.LINE_AA)
    return cv2.copyMakeBorder(tile, 0, SIDE - side, 0, SIDE - side, cv2.BORDER_REFLECT)


def _busy(rng: Rng, pattern: str) -> Floats:
    size, period = (SIDE, SIDE), rng.uniform(5, pick(rng, [16, 40]))
    x = np.arange(SIDE, dtype=np.float32)[None] / period
    noise = smooth_noise(rng, size, (round(SIDE / period * rng.uniform(0.3, 1.6)),) * 2)
    if pattern == "speckles":
        return np.asarray(np.abs(noise) > rng.uniform(0.2, 0.8))
    wavy = x + rng.uniform(0, 0.6) * np.sin(x.T * rng.uniform(1.5, 7)) + noise * pick(rng, [0, 0.15])
    lines = wavy % 1 > rng.uniform(0.25, 0.7)
    return np.asarray(lines & lines.T if pattern == "lattice" else lines)


def add_clutter(rng: Rng, image: Pixels, card_width: float) -> None:
    """Pens, coasters and scraps of paper, drawn before the cards."""
    for _ in range(pick(rng, [0, 0, 0, 1, 2, 4])):
        center = between(rng, 0, image.shape[1]), between(rng, 0, image.shape[0])
        color = pick(rng, [any_color(rng), any_color(rng), (245, 245, 245)])
        if rng.random() < 0.4:
            cv2.circle(image, center, between(rng, 4, card_width * 0.7), color, pick(rng, [-1, 8]), cv2.LINE_AA)
        else:
            size = card_width * pick(rng, [0.1, 0.3, 1.8]), card_width * rng.uniform(0.3, 2.6)
            box = cv2.boxPoints((center, size, rng.uniform(0, 180)))
            cv2.fillConvexPoly(image, box.astype(np.int32), color, cv2.LINE_AA)
