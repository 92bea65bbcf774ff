"""A player who knows the true boards, and what it costs them to make a reading final."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scoring.board import Board
from scoring.spaces import EMPTY
from vision.reading import Option, Question, Reading, TableReading

#: Opening the picker, finding a card in it, and choosing that.
_TO_PICK_A_CARD = 3


def tableaux_of(reading: Reading | TableReading | None) -> Sequence[Reading]:
    return reading.tableaux if isinstance(reading, TableReading) else [reading] if reading else []


def true_option(question: Question, label: Board | None) -> Option:
    """A tableau that no label has is left as it was read."""
    if label is None:
        return question.options[0]
    return label[question.space] if question.kind == "card" else question.space in label.validated


def played_out(
    reading: Reading | TableReading, labels: Mapping[int, Board]
) -> tuple[Reading | TableReading, Counter[int]]:
    """The final reading, and each tableau's taps. As on the pages, the cards are asked about before any look."""
    taps = Counter[int]()
    while not reading.final:
        first, *_ = *(own for own in reading.questions if own.kind == "card"), *reading.questions, *reading.unseen
        seat, label = first.tableau, labels.get(first.tableau)
        if first.kind == "card" and first in reading.questions:
            asked = [first]
            is_offered = true_option(first, label) in first.options
            taps[seat] += (not first.between_twins) if is_offered else _TO_PICK_A_CARD
        else:
            asked = _look_at(tableaux_of(reading)[seat], seat)
            changed = [own for own in asked if true_option(own, label) != own.options[0]]
            taps[seat] += 1 + sum(_TO_PICK_A_CARD if own.options[0] == EMPTY else 1 for own in changed)
        for question in asked:
            reading = reading.answer(question, true_option(question, label))
    return reading, taps


def _look_at(reading: Reading, seat: int) -> list[Question]:
    """Every tick, and the Giants' places that the frame left out."""
    board = reading.board
    ticks = [Question(s, "validated", (s in board.validated, s not in board.validated), seat) for s in board.faceup]
    return ticks + [question for question in reading.unseen if question.kind == "card"]
