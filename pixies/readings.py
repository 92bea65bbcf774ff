"""What recognition returns."""

from __future__ import annotations

import io
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from pixies.words.questions import in_full
from scoring.board import Board
from scoring.checks import Notice
from scoring.errors import BoardError
from scoring.round_score import score, shows_flower_power
from vision import decoded
from vision.decoded import Option

if TYPE_CHECKING:  # scoring a board file should not wait for OpenCV
    from PIL.Image import Image

    from vision.arrays import Floats, Pixels


class _Round(Protocol):
    """The round that a reading came from. It holds the evidence, so it can decode again."""

    @property
    def readings(self) -> list[Reading]: ...
    def table_reading(self) -> TableReading: ...
    def answered(self, question: Question, option: Option, seats: Sequence[int] = ()) -> _Round: ...
    def confirmed(self, seats: Sequence[int]) -> _Round: ...


@dataclass(frozen=True)
class Question(decoded.Question):
    """`tableau` is its index in `TableReading.tableaux`, and `turn` its place in the round's queue."""

    tableau: int = 0
    turn: int = field(default=0, compare=False, repr=False, kw_only=True)

    @property
    def text(self) -> str:
        return in_full(self)


class _CutWhenAsked:
    """A crop, which may be given as the function that cuts it. Most programs never look at one."""

    def __get__(self, reading: SpaceReading | None, _owner: type) -> Pixels | None:
        crop = vars(reading)["crop"] if reading else None
        if callable(crop):
            crop = vars(reading)["crop"] = crop()
        return crop

    def __set__(self, reading: SpaceReading, crop: Pixels | Callable[[], Pixels] | None) -> None:
        vars(reading)["crop"] = crop


@dataclass(frozen=True, eq=False, repr=False)
class SpaceReading:
    """The probability of each content that the space can hold, likeliest first, and of a stack.

    Where a card was found, `corners_xy` is its 4×2 outline in `Reading.photo`, clockwise from
    its top left, and `crop` is its upright RGB picture.
    """

    contents: Mapping[str, float]
    validated: float
    corners_xy: Floats | None = None
    crop: _CutWhenAsked = _CutWhenAsked()

    def __repr__(self) -> str:
        return f"SpaceReading(contents={self.contents!r}, validated={self.validated!r})"


@dataclass(frozen=True, eq=False)
class Reading:
    """The best board, with the doubt behind it. `photo` is the upright, reduced RGB image."""

    board: Board
    questions: tuple[Question, ...]
    warnings: tuple[Notice, ...]
    spaces: Mapping[str, SpaceReading] = field(repr=False)
    photo: Pixels = field(repr=False)
    #: What raises no doubt and may still be wrong, as no camera sees it.
    unseen: tuple[Question, ...] = ()
    #: The twins that are not asked about, as either gives the same total. `board` names one of the two on a guess.
    undecided: tuple[Question, ...] = ()
    _round: _Round | None = field(default=None, repr=False)
    _seat: int = field(default=0, repr=False)

    @property
    def final(self) -> bool:
        return not (self.questions or self.unseen)

    def answer(self, question: Question, option: Option) -> Reading:
        """Gives a new reading, decoded again with this answer and the earlier ones. Raises `BoardError`.

        `option` is a bool for a stack, and for a card anything that can lie on the space, offered or not.
        """
        return _of(self).answered(_checked(question), option, [self._seat]).readings[self._seat]

    def confirm(self) -> Reading:
        """Gives a new reading in which every stack, and all that is unseen, is as shown. Questions about cards stay."""
        return _of(self).confirmed([self._seat]).readings[self._seat]

    def annotate(self) -> Image:
        """Gives the photo with the cards' outlines and the total, as in round 1."""
        return annotated([self])

    def _repr_jpeg_(self) -> bytes:
        return _jpeg(self.annotate())


@dataclass(frozen=True, eq=False)
class TableReading:
    """One round: a reading for each player, by photo and then clockwise, and the checks across them."""

    tableaux: tuple[Reading, ...]
    warnings: tuple[Notice, ...]
    _round: _Round | None = field(default=None, repr=False)

    @property
    def questions(self) -> tuple[Question, ...]:
        """The questions of the whole round, in the order in which to ask."""
        return tuple(sorted((q for reading in self.tableaux for q in reading.questions), key=lambda q: q.turn))

    @property
    def unseen(self) -> tuple[Question, ...]:
        """What is unseen in the tableaux that the round's card count does not vouch for."""
        return tuple(question for reading in self.tableaux for question in reading.unseen)

    @property
    def final(self) -> bool:
        return all(reading.final for reading in self.tableaux)

    def answer(self, question: Question, option: Option) -> TableReading:
        """Works as `Reading.answer`. The answer also settles what it can at the other seats."""
        return _of(self).answered(_checked(question), option).table_reading()

    def confirm(self) -> TableReading:
        """Works as `Reading.confirm`, for every tableau."""
        return _of(self).confirmed(range(len(self.tableaux))).table_reading()

    def annotate(self) -> Image:
        """Works as `Reading.annotate`. Several photos stand side by side."""
        return annotated(self.tableaux)

    def _repr_jpeg_(self) -> bytes:
        return _jpeg(self.annotate())


def _of(reading: Reading | TableReading) -> _Round:
    if reading._round is None:
        raise BoardError("Only a reading from recognize() or recognize_table() holds the evidence to decode again.")
    return reading._round


def _checked(question: object) -> Question:
    if not isinstance(question, Question) or question.kind not in ("card", "validated"):
        raise BoardError(f"{question!r} is no question; pass one of the reading's questions.")
    return question


def annotated(
    readings: Sequence[Reading],
    wrong: Sequence[Collection[str]] = (),
    round_number: int = 1,
    flower_power: bool | None = None,
) -> Image:
    """Outlines are green, amber where there is a question, and red on each reading's `wrong` spaces."""
    from vision.annotate import Overlay, side_by_side  # not at the top: a board file needs no OpenCV

    flower_power = (
        any(shows_flower_power(reading.board) for reading in readings) if flower_power is None else flower_power
    )
    return side_by_side(
        (
            reading.photo,
            Overlay(
                reading.board,
                {space: found.corners_xy for space, found in reading.spaces.items() if found.corners_xy is not None},
                {question.space for question in reading.questions},
                score(reading.board, round_number, flower_power).total,
                reading.final,
                spaces,
            ),
        )
        for reading, spaces in zip(readings, wrong or [()] * len(readings), strict=True)
    )


def _jpeg(image: Image) -> bytes:
    image.save(encoded := io.BytesIO(), "JPEG")
    return encoded.getvalue()
