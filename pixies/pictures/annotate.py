"""Draws a reading on its photo."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from textwrap import wrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scoring.cards import GIANTS
from scoring.names import card_traits, short_effect
from vision.arrays import Pixels, area
from vision.reading import Reading

_SURE, _DOUBTED, _WRONG = (0, 200, 120), (255, 176, 0), (255, 40, 90)
_LINE_LETTERS = 16


def annotate(reading: Reading, wrong: Collection[str] = ()) -> Pixels:
    """Outlines are green, amber where there is a question, and red on the `wrong` spaces."""
    image = Image.fromarray(reading.photo)
    draw = ImageDraw.Draw(image, "RGBA")
    doubted = {question.space for question in reading.questions}
    for space, found in reading.spaces.items():
        if found.corners_xy is None:
            continue
        color = _WRONG if space in wrong else _DOUBTED if space in doubted else _SURE
        size = max(12, round(area(found.corners_xy) ** 0.5 / 11))
        draw.polygon(found.corners_xy.ravel().tolist(), outline=color, width=max(2, size // 5))
        content = reading.board[space]
        name, *traits = card_traits(content)
        traits = [short_effect(GIANTS[content])] if content in GIANTS else traits
        lines = [name, *(line for trait in traits for line in wrap(trait, _LINE_LETTERS))]
        lines += ["VALIDATED"] * (space in reading.board.validated) + ["?"] * (space in doubted)
        x, y = found.corners_xy.mean(0).tolist()
        text, font = "\n".join(lines), ImageFont.load_default(size)
        left, top, right, bottom = draw.multiline_textbbox((x, y), text, font, anchor="ma", align="center")
        draw.rounded_rectangle((left - 5, top - 5, right + 5, bottom + 5), 5, (0, 0, 0, 190))
        draw.multiline_text((x, y), text, "white", font, anchor="ma", align="center")
    return np.asarray(image)


def annotate_all(readings: Sequence[Reading], wrong: Sequence[Collection[str]] = ()) -> Pixels:
    """The tableaux of one photo."""
    photo = readings[0].photo
    for reading, spaces in zip(readings, wrong or [()] * len(readings), strict=True):
        photo = annotate(replace(reading, photo=photo), spaces)
    return photo
