"""A board file with its open questions, and what is unseen."""

import json
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct, ValidationError, convert

from pixies.play.facts import Written
from scoring.board_file import board_from_dict, board_to_dict
from scoring.errors import BoardError
from scoring.round_score import Score
from scoring.spaces import GRID_SPACES, SPACES, contents_for
from scoring.text import Text
from vision.reading import Question

if TYPE_CHECKING:  # scoring a board file should not wait for OpenCV
    from pixies.play.result import Result

_BAD_QUESTIONS = Text('"questions" must list a "space", a "kind" and the "options" that can lie there, or be left out.')
_BAD_UNSEEN = Text('"unseen" must list a "space", a "kind" and the "options" that can lie there, or be left out.')


class _Question(Struct):
    space: str
    kind: Literal["card", "validated"]
    options: tuple[str | bool, ...]
    chances: tuple[float, ...] = ()


def with_questions(result: "Result") -> dict[str, Any]:
    still_open = {"questions": result.questions, "unseen": result.unseen}
    return board_to_dict(result.board) | {key: [q.to_dict() for q in own] for key, own in still_open.items() if own}


def board_file(result: "Result", score: Score) -> str:
    """To download, with how it was scored."""
    scored_as = {"round": score.round_number, "flower_power": score.flower_power}
    return json.dumps({**with_questions(result), "scored_as": scored_as}, indent=1)


def written_from_dict(value: Any) -> Written:
    """From a board file's JSON value. Raises `BoardError`."""
    board = board_from_dict(value)
    questions, unseen = _questions(value.get("questions"), _BAD_QUESTIONS), _questions(value.get("unseen"), _BAD_UNSEEN)
    return Written(board.contents, tuple(sorted(board.validated)), questions, unseen=unseen)


def _questions(value: Any, problem: Text) -> tuple[Question, ...]:
    try:
        asked = convert(value or (), tuple[_Question, ...])
    except ValidationError:
        raise BoardError(problem) from None
    for question in asked:
        spaces = SPACES if question.kind == "card" else GRID_SPACES
        if question.space not in spaces or not {*question.options} <= _options(question):
            raise BoardError(problem)
    return tuple(Question(q.space, q.kind, q.options, chances=q.chances) for q in asked)


def _options(question: _Question) -> set[str | bool]:
    return {*contents_for(question.space)} if question.kind == "card" else {True, False}
