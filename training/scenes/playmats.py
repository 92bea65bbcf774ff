"""Paints a playmat, whose printed places look much like cards. Lengths are in card widths."""

from collections.abc import Mapping

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scoring.spaces import GRID_SPACES
from training.scenes.chance import Rng, any_color, between, near_color, pick
from vision.arrays import Floats, Pixels, project
from vision.rectify import CARD_HEIGHT, CARD_XY

_PIXELS_A_CARD = 160


def paint_playmat(
    rng: Rng, image: Pixels, view: Floats, homes_xy: Mapping[str, Floats], cloth: Pixels | None
) -> dict[str, Floats]:
    """A mat with no `cloth` is plain. Returns the outline in the photo of each printed place."""
    homes_xy = homes_xy if rng.random() < 0.75 else {space: homes_xy[space] for space in GRID_SPACES}
    low = np.min([*homes_xy.values()], 0) - rng.uniform(0.85, 1.6, 2)
    high = np.max([*homes_xy.values()], 0) + rng.uniform(0.85, 1.6, 2)
    width, height = ((high - low) * _PIXELS_A_CARD).astype(int).tolist()
    mat = Image.fromarray(cv2.resize(_ground(rng, cloth), (width, height), interpolation=cv2.INTER_CUBIC))
    size = np.array([1, CARD_HEIGHT]) + pick(rng, [rng.uniform(-0.04, 0.1), rng.uniform(0.06, 0.22)])
    middles = {space: (home_xy - low) * _PIXELS_A_CARD for space, home_xy in homes_xy.items()}
    _print_places(rng, mat, middles, size * _PIXELS_A_CARD, numbered=cloth is not None and rng.random() < 0.7)
    to_photo = view @ [[1 / _PIXELS_A_CARD, 0, low[0]], [0, 1 / _PIXELS_A_CARD, low[1]], [0, 0, 1]]
    softened = cv2.GaussianBlur(np.asarray(mat), (3, 3), 0)
    cv2.warpPerspective(softened, to_photo, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)
    return {space: project(view, CARD_XY * size / (1, CARD_HEIGHT) + home_xy) for space, home_xy in homes_xy.items()}


def _ground(rng: Rng, cloth: Pixels | None) -> Pixels:
    color = np.multiply(any_color(rng), pick(rng, [0.3, 0.5, 1]))
    if cloth is None:
        return np.full((2, 2, 3), color, np.uint8)
    if rng.random() < 0.5:
        return cv2.convertScaleAbs(cloth, alpha=rng.uniform(0.4, 1))
    clouds = rng.normal(color, rng.uniform(10, 60), (between(rng, 3, 24), between(rng, 3, 24), 3))
    return np.asarray(clouds.clip(0, 255), np.uint8)


def _print_places(rng: Rng, mat: Image.Image, middles: Mapping[str, Floats], size: Floats, numbered: bool) -> None:
    ink = pick(rng, [near_color(rng, (240, 240, 235), 8)] * 3 + [near_color(rng, (215, 175, 80), 20), any_color(rng)])
    fill = pick(rng, [None] * 4 + [(*pick(rng, [ink, any_color(rng), (0, 0, 0)]), between(rng, 20, 140))])
    line, radius = between(rng, 2, pick(rng, [5, 12])), pick(rng, [0, between(rng, 4, 20)])
    font = ImageFont.load_default(between(rng, 40, 130))
    number_at, boldness = (0, pick(rng, [0, 0, -0.28]) * size[1]), between(rng, 0, 4)
    draw = ImageDraw.Draw(mat, "RGBA")
    for space, middle in middles.items():
        draw.rounded_rectangle((*(middle - size / 2), *(middle + size / 2)), radius, fill, ink, line)
        if numbered and space in GRID_SPACES:
            draw.text(tuple(middle + number_at), space, ink, font, anchor="mm", stroke_width=boldness)
