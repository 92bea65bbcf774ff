"""Turns a board's picture by quarters until it lies like the board: half of a table's tableaux face away."""

from collections.abc import Mapping

import numpy as np

from pixies.pictures.picture import Picture
from scoring.spaces import POSITION
from vision.arrays import Floats
from vision.load import encode_jpeg

_QUALITY = 85


def quarter_turns(outlines_xy: Mapping[str, Floats]) -> int:
    """Gives the anticlockwise turns, from the outlines of the cards on these spaces."""
    places = np.array([complex(*POSITION[space][::-1]) for space in outlines_xy])
    middles = np.array([complex(*corners_xy.mean(0)) for corners_xy in outlines_xy.values()])
    heading = float(np.angle(np.vdot(places - places.mean(), middles - middles.mean())))
    return round(heading / (np.pi / 2)) % 4


def turned_points(shares_xy: Floats, turns: int) -> Floats:
    """Turns points that are given in shares of the picture's width and height."""
    for _ in range(turns):
        shares_xy = shares_xy[:, ::-1] * (1, -1) + (0, 1)
    return shares_xy


def turned(picture: Picture, turns: int) -> bytes:
    return encode_jpeg(np.ascontiguousarray(np.rot90(picture.pixels, turns)), _QUALITY) if turns else picture.jpeg
