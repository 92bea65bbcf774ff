"""Table surfaces: photographs from a folder, drawn cloths and wood, and clutter."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from training.scenes.chance import Rng, any_color, between, near_color, pick, smooth_noise
from vision.arrays import Floats, Pixels
from vision.load import load_photo

SIDE = 640
_CALM_PATTERNS = ("plain", "plain", "white", "stripes", "stripes", "dots", "checks", "wood", "blobs")
_HELD_OUT_PATTERNS = ("white", "zigzag", "rings", "wood")
#: Fine, bold patterns with white in them, which can pass for the edges of lower cards.
_BUSY_PATTERNS = ("waves", "speckles", "lattice")
_TRAINING_PATTERNS = ("plain", "white", "white", "stripes", "dots", "checks", "wood", "blobs", "waves", *_BUSY_PATTERNS)


class Tables:
    """Every fourth photograph, and two patterns, are held out of training."""

    def __init__(self, folder: Path | None, held_out: bool, calm: bool = False) -> None:
        paths = sorted(folder.glob("*.jpg")) if folder else []
        self._photos = [
            cv2.resize(load_photo(path, need_color=False), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
            for index, path in enumerate(paths)
            if (index % 4 == 2) == held_out
        ]
        self._patterns: Sequence[str] = (
            _HELD_OUT_PATTERNS if held_out else _CALM_PATTERNS if calm else _TRAINING_PATTERNS
        )

    def surface(self, rng: Rng) -> Pixels:
        if self._photos and rng.random() < 0.5:
            photo = pick(rng, self._photos)
            return np.ascontiguousarray(photo[..., rng.permutation(3)]) if rng.random() < 0.2 else photo
        return _drawn(rng, pick(rng, self._patterns))


def _drawn(rng: Rng, pattern: str) -> Pixels:
    colors: Sequence[Sequence[int]] = (any_color(rng), pick(rng, [any_color(rng), (245, 245, 240)]))
    x = np.arange(SIDE, dtype=np.float32)[None] / rng.uniform(8, 60)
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
