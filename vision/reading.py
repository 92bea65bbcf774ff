"""What recognition returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from scoring.board import Board
from scoring.cards import twin_of
from scoring.checks import Notice

if TYPE_CHECKING:  # scoring a board file should not wait for OpenCV
    from vision.arrays import Floats, Pixels


@dataclass(frozen=True)
class Question:
    """What a person should confirm. The likeliest option is first, and is the one on the board."""

    space: str
    kind: Literal["card", "validated"]
    options: tuple[str | bool, ...]

    @property
    def between_twins(self) -> bool:
        return len(self.options) == 2 and twin_of(str(self.options[0])) == self.options[1]


@dataclass(frozen=True, eq=False)
class SpaceReading:
    """The probability of each content that the space can hold, likeliest first, and of a stack.

    Where a card was found, `corners_xy` is its 4×2 outline in `Reading.photo`, clockwise from
    its top left, and `crop` is its upright RGB picture.
    """

    contents: Mapping[str, float]
    validated: float
    corners_xy: Floats | None = field(default=None, repr=False)
    crop: Pixels | None = field(default=None, repr=False)


@dataclass(frozen=True, eq=False)
class Reading:
    """The best board, with the doubt behind it. `photo` is the upright, reduced RGB image."""

    board: Board
    questions: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    spaces: Mapping[str, SpaceReading] = field(repr=False)
    photo: Pixels = field(repr=False)


@dataclass(frozen=True, eq=False)
class TableReading:
    """One round: a reading for each player, by photo and then clockwise, and the checks across them."""

    tableaux: tuple[Reading, ...]
    warnings: tuple[Notice, ...]
