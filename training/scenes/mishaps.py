"""What spoils a photo: a frame that cuts the tableau, a lamp's reflection, flicker, and a phone's special modes."""

import cv2
import numpy as np

from training.scenes.chance import Rng, between, pick, smooth_noise
from vision.arrays import Floats, Pixels, project

#: Under a veil of so many levels, a card is hard to make out.
_DAZZLING = 150


def cut_by_the_frame(rng: Rng, view: Floats, centers_xy: Floats, size_wh: tuple[int, int]) -> Floats:
    """Moves a view until the frame's edge passes near the middle of the outermost card on one side."""
    seen, axis, side = project(view, centers_xy), int(rng.integers(2)), pick(rng, [-1, 1])
    card = np.linalg.norm(project(view, centers_xy + np.array([1, 0])) - seen, axis=1).mean()
    outermost = side * (side * seen[:, axis]).max()
    shift = np.eye(3)
    shift[axis, 2] = size_wh[axis] * (side > 0) - outermost + side * card * rng.uniform(-0.5, pick(rng, [0.2, 0.9]))
    depths = [np.linalg.inv(shift @ view)[2] @ (x, y, 1) for x in (0, size_wh[0]) for y in (0, size_wh[1])]
    return np.asarray(shift @ view) if min(depths) > 0.1 * max(depths) else view


def dazzle(rng: Rng, image: Pixels, at_xy: Floats, card_width: float) -> tuple[Pixels, Pixels]:
    """A lamp's reflection that washes out what lies under it. Also gives its H×W mask."""
    size_wh = (image.shape[1], image.shape[0])
    y, x = np.indices((size_wh[1] // 8, size_wh[0] // 8), np.float32) * 8
    spread = card_width * rng.uniform(0.25, 0.8) * rng.uniform(0.7, 1.4, 2)
    distance = ((x - at_xy[0]) / spread[0]) ** 2 + ((y - at_xy[1]) / spread[1]) ** 2
    strength = np.exp(-((distance / 2) ** rng.uniform(1, 2.5))) * rng.uniform(170, 420)
    veil = cv2.resize(strength.clip(0, 255).astype(np.uint8), size_wh)
    veils: Pixels = cv2.cvtColor(veil, cv2.COLOR_GRAY2RGB)
    lit = cv2.add(image, veils) if rng.random() < 0.5 else cv2.add(image, cv2.multiply(~image, veils, scale=1 / 255))
    return lit, cv2.threshold(veil, _DAZZLING, 255, cv2.THRESH_BINARY)[1]


def flicker(rng: Rng, image: Pixels) -> Pixels:
    """The bands that a rolling shutter makes of an LED lamp."""
    axis = int(rng.random() < 0.3)
    phase = np.linspace(0, 2 * np.pi * rng.uniform(3, 45), image.shape[axis]) + rng.uniform(0, 7)
    dark = np.clip((np.sin(phase) + rng.uniform(-0.4, 0.4)) * pick(rng, [0.5, 1, 2, 6]) + 0.5, 0, 1)
    gains = 1 - dark[:, None] * rng.uniform(0.15, 0.75) * (1 + rng.normal(0, 0.06, 3))
    levels = np.expand_dims((gains.clip(0, 1) * 255).astype(np.uint8), 1 - axis)
    return cv2.multiply(image, cv2.resize(levels, image.shape[1::-1]), scale=1 / 255)


def portrait_blur(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    """Sharp at one depth, or in one patch, and blurred elsewhere."""
    size_wh = (image.shape[1], image.shape[0])
    y, x = np.indices((16, 16), np.float32) / 16 - rng.uniform(0.25, 0.75, (2, 1, 1)).astype(np.float32)
    away = pick(rng, [np.abs(y), np.abs(x), np.hypot(x, y)]) + 0.04 * smooth_noise(rng, (16, 16), (4, 4))
    weight = cv2.resize(np.clip((away - rng.uniform(0, 0.2)) * rng.uniform(3, 20), 0, 1).astype(np.float32), size_wh)
    box = (2 * between(rng, 1, card_width * 0.035 + 1) + 1,) * 2
    return cv2.blendLinear(cv2.blur(cv2.blur(image, box), box), image, weight, 1 - weight)


def night_smear(rng: Rng, image: Pixels, card_width: float) -> Pixels:
    """Frames merged out of register, or a long shake, and then the grain smoothed away with the detail."""
    reach = max(1.0, card_width * rng.uniform(0.005, 0.04))
    path = rng.normal(0, reach / 2, (pick(rng, [2, 3, 6]), 2))
    if rng.random() < 0.5:
        path = np.linspace(path[0], path[1], 6)
    merged = np.zeros(image.shape, np.float32)
    for shift_xy in path - path.mean(0):
        move = np.column_stack([np.eye(2), shift_xy])
        cv2.accumulate(cv2.warpAffine(image, move, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE), merged)
    return cv2.medianBlur(cv2.convertScaleAbs(merged, alpha=1 / len(path)), pick(rng, [3, 5]))
