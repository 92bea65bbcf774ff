"""Small random draws."""

from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Floats

Rng = np.random.Generator
Rgb = tuple[int, int, int]
T = TypeVar("T")


def pick(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def between(rng: Rng, low: float, high: float) -> int:
    return round(rng.uniform(low, high))


def near_color(rng: Rng, color: Sequence[float], spread: float) -> Rgb:
    red, green, blue = np.clip(np.add(color, rng.normal(0, spread, 3)), 0, 255)
    return int(red), int(green), int(blue)


def any_color(rng: Rng) -> Rgb:
    return near_color(rng, [rng.uniform(20, 235)] * 3, pick(rng, [10, 40, 80]))


def smooth_noise(rng: Rng, size_wh: tuple[int, int], cells_wh: tuple[int, int]) -> Floats:
    """H×W values of about unit spread that vary over so many cells."""
    coarse = rng.standard_normal(cells_wh[::-1], np.float32)
    return cv2.resize(coarse, size_wh, interpolation=cv2.INTER_CUBIC)
