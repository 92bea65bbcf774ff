"""Original pictures for the stand-in deck: a twig creature in its colour's season."""

from collections.abc import Sequence

import cv2
import numpy as np

from training.scenes.chance import Rng, between, near_color, pick, smooth_noise
from vision.arrays import Pixels

FACE_WH = (298, 416)
SEASONS = {
    "blue": [(150, 190, 228), (205, 222, 242), (70, 135, 180)],
    "green": [(62, 104, 34), (118, 156, 48), (30, 62, 30)],
    "yellow": [(226, 196, 56), (206, 190, 92), (200, 150, 24)],
    "red": [(168, 48, 30), (204, 104, 84), (98, 26, 30)],
}


def _scatter(rng: Rng, picture: Pixels, count: int, radius: float, top: int) -> None:
    """Leaves and stones, each in a shade of what lies beneath it."""
    for _ in range(count):
        x, y = between(rng, 0, FACE_WH[0] - 1), between(rng, top, FACE_WH[1] - 1)
        axes = between(rng, radius / 2, radius), between(rng, radius / 5, radius / 2)
        color = near_color(rng, (picture[y, x] * rng.uniform(0.75, 1.2)).tolist(), 5)
        cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, color, -1)


def backdrop(rng: Rng, colors: Sequence[str]) -> Pixels:
    """One season's shades, or a diagonal band of each for several colours."""
    if len(colors) == 1:
        cells = np.array([[near_color(rng, pick(rng, SEASONS[colors[0]]), 7) for _ in range(3)] for _ in range(4)])
    else:
        cells = np.array([[SEASONS[colors[(x + y) * len(colors) // 13]][0] for x in range(6)] for y in range(8)])
    picture = cv2.resize(cells.astype(np.uint8), FACE_WH)
    _scatter(rng, picture, 25, 50, 0)
    picture = cv2.blur(picture, (between(rng, 3, 17),) * 2)
    _scatter(rng, picture, 45, 22, pick(rng, [0, 300, 330]))
    return picture


def creature_picture(rng: Rng, colors: Sequence[str], size: float = 1) -> Pixels:
    picture = backdrop(rng, colors if len(colors) != 2 else colors[:1])
    x, y = between(rng, 115, 185), between(rng, 275, 300) - round(60 * (size - 1))
    fur = near_color(rng, np.multiply((128, 98, 72), rng.uniform(0.45, 1.4)).tolist(), 8)
    head = (x + between(rng, -14, 14), y - round(62 * size))
    for root in [(x, y)] * 4 + [head] * 2:
        tip = np.add(root, rng.uniform((-75, -55), (75, -35 if root == head else 75)) * size).astype(int)
        cv2.line(picture, root, tip.tolist(), near_color(rng, fur, 12), between(rng, 4, 12), cv2.LINE_AA)
    for center in ((x, y), head):
        axes = between(rng, 26 * size, 46 * size), between(rng, 26 * size, 44 * size)
        cv2.ellipse(picture, center, axes, rng.uniform(-30, 30), 0, 360, near_color(rng, fur, 10), -1, cv2.LINE_AA)
    for side in (-1, 1):
        eye = (head[0] + round(side * 14 * size), head[1])
        cv2.circle(picture, eye, round(10 * size), (226, 214, 190), -1, cv2.LINE_AA)
        cv2.circle(picture, eye, round(6 * size), (20, 14, 12), -1, cv2.LINE_AA)
    if len(colors) == 2:
        flower = (pick(rng, [70, 228]), between(rng, 220, 280))
        for angle in range(0, 180, 30):
            cv2.ellipse(picture, flower, (40, 9), angle, 0, 360, SEASONS[colors[1]][0], -1, cv2.LINE_AA)
    grain = smooth_noise(rng, FACE_WH, (70, 100)) * rng.uniform(2, 9)
    return np.asarray(np.clip(picture + grain[..., None], 0, 255).astype(np.uint8))


def with_subject(rng: Rng, scenery: Pixels, subject: Pixels) -> Pixels:
    """A picture of anything, in any colours, that has only the scenery's palette to say which season it is."""
    scenery = cv2.blur(scenery, (between(rng, 1, pick(rng, [5, 70])),) * 2)
    subject = subject[:: pick(rng, [1, 1, -1])].take(pick(rng, [[0, 1, 2], rng.permutation(3).tolist()]), 2)
    if rng.random() < 0.6:  # the subject's light and shade, dyed all over
        shade = cv2.cvtColor(subject, cv2.COLOR_RGB2GRAY).astype(np.float32)
        shade = (shade / shade.mean()) ** rng.uniform(0.4, 1.2) * rng.uniform(0.7, 1.15)
        dyed = cv2.multiply(cv2.blur(scenery, (61, 61)), cv2.merge([shade] * 3), dtype=cv2.CV_8U)
        share = rng.uniform(0, 0.4)
        scenery = cv2.addWeighted(dyed, 1 - share, subject, share, 0)
    y, x = np.indices((26, 19), np.float32)
    distance = np.hypot((x - rng.normal(9, 1)) / rng.uniform(3, 8), (y - rng.normal(14, 2)) / rng.uniform(4, 10))
    inside = (1 - distance + 0.2 * smooth_noise(rng, (19, 26), (5, 6))) * rng.uniform(1.5, 12) + 0.5
    weight = np.clip(cv2.resize(inside.astype(np.float32), FACE_WH), 0, 1) * np.float32(rng.uniform(0.6, 1))
    return cv2.blendLinear(subject, scenery, weight, 1 - weight)


def dyed(rng: Rng, picture: Pixels, dye: Pixels, strength: float) -> Pixels:
    """The picture's own light and shade, with this share of its colours taken from the dye."""
    shade = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32) + 1
    shade = (shade / shade.mean()) ** rng.uniform(0.6, 1.3) * rng.uniform(0.5, 1.2)
    colored = cv2.multiply(cv2.blur(dye, (between(rng, 60, 200),) * 2), cv2.merge([shade] * 3), dtype=cv2.CV_8U)
    kept = rng.uniform(0.2, 1)
    muted = cv2.transform(picture, np.eye(3) * kept + (1 - kept) / 3)
    return cv2.addWeighted(colored, strength, muted, 1 - strength, 0)


def back_picture() -> Pixels:
    """Rings of the four seasons."""
    picture = np.zeros((*FACE_WH[::-1], 3), np.uint8)
    for ring, color in enumerate(list(SEASONS) * 2):
        cv2.circle(picture, (149, 208), 270 - 33 * ring, SEASONS[color][2 if color == "blue" else 0], -1)
    _scatter(np.random.default_rng(0), picture, 420, 16, 0)
    return picture
