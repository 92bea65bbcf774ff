"""Draws readings on their photos."""

from collections.abc import Collection, Mapping, Sequence
from textwrap import wrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from scoring.board import Board
from scoring.cards import GIANTS
from scoring.names import card_traits, short_effect
from scoring.round_score import score, shows_flower_power
from vision.arrays import Floats, area
from vision.reading import Reading

_SURE, _DOUBTED, _WRONG = (0, 200, 120), (255, 176, 0), (255, 40, 90)
_LINE_LETTERS = 16


def annotate(
    readings: Sequence[Reading],
    wrong: Sequence[Collection[str]] = (),
    round_number: int = 1,
    flower_power: bool | None = None,
) -> Image.Image:
    """Outlines are green, amber where there is a question, and red on each reading's `wrong` spaces."""
    flower_power = any(shows_flower_power(own.board) for own in readings) if flower_power is None else flower_power
    images: dict[int, Image.Image] = {}
    for reading, spaces in zip(readings, wrong or [()] * len(readings), strict=True):
        if id(reading.photo) not in images:
            images[id(reading.photo)] = Image.fromarray(reading.photo)
        outlines = {space: found.corners_xy for space, found in reading.spaces.items() if found.corners_xy is not None}
        doubted = {question.space for question in reading.questions}
        total = score(reading.board, round_number, flower_power).total
        draw_board(images[id(reading.photo)], reading.board, outlines, doubted, total, spaces)
    height = max(image.height for image in images.values())
    padded = [np.asarray(ImageOps.expand(own, (0, 0, 0, height - own.height))) for own in images.values()]
    return Image.fromarray(np.hstack(padded))


def draw_board(
    image: Image.Image,
    board: Board,
    outlines: Mapping[str, Floats],
    doubted: Collection[str],
    total: int | None,
    wrong: Collection[str] = (),
) -> None:
    """`outlines` gives the 4×2 corners of the card on each space."""
    draw = ImageDraw.Draw(image, "RGBA")
    if not outlines:
        return
    size = max(12, round(float(np.median([area(corners_xy) for corners_xy in outlines.values()])) ** 0.5 / 11))
    for space, corners_xy in outlines.items():
        color = _WRONG if space in wrong else _DOUBTED if space in doubted else _SURE
        draw.polygon(corners_xy.ravel().tolist(), outline=color, width=max(2, size // 5))
        content = board[space]
        name, *traits = card_traits(content)
        traits = [short_effect(GIANTS[content])] if content in GIANTS else traits
        lines = [name, *(line for trait in traits for line in wrap(trait, _LINE_LETTERS))]
        lines += ["VALIDATED"] * (space in board.validated) + ["?"] * (space in doubted)
        _label(draw, corners_xy.mean(0), "\n".join(lines), size, "white")
    points_xy = np.concatenate(list(outlines.values()))
    above_xy = np.array([points_xy[:, 0].mean(), max(0, points_xy[:, 1].min() - 4 * size)])
    if total is not None:
        _label(draw, above_xy, f"Total {total}{'?' * bool(doubted)}", 3 * size, _DOUBTED if doubted else _SURE)


def _label(draw: ImageDraw.ImageDraw, top_xy: Floats, text: str, size: int, color: str | tuple[int, ...]) -> None:
    (x, y), font = top_xy.tolist(), ImageFont.load_default(size)
    left, top, right, bottom = draw.multiline_textbbox((x, y), text, font, anchor="ma", align="center")
    draw.rounded_rectangle((left - 5, top - 5, right + 5, bottom + 5), 5, (0, 0, 0, 190))
    draw.multiline_text((x, y), text, color, font, anchor="ma", align="center")
