"""Draws boards on their photos."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from textwrap import wrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from scoring.board import Board
from scoring.cards import GIANTS
from scoring.names import card_traits, short_effect
from vision.arrays import Floats, Pixels, area

_SURE, _DOUBTED, _WRONG = (0, 200, 120), (255, 176, 0), (255, 40, 90)
_LINE_LETTERS = 16


@dataclass(frozen=True)
class Overlay:
    """`outlines` gives the 4×2 corners of the card on each space."""

    board: Board
    outlines: Mapping[str, Floats]
    doubted: Collection[str]
    total: int | None
    is_final: bool
    wrong: Collection[str] = ()

    def draw_on(self, image: Image.Image) -> None:
        if not self.outlines:
            return
        draw, outlines_xy = ImageDraw.Draw(image, "RGBA"), [*self.outlines.values()]
        size = max(12, round(float(np.median([area(corners_xy) for corners_xy in outlines_xy])) ** 0.5 / 11))
        for space, corners_xy in self.outlines.items():
            color = _WRONG if space in self.wrong else _DOUBTED if space in self.doubted else _SURE
            draw.polygon(corners_xy.ravel().tolist(), outline=color, width=max(2, size // 5))
            content = self.board[space]
            name, *traits = card_traits(content)
            traits = [short_effect(GIANTS[content])] if content in GIANTS else traits
            lines = [name, *(line for trait in traits for line in wrap(trait, _LINE_LETTERS))]
            lines += ["VALIDATED"] * (space in self.board.validated) + ["?"] * (space in self.doubted)
            _label(draw, corners_xy.mean(0), "\n".join(lines), size, "white")
        points_xy = np.concatenate(outlines_xy)
        above_xy = np.array([points_xy[:, 0].mean(), max(0, points_xy[:, 1].min() - 4 * size)])
        if self.total is not None:
            mark, color = ("", _SURE) if self.is_final else ("?", _DOUBTED)
            _label(draw, above_xy, f"Total {self.total}{mark}", 3 * size, color)


def side_by_side(overlays: Iterable[tuple[Pixels, Overlay]]) -> Image.Image:
    """Gives each photo once, with all that is drawn on it."""
    images: dict[int, Image.Image] = {}
    for photo, overlay in overlays:
        if id(photo) not in images:
            images[id(photo)] = Image.fromarray(photo)
        overlay.draw_on(images[id(photo)])
    height = max(image.height for image in images.values())
    padded = [np.asarray(ImageOps.expand(image, (0, 0, 0, height - image.height))) for image in images.values()]
    return Image.fromarray(np.hstack(padded))


def _label(draw: ImageDraw.ImageDraw, top_xy: Floats, text: str, size: int, color: str | tuple[int, ...]) -> None:
    (x, y), font = top_xy.tolist(), ImageFont.load_default(size)
    left, top, right, bottom = draw.multiline_textbbox((x, y), text, font, anchor="ma", align="center")
    draw.rounded_rectangle((left - 5, top - 5, right + 5, bottom + 5), 5, (0, 0, 0, 190))
    draw.multiline_text((x, y), text, color, font, anchor="ma", align="center")
