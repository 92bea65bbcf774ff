"""A board file with its open questions."""

import json
from typing import Any, Literal

from msgspec import Struct, ValidationError, convert

from pixies.play.facts import Written
from scoring.board import Board
from scoring.board_file import board_from_dict, board_to_dict
from scoring.errors import BoardError
from scoring.round_score import Score
from scoring.spaces import GRID_SPACES, SPACES, contents_for
from scoring.text import Text
from vision.reading import Question

_BAD_QUESTIONS = Text('"questions" must list a "space", a "kind" and the "options" that can lie there, or be left out.')


class _Question(Struct):
    space: str
    kind: Literal["card", "validated"]
    options: tuple[str | bool, ...]
    chances: tuple[float, ...] = ()


def with_questions(board: Board, questions: tuple[Question, ...]) -> dict[str, Any]:
    return board_to_dict(board) | ({"questions": [question.to_dict() for question in questions]} if questions else {})


def board_file(board: Board, questions: tuple[Question, ...], score: Score) -> str:
    """To download, with how it was scored."""
    scored_as = {"round": score.round_number, "flower_power": score.flower_power}
    return json.dumps({**with_questions(board, questions), "scored_as": scored_as}, indent=1)


def written_from_dict(value: Any) -> Written:
    """From a board file's JSON value. Raises `BoardError`."""
    board = board_from_dict(value)
    try:
        asked = convert(value.get("questions") or (), tuple[_Question, ...])
    except ValidationError:
        raise BoardError(_BAD_QUESTIONS) from None
    for question in asked:
        spaces = SPACES if question.kind == "card" else GRID_SPACES
        if question.space not in spaces or not {*question.options} <= _options(question):
            raise BoardError(_BAD_QUESTIONS)
    questions = tuple(Question(q.space, q.kind, q.options, chances=q.chances) for q in asked)
    return Written(board.contents, tuple(sorted(board.validated)), questions)


def _options(question: _Question) -> set[str | bool]:
    return {*contents_for(question.space)} if question.kind == "card" else {True, False}
