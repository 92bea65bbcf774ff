"""Things that lie on the cards, or beside them: mugs, hands, phones, paper and snacks."""

from collections.abc import Callable

import cv2
import numpy as np

from training.scenes.chance import Rgb, Rng, any_color, between, near_color, pick, smooth_noise
from vision.arrays import Floats, Pixels, homography_between, project, rectangle, rotation

#: A thing is drawn on a square of so many pixels, in which a card is `_CARD` wide.
_SIDE, _CARD = 320, 64
_MIDDLE = (_SIDE // 2, _SIDE // 2)


def _solid(color: Rgb) -> tuple[int, int, int, int]:
    return (*color, 255)


def _material(rng: Rng) -> Rgb:
    return pick(
        rng, [any_color(rng), any_color(rng), near_color(rng, (238, 238, 235), 6), near_color(rng, (25,) * 3, 6)]
    )


def _vessel(rng: Rng, sprite: Pixels) -> None:
    """A mug, glass, can or bowl, with as much of its side as the camera sees."""
    radius, color = between(rng, 0.4 * _CARD, 1.25 * _CARD), _material(rng)
    if rng.random() < 0.6:
        handle = np.add(_MIDDLE, rotation(rng.uniform(0, 7))[0] * radius * 1.1).astype(int).tolist()
        cv2.circle(sprite, handle, between(rng, 8, 20), _solid(color), pick(rng, [-1, 6]), cv2.LINE_AA)
    foot = (_MIDDLE[0], _MIDDLE[1] + pick(rng, [0, between(rng, 0, _CARD)]))
    cv2.line(sprite, foot, _MIDDLE, _solid(near_color(rng, color, 10)), 2 * radius, cv2.LINE_AA)
    drink = pick(rng, [near_color(rng, (75, 45, 25), 15), any_color(rng), near_color(rng, color, 20)])
    cv2.circle(sprite, _MIDDLE, round(radius * rng.uniform(0.6, 0.95)), _solid(drink), -1, cv2.LINE_AA)
    if rng.random() < 0.25:
        _heap(rng, sprite, radius * 0.6)


def _hand(rng: Rng, sprite: Pixels) -> None:
    skin = near_color(rng, np.multiply((232, 176, 146), rng.uniform(0.3, 1.08)).tolist(), 8)
    (x, y), size = _MIDDLE, _CARD * rng.uniform(0.8, 1.25)
    if rng.random() < 0.6:
        cv2.line(sprite, (x, y), (x, _SIDE), _solid(skin), round(size * 0.9), cv2.LINE_AA)
        sleeve = _solid(pick(rng, [skin, any_color(rng)]))
        cv2.line(sprite, (x, y + round(1.6 * size)), (x, 2 * _SIDE), sleeve, round(size * 1.1), cv2.LINE_AA)
    spread, reach = rng.uniform(0, 0.25), rng.uniform(0.3, 1.3)
    for finger in (-1.5, -0.5, 0.5, 1.5, pick(rng, [-1, 1]) * rng.uniform(2, 2.4)):
        thumb = abs(finger) > 1.9
        root = np.array([x + finger * size * 0.27, y - size * (-0.1 if thumb else 0.4)])
        bearing = np.sign(finger) * rng.uniform(0.6, 1.6) if thumb else finger * spread
        tip = root - rotation(bearing)[1] * size * reach * rng.uniform(0.7, 1.1)
        color = _solid(near_color(rng, skin, 3))
        cv2.line(sprite, root.astype(int).tolist(), tip.astype(int).tolist(), color, round(size * 0.25), cv2.LINE_AA)
    cv2.ellipse(sprite, _MIDDLE, (round(size * 0.68), round(size * 0.8)), 0, 0, 360, _solid(skin), -1, cv2.LINE_AA)


def _slab(rng: Rng, sprite: Pixels) -> None:
    """A phone, a box, a coaster or a sheet of paper."""
    half = (_CARD * rng.uniform((0.3, 0.6), (1.15, 1.6))).astype(int)
    low, high, color = _MIDDLE - half, _MIDDLE + half, _solid(_material(rng))
    for thickness in (-1, between(rng, 1, 16)):
        cv2.rectangle(sprite, low.tolist(), high.tolist(), color, thickness, cv2.LINE_AA)
    ink = _solid(_material(rng))
    if rng.random() < 0.3:
        cv2.rectangle(sprite, (low + 3).tolist(), (high - 3).tolist(), ink, -1)
    for y in range(low[1] + 12, high[1] - 4, between(rng, 7, 30)) if rng.random() < 0.5 else ():
        cv2.line(sprite, (low[0] + 6, y), (between(rng, low[0] + 6, high[0]), y), ink, between(rng, 1, 3))


def _lump(rng: Rng, sprite: Pixels) -> None:
    """A napkin, a wrapper, a biscuit or a paw."""
    turn = np.linspace(0, 2 * np.pi, between(rng, 4, 24), endpoint=False)
    radii = _CARD * rng.uniform(0.5, 1.4) * (1 + rng.uniform(0, 0.25) * rng.normal(size=len(turn))).clip(0.4, 1.6)
    outline = _MIDDLE + radii[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    cv2.fillPoly(sprite, [outline.astype(np.int32)], _solid(_material(rng)), cv2.LINE_AA)


def _heap(rng: Rng, sprite: Pixels, reach: float = 0.7 * _CARD) -> None:
    """Dice, coins, keys or crisps."""
    color, spread = any_color(rng), pick(rng, [10, 60])
    for _ in range(between(rng, 1, 25)):
        center = (_MIDDLE + rng.uniform(-reach, reach, 2)).astype(int).tolist()
        axes = between(rng, 5, 20), between(rng, 4, 14)
        cv2.ellipse(sprite, center, axes, rng.uniform(0, 180), 0, 360, _solid(near_color(rng, color, spread)), -1)


def _stick(rng: Rng, sprite: Pixels) -> None:
    """A pen, a finger or a bottle."""
    reach, width = between(rng, 0.5 * _CARD, 1.5 * _CARD), between(rng, 6, pick(rng, [20, 70]))
    cv2.line(sprite, (_MIDDLE[0], _MIDDLE[1] - reach), (_MIDDLE[0], _MIDDLE[1] + reach), _solid(_material(rng)), width)


_KINDS: list[Callable[[Rng, Pixels], None]] = [
    _vessel,
    _vessel,
    _hand,
    _hand,
    _slab,
    _slab,
    _lump,
    _lump,
    _heap,
    _stick,
]


def paint_thing(rng: Rng, image: Pixels, view: Floats, at_xy: Floats, texture: Pixels) -> Pixels:
    """Paints something at a point of the table, which `view` maps to the photo. Returns its H×W mask."""
    sprite: Pixels = np.zeros((_SIDE, _SIDE, 4), np.uint8)
    pick(rng, _KINDS)(rng, sprite)
    colors, alpha = sprite[..., :3].astype(np.float32), sprite[..., 3]
    if rng.random() < 0.25:
        colors += (cv2.resize(texture, (_SIDE, _SIDE)) - colors) * np.float32(rng.uniform(0.3, 1))
    if rng.random() < 0.7:
        rounded = cv2.blur(alpha, (between(rng, 5, 31),) * 2) / np.float32(255)
        light = smooth_noise(rng, (_SIDE, _SIDE), (between(rng, 3, 40),) * 2) * np.float32(rng.uniform(0, 0.12))
        colors *= (1 + light - (1 - rounded) * np.float32(rng.uniform(0, 0.8)))[..., None]
    opacity = 1 if rng.random() < 0.92 else rng.uniform(0.5, 0.9)
    sprite = cv2.merge([cv2.convertScaleAbs(colors.clip(0)), alpha])
    on_table = rectangle(_SIDE / _CARD, _SIDE / _CARD) @ rotation(rng.uniform(0, 2 * np.pi)) + at_xy
    placement = homography_between(rectangle(_SIDE, _SIDE, _MIDDLE), on_table)
    if (on_table @ view[2, :2] + view[2, 2]).min() < 0.2:  # behind the camera
        return np.zeros(image.shape[:2], np.uint8)
    warped = cv2.warpPerspective(sprite, view @ placement, image.shape[1::-1])
    mask = cv2.extractChannel(warped, 3)
    left, top, width, height = cv2.boundingRect(mask)
    card_width = float(np.linalg.norm(np.diff(project(view, at_xy + np.array([[0, 0], [1, 0]])), axis=0)))
    margin = round(0.3 * card_width)
    near = np.s_[max(0, top - margin) : top + height + margin + 1, max(0, left - margin) : left + width + margin + 1]
    weight = mask[near] * np.float32(opacity / 255)
    shadow = cv2.blur(weight, (1 + between(rng, 0, margin),) * 2)
    shadow = cv2.warpAffine(shadow, np.column_stack([np.eye(2), rng.normal(0, margin / 4, 2)]), shadow.shape[::-1])
    shaded = (image[near] * (1 - shadow * np.float32(rng.uniform(0, 0.6)))[..., None]).astype(np.uint8)
    image[near] = cv2.blendLinear(cv2.cvtColor(warped[near], cv2.COLOR_RGBA2RGB), shaded, weight, 1 - weight)
    return mask
