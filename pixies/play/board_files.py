"""Reads and writes a board file together with its open questions and what is unseen."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from msgspec import Struct, ValidationError, convert

from pixies.play.facts import Written
from pixies.play.warnings import WARNINGS
from scoring.board_file import FORMAT, board_from_dict, board_with_undecided, check_sizes
from scoring.cards import twin_of
from scoring.errors import BoardError
from scoring.game import MAX_PLAYERS
from scoring.spaces import GRID_SPACES, SPACES, contents_for
from scoring.text import Text
from vision.decoded import Cause, Question

if TYPE_CHECKING:  # scoring a board file should not wait for OpenCV
    from pixies.play.result import Result

_Item = TypeVar("_Item")
_BAD_QUESTIONS = Text('"questions" must list a "space", a "kind" and the "options" that can lie there, or be left out.')
_BAD_UNSEEN = Text('"unseen" must list a "space", a "kind" and the "options" that can lie there, or be left out.')


class _Question(Struct):
    space: str
    kind: Literal["card", "validated"]
    options: tuple[str | bool, ...]
    chances: tuple[float, ...] = ()
    cause: Cause | None = None


class _Warning(Struct):
    code: str
    spaces: tuple[str, ...] = ()


def with_questions(result: "Result") -> dict[str, Any]:
    """Gives a board's JSON value, with all that keeps it provisional and the warnings that a player let stand."""
    warnings = [{"code": code, "spaces": spaces} for code, spaces in result.warnings.items()]
    more = {
        "questions": [question.to_dict() for question in result.questions],
        "unseen": [question.to_dict() for question in result.unseen],
        "dismissed": sorted({*result.dismissed, *result.rules.dismissed}),
    }
    said = board_with_undecided(result.board, result.undecided) | {key: items for key, items in more.items() if items}
    return said | ({"warnings": warnings} if warnings or result.provisional else {})


def board_file(result: "Result") -> str:
    """Gives the file to download, which also says how the board is scored."""
    rules = result.rules
    scored_as = {"round": rules.round_number, "flower_power": rules.flower_power, "little_giants": rules.little_giants}
    return json.dumps({**with_questions(result), "scored_as": scored_as}, indent=1)


def boards_of_a_table(value: Any) -> list[Any]:
    """Gives the JSON values of the boards in a table's label, and none for anything else. Raises `BoardError`."""
    if not (isinstance(value, dict) and "tableaux" in value):
        return []
    if value.get("format", FORMAT) != FORMAT or not isinstance(value["tableaux"], list) or not value["tableaux"]:
        raise BoardError(f'A table\'s label must have "format" {FORMAT}, and a list of boards in "tableaux".')
    if (count := len(value["tableaux"])) > MAX_PLAYERS:
        raise BoardError(f"The label has {count} tableaux, and a table has at most {MAX_PLAYERS}.")
    return value["tableaux"]


def written_from_dict(value: Any) -> Written:
    """Reads a board file's JSON value. Raises `BoardError`."""
    board = board_from_dict(value)
    for key in ("questions", "unseen"):
        check_sizes(value.get(key), key)
    questions, unseen = _questions(value.get("questions"), _BAD_QUESTIONS), _questions(value.get("unseen"), _BAD_UNSEEN)
    undecided = {*_if_sound(value.get("undecided"), str)} - {
        question.space for question in questions if question.kind == "card"
    }
    questions += tuple(
        Question(space, "card", (giant.id, twin))
        for space, giant in board.giants.items()
        if space in undecided and (twin := twin_of(giant.id))
    )
    given = _if_sound(value.get("warnings"), _Warning)
    warnings = {
        warning.code: warning.spaces for warning in given if warning.code in WARNINGS and {*warning.spaces} <= {*SPACES}
    }
    dismissed = tuple(_if_sound(value.get("dismissed"), str))
    return Written(
        board.contents, tuple(sorted(board.validated)), questions, warnings, unseen=unseen, dismissed=dismissed
    )


def _if_sound(value: Any, kind: type[_Item]) -> list[_Item]:
    """Gives an empty list for a value of another shape, since people's own files may use these keys for notes."""
    with suppress(ValidationError, BoardError):
        check_sizes(value, "")
        return [convert(item, kind) for item in convert(value, list)]
    return []


def _questions(value: Any, problem: Text) -> tuple[Question, ...]:
    try:
        asked = convert(value or (), tuple[_Question, ...])
    except ValidationError:
        raise BoardError(problem) from None
    for question in asked:
        spaces = SPACES if question.kind == "card" else GRID_SPACES
        if question.space not in spaces or not {*question.options} <= _options(question):
            raise BoardError(problem)
        if not all(0 <= round(chance, 6) <= 1 for chance in question.chances):
            raise BoardError(Text('On space {space}, "chances" must hold numbers from 0 to 1.', space=question.space))
    once_each = {(question.space, question.kind): question for question in asked}.values()
    return tuple(Question(q.space, q.kind, q.options, chances=q.chances, cause=q.cause) for q in once_each)


def _options(question: _Question) -> set[str | bool]:
    return {*contents_for(question.space)} if question.kind == "card" else {True, False}
