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
    from vision.decode.weights import Weights
    from vision.evidence import Table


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
    #: What the board was decoded from, so that the page can decode it again with a player's answers.
    _evidence: tuple[Table, Weights] | None = field(default=None, repr=False)
