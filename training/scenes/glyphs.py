"""The symbols printed on cards, as RGBA sprites: drawn here, or cut from a folder of faces."""

from collections.abc import Mapping
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scoring.cards import COLORS
from vision.arrays import Pixels

Glyphs = Mapping[str, Pixels]

BADGE_COLORS = {"blue": (50, 160, 222), "green": (112, 186, 66), "yellow": (248, 204, 8), "red": (216, 16, 44)}
_BADGE_MARKS = {"blue": "o", "green": "^", "yellow": "+", "red": "="}


def stamp(face: Pixels, sprite: Pixels, center_xy: tuple[float, float], scale: float = 1) -> None:
    """Blends a sprite onto a face, clipped to it."""
    if scale != 1:
        sprite = cv2.resize(sprite, None, fx=scale, fy=scale)
    left, top = round(center_xy[0] - sprite.shape[1] / 2), round(center_xy[1] - sprite.shape[0] / 2)
    sprite = sprite[max(0, -top) :, max(0, -left) :]
    area = face[max(0, top) :, max(0, left) :][: sprite.shape[0], : sprite.shape[1]]
    sprite = sprite[: area.shape[0], : area.shape[1]]
    alpha = sprite[..., 3:] / np.float32(255)
    area[:] = area * (1 - alpha) + sprite[..., :3] * alpha


def white(alpha: Pixels) -> Pixels:
    return np.dstack([np.full((*alpha.shape, 3), 255, np.uint8), alpha])


def _lettering(text: str, size_wh: tuple[int, int]) -> Pixels:
    canvas = Image.new("L", (200, 200))
    ImageDraw.Draw(canvas).text((30, 0), text, 255, ImageFont.load_default(150), stroke_width=3)
    return cv2.resize(np.asarray(canvas.crop(canvas.getbbox())), size_wh, interpolation=cv2.INTER_AREA)


def _strokes(lines: list[Pixels], thickness: int, side: int) -> Pixels:
    canvas = np.zeros((120, 120), np.uint8)
    cv2.polylines(canvas, [line.astype(np.int32) for line in lines], False, (255,), thickness)
    return white(cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA))


def rounded_mask(size_wh: tuple[int, int], radius: int, inset: int = 0) -> Pixels:
    mask = Image.new("L", (size_wh[0] * 2, size_wh[1] * 2))
    box = (inset * 2, inset * 2, mask.width - 1 - inset * 2, mask.height - 1 - inset * 2)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * 2, 255)
    return np.asarray(mask.reduce(2))


@cache
def drawn_glyphs() -> Glyphs:
    turn = np.linspace(0, 3.7 * np.pi, 60)
    spiral = 60 + (8 + turn * 4)[:, None] * np.stack([np.cos(turn), np.sin(turn)], 1)
    glyphs = {str(n): white(_lettering(str(n), (30 if n == 1 else 52, 106))) for n in range(1, 10)}
    glyphs["spiral"] = _strokes([spiral], 14, 31)
    glyphs["cross"] = _strokes([np.array([[15, 15], [105, 105]]), np.array([[105, 15], [15, 105]])], 24, 29)
    glyphs["slash"] = _strokes([np.array([[70, 10], [50, 110]])], 8, 26)
    glyphs["arrow"] = _strokes([np.array([[60, 8], [60, 108]]), np.array([[28, 72], [60, 108], [92, 72]])], 14, 56)
    glyphs["card"] = white(rounded_mask((25, 35), 4))
    for color in COLORS:
        badge = np.full((29, 29, 3), BADGE_COLORS[color], np.uint8)
        stamp(badge, white(_lettering(_BADGE_MARKS[color], (13, 13))), (14.5, 14.5))
        glyphs[color] = np.dstack([badge, rounded_mask((29, 29), 5)])
    return glyphs


def cut_glyphs(faces: Mapping[str, Pixels]) -> Glyphs:
    """The printed symbols themselves, taken from cards whose pictures are dark behind them."""

    def cut(card_id: str, left: int, top: int, right: int, bottom: int) -> Pixels:
        darkest_channel = faces[card_id][top:bottom, left:right].min(2).astype(np.float32)
        return white(np.clip((darkest_channel - 170) * 4, 0, 255).astype(np.uint8))

    donors = ["green-yellow-1", "blue-green-2", "green-red-3", "green-4-x1", "green-red-5"]
    donors += ["green-6-x1", "green-7", "red-8", "green-9-x4"]
    glyphs = dict(drawn_glyphs())
    glyphs.update({str(n): cut(donor, 121, 34, 177, 150) for n, donor in enumerate(donors, 1)})
    glyphs["spiral"] = cut("green-4-s4", 35, 35, 69, 69)
    glyphs["cross"] = cut("green-6-x1", 229, 35, 263, 69)
    for color, donor in zip(COLORS, ("blue-4", "green-5", "yellow-5", "red-5"), strict=True):
        glyphs[color] = np.dstack([faces[donor][359:388, 135:164], rounded_mask((29, 29), 5)])
    return glyphs
